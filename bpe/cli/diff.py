"""`bpe diff`"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from bpe import formats
from bpe.cli import options, terminal, training_flags
from bpe.cli.sources import STANDARD_INPUT, Reader, Source, find_sources
from bpe.errors import BpeError, quoted
from bpe.formats.saving import is_saved_tokenizer
from bpe.teaching.homework import Marking, advice, headline, mark
from bpe.teaching.homework.lists.lookup import ReadPair
from bpe.teaching.homework.lists.written import MergeList
from bpe.teaching.homework.submission import merges_in, read_submission
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import settings_for
from bpe.work import finish

_MERGES_IN_NOTE = 6
_MOST_SKIPPED_LINES = 10


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(
        commands, "diff", "find the first merge that differs from ours on a corpus", _diff
    )
    parser.epilog = "As with diff, the exit status is 0 if they agree, 1 if not, and 2 on trouble."
    parser.add_argument("merges", metavar="MERGES", help="a tokenizer file or a list of merges")
    parser.add_argument("files", nargs="+", metavar="FILE", help="the corpus; - is standard input")
    training_flags.add_size(
        parser, "how many merges there should be (default: as a log says)", required=False
    )
    parser.add_argument("-v", "--verbose", action="store_true", help="show how each merge was read")
    training_flags.add_training(parser)
    parser.set_defaults(failure_status=2)


def _diff(args: argparse.Namespace) -> int:
    is_sized = (args.vocab_size, args.merge_count) != (None, None)
    merges = args.merge_count if is_sized else 0
    settings = settings_for(None, args.vocab_size, merges, training_flags.chosen(args))
    theirs = _submission(Source(args.merges))
    reader = Reader(args)
    corpus = reader.corpus(_corpus(args))
    reader.tell_notes()
    marking = finish(mark(HeldCorpus(corpus), theirs, settings, is_sized=is_sized))
    terminal.tell_notes(_notes(marking))
    if args.verbose:
        _print_reading(marking)
    for line in _report(marking):
        print(line)
    return 0 if marking.outcome == "right" else 1


def _submission(source: Source) -> MergeList:
    path = Path(source.path)
    if path.is_dir() or path.name.endswith("vocab.json"):  # its merges are in another file
        return merges_in(formats.open_path(path, lenient=True).tokenizer)
    return read_submission([(source.name, source.small_contents())])


def _corpus(args: argparse.Namespace) -> list[Source]:
    """`bpe diff hw/t.json hw/*` names the merges twice, and `bpe diff a.json b.json` no corpus."""
    sources, merges = find_sources(args.files, apart=[Path(args.merges)]), Path(args.merges)
    texts = []
    for source in sources:
        path = Path(source.path)
        is_named_file = not source.in_folder and source.size is not None
        if (
            is_named_file
            and args.merges != STANDARD_INPUT
            and path.samefile(merges)
            and sources[1:]
        ):
            continue
        if is_named_file and is_saved_tokenizer(path):
            advice = "Give the text that it was trained on."
            raise BpeError(f"{quoted(source.path, 200)} looks like a tokenizer. {advice}")
        texts.append(source)
    return texts


def _notes(marking: Marking) -> Iterator[str]:
    if marking.reading[0][0].line:
        first = ", ".join(_pair(pair) for _, pair in marking.reading[:_MERGES_IN_NOTE])
        rest = ", … (--verbose shows all)" * (marking.total > _MERGES_IN_NOTE)
        yield f"Read {marking.total:,} merge{'s' * (marking.total > 1)}: {first}{rest}."
    for line, text in marking.skipped[:_MOST_SKIPPED_LINES]:
        yield f"Skipped on line {line:,}, as no merge: {quoted(text)}."
    if more := len(marking.skipped[_MOST_SKIPPED_LINES:]):
        yield f"Skipped {more:,} more lines (--verbose shows all)."
    if marking.outcome == "right" and marking.wanted is None:
        yield "To check that the list is complete, give --merges or --vocab-size."


def _print_reading(marking: Marking) -> None:
    rows = [(merge.line, merge.source, _pair(pair)) for merge, pair in marking.reading]
    rows += ((line, text, "(skipped)") for line, text in marking.skipped)
    rows.sort(key=lambda row: row[0])
    cells = [(str(line or ""), read, " ".join(source.split())) for line, source, read in rows]
    terminal.print_table([("line", "read as", "written"), *cells], "><<")


def _report(marking: Marking) -> Iterator[str]:
    yield headline(marking)
    mismatch, other = marking.mismatch, marking.other_settings
    if mismatch:
        ours = mismatch.ours and f"{_pair(mismatch.ours)}, count {mismatch.our_count:,}"
        count = f", count {mismatch.their_count:,}" * (not marking.gap)
        yield f"  ours:   {ours or 'no pair is left'}"
        yield f"  theirs: {_pair(mismatch.theirs)}{count}"
    if marking.outcome != "different":
        yield from filter(None, [advice(marking)])
    elif not other:
        yield "No other tie rule or named split explains it."
    else:
        extent = "all" if other.matched == marking.total else "the first"
        split = "" if other.split == "custom" else f"--split {other.split} "
        flags = f"{split}--tie-break {other.tie_break}"
        if other.needs_convention:
            flags = f"--like {other.convention}"
        yield f"With {flags}, {extent} {other.matched:,} merges agree."
        if other.convention and not other.needs_convention:
            yield f"Those are the settings of --like {other.convention}."


def _pair(pair: ReadPair) -> str:
    return " + ".join(
        f"unknown id {part}" if isinstance(part, int) else terminal.literal(part) for part in pair
    )
