"""`bpe grade`"""

import argparse
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from threading import Event
from typing import get_args

from bpe import grading, limits
from bpe.cli import check, options, terminal, training_flags
from bpe.cli.sources import Reader, find_sources
from bpe.display.spreadsheet import to_csv
from bpe.errors import BpeError, quoted
from bpe.output_files import check_new, write_all
from bpe.teaching import feedback
from bpe.teaching.assignments.marking import MarkingRules, header_of, is_hand_in
from bpe.teaching.assignments.rules import LessonRules
from bpe.teaching.gradebooks.gradebook import Gradebook
from bpe.teaching.hand_ins.disk import file_at, files_of_class
from bpe.teaching.hand_ins.grouping import Holds, Submission, group
from bpe.teaching.homework.marks import mark_list
from bpe.teaching.marks import Mark, owner, sheet_row
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import settings_for
from bpe.work import finish

Marker = Callable[[Submission, Event], Mark]


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "grade", "mark a folder of students' work", _grade)
    parser.epilog = "The page's Lab view gives the same marks for the same files."
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        type=Path,
        help="of files or folders; or a download from Canvas, Moodle, Gradescope or Blackboard",
    )
    work = check.add_work(parser)
    work.add_argument(
        "--lesson",
        action="append",
        metavar="FILE",
        help="mark downloaded answers to this lesson, or to ours with this id; repeatable",
    )
    work.add_argument(
        "--corpus",
        action="append",
        metavar="FILE",
        help="mark lists of merges, against this text; repeatable",
    )
    for *flags, metavar, about in (
        ("-o", "--output", "CSV", "the marks, or the filled gradebook (default: standard output)"),
        ("--gradebook", "CSV", "Canvas's export or Moodle's grading worksheet, to fill in"),
        ("--marks", "CSV", "with --gradebook, where to write the marks as well"),
        ("--feedback", "ZIP", "where to write a page for each student"),
        ("--summary", "HTML", "where to write a page on the whole class"),
    ):
        parser.add_argument(*flags, type=Path, metavar=metavar, help=about)
    parser.add_argument("--column", metavar="NAME", help="the gradebook's, if it has several")
    parser.add_argument(
        "--folder-holds",
        choices=get_args(Holds),
        help="how many students' work is in a folder, where the command cannot tell",
    )
    parser.add_argument(
        "--jobs",
        type=check.positive_number,
        default=min(os.cpu_count() or 1, 4),
        metavar="N",
        help="submissions to run at once (default: %(default)s)",
    )
    check.add_judging(parser)
    training_flags.add_size(parser, "with --corpus, how many there should be", required=False)
    training_flags.add_training(parser)


def _grade(args: argparse.Namespace) -> None:
    """All that can be refused is refused before the first student is marked."""
    outputs = list(filter(None, [args.output, args.marks, args.feedback, args.summary]))
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise BpeError("Two outputs have the same name. Give each its own.")
    for path in outputs:
        check_new(path)  # earlier marks may hold the instructor's edits
    if args.feedback and args.feedback.suffix.lower() != ".zip":
        raise BpeError(
            f"The feedback is a zip file. Call it {quoted(f'{args.feedback}.zip', 200)}."
        )
    if args.column and not args.gradebook:
        raise BpeError("--column names a column of a gradebook. Give that with --gradebook.")
    title, rules = _work(args)
    marker = _rules_marker(args, rules) if rules else _list_marker(args)
    own = [*outputs, args.gradebook, args.assignment, *(args.corpus or args.lesson or ())]
    submissions = _submissions(args, rules, [Path(path) for path in own if path])
    if gradebook := args.gradebook and Gradebook(file_at(args.gradebook)):
        column = gradebook.choose(args.column)
        gradebook.match([owner(each.student) for each in submissions])

    marks = _mark_all(marker, submissions, args.jobs if rules else 1)  # lists share their corpus
    sheet = to_csv([header_of(rules), *map(sheet_row, marks)])
    filled = gradebook.fill(marks, column) if gradebook else None
    result = filled.data if filled else sheet
    files = {
        args.output: result,
        args.marks: sheet,
        args.feedback: feedback.feedback_zip(title, marks),
        args.summary: feedback.summary_page(title, marks),
    }
    write_all({path: files[path] for path in outputs})
    if not args.output:
        terminal.write_bytes(result)
    if outputs:
        terminal.tell(f"Wrote {', '.join(map(str, outputs))}.")
    if filled:
        terminal.tell(filled.summary)
        terminal.tell_notes(filled.notes)


def _work(args: argparse.Namespace) -> tuple[str, MarkingRules | None]:
    """Its title, and its rules unless it is lists of merges for a corpus."""
    if args.corpus:
        return "Merges", None
    if args.lesson:
        rules = LessonRules(kind="lessons", points=dict.fromkeys(args.lesson))
        return "Lessons", grading.lesson_rules(rules, Path())
    return grading.find_rules(args.lab, args.assignment, strict=args.strict)


def _submissions(
    args: argparse.Namespace, rules: MarkingRules | None, apart: list[Path]
) -> list[Submission]:
    files = files_of_class(args.folder, apart)
    grouped = partial(group, files, is_hand_in(rules))
    grouping = grouped(args.folder_holds or "one")
    if grouping.doubtful and not args.folder_holds:
        answers = (
            f"  --folder-holds {each} gives {grouped(each).names}" for each in get_args(Holds)
        )
        raise BpeError("\n".join([f"{grouping.question} Say which:", *answers]))
    terminal.tell(grouping.description)
    return grouping.submissions


def _rules_marker(args: argparse.Namespace, rules: MarkingRules) -> Marker:
    given = [args.vocab_size, args.merge_count, *training_flags.chosen(args).values()]
    if any(value is not None for value in given):
        raise BpeError(
            f"{'A lab' if args.lab else 'This work'} has its own settings. "
            "Leave out the training flags, or use --corpus."
        )
    seconds, memory = args.time_limit, args.memory_limit * limits.MB
    return lambda submission, cancel: grading.mark(
        rules, submission, seconds, memory, cancel, isolated=args.isolated
    )


def _list_marker(args: argparse.Namespace) -> Marker:
    if (args.vocab_size, args.merge_count) == (None, None):
        raise BpeError(
            "Say how many merges a list must have, with --merges or --vocab-size. "
            "Otherwise a list that stops after its first merge would pass."
        )
    settings = settings_for(None, args.vocab_size, args.merge_count, training_flags.chosen(args))
    reader = Reader(args)
    corpus = HeldCorpus(reader.corpus(find_sources(args.corpus)))
    reader.tell_notes()
    return lambda submission, _: finish(mark_list(submission, corpus, settings))


def _mark_all(marker: Marker, submissions: Sequence[Submission], jobs: int) -> list[Mark]:
    pool, cancel = ThreadPoolExecutor(jobs), Event()
    try:
        marks = [pool.submit(marker, each, cancel) for each in submissions]
        with terminal.progress_bar("Marking", len(marks), " submissions", hidden=False) as bar:
            for mark in as_completed(marks):
                mark.result()  # a fault that is no student's stops the run at once
                bar.update()
    finally:
        cancel.set()
        pool.shutdown(cancel_futures=True)
    return [each.result() for each in marks]
