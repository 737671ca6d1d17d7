"""`bpe check`"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from bpe import grading, limits
from bpe.cli import options, terminal
from bpe.errors import BpeError
from bpe.teaching.hand_ins.files import listed
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lab.wording import labelled
from bpe.teaching.marks import Comment, Mark


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "check", "check a student's BPE code", _check)
    parser.epilog = "The exit status is 0 if every stage passes, and 1 if not."
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        type=Path,
        help="one student's .py files, notebooks, folder or .zip",
    )
    add_work(parser)
    parser.add_argument("--json", action="store_true", help="print the mark as a JSON record")
    add_judging(parser)


def add_work(parser: argparse.ArgumentParser) -> options.Arguments:
    work = parser.add_mutually_exclusive_group(required=True)
    work.add_argument("--lab", choices=LABS, help="a whole lab, with one point for each stage")
    work.add_argument("--assignment", metavar="FILE", help="a file that sets the work and points")
    return work


def add_judging(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--no-isolation",
        dest="isolated",
        action="store_false",
        help="run the code in this Python, with your files and network: only if you trust it",
    )
    parser.add_argument(
        "--strict", action="store_true", help="fail a stage that gets advice on unusual inputs"
    )
    parser.add_argument(
        "--time-limit",
        type=positive_number,
        default=limits.LAB_SECONDS,
        metavar="SECONDS",
        help="for all the stages of one submission (default: %(default)s)",
    )
    parser.add_argument(
        "--memory-limit",
        type=positive_number,
        default=limits.LAB_MEMORY_BYTES // limits.MB,
        metavar="MB",
        help="for one submission (default: %(default)s)",
    )


def positive_number(argument: str) -> int:
    if not 0 < (number := options.whole_number(argument)) <= 1_000_000:
        raise argparse.ArgumentTypeError("Give a number from 1 to 1,000,000.")
    return number


def _check(args: argparse.Namespace) -> int:
    _, rules = grading.find_rules(args.lab, args.assignment, strict=args.strict)
    submission, memory = grading.submission_at(args.paths, rules), args.memory_limit * limits.MB
    result = grading.mark(rules, submission, args.time_limit, memory, isolated=args.isolated)
    if args.json:
        print(json.dumps(result, indent=2))
    elif not result["files"] and result["error"]:
        raise BpeError(result["error"]["sentence"])
    else:
        for line in _report(result, with_points=bool(args.assignment)):
            print(terminal.harmless(line))
    return 0 if all(stage["status"] == "pass" for stage in result["stages"]) else 1


def _report(result: Mark, *, with_points: bool) -> Iterator[str]:
    if result["printed"]:
        yield from labelled("Printed", result["printed"])
    if error := result["error"]:
        yield written(error)
    width = max(len(stage["title"]) for stage in result["stages"])
    for number, stage in enumerate(result["stages"], 1):
        points = f", {stage['points']:g} of {stage['out_of']:g}" * with_points
        yield f"{number}. {stage['title']:{width}}  {stage['status']}{points}"
        yield from (indent(written(each), "   ") for each in stage["failures"])
        yield from (indent(f"Advice: {written(each)}", "   ") for each in stage["advice"])
    if result["other_files"]:
        yield f"Marked: {', '.join(result['files']) or 'no file'}"
        yield f"Other files: {listed(result['other_files'])}"
    yield from (f"Note: {note}" for note in result["notes"])
    yield result["summary"]
    if with_points:
        yield f"Points: {result['points']:g} of {result['out_of']:g}"


def written(comment: Comment) -> str:
    return f"{comment['sentence']}\n{comment['evidence']}".rstrip("\n")
