"""The arguments that several commands share."""

import argparse
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from bpe.errors import BpeError, quoted
from bpe.inputs import parse_size
from bpe.splitting import named
from bpe.splitting.splitter import SPLIT_NAMES

Commands: TypeAlias = "argparse._SubParsersAction[Any]"
Arguments: TypeAlias = "argparse._ActionsContainer"  # a parser, or a group in its help


def new_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int | None]
) -> argparse.ArgumentParser:
    """`run` gives the exit status, if that can be another than 0."""
    parser: argparse.ArgumentParser = commands.add_parser(
        name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
    )
    parser.set_defaults(run=run)
    return parser


def whole_number(argument: str) -> int:
    try:
        return parse_size(argument)
    except BpeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


NUMBER: dict[str, Any] = {"type": whole_number, "metavar": "N"}


def typed_text(argument: str) -> str:
    """Text that the locale could not decode, as under LC_ALL=C, is taken to be UTF-8."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        return os.fsencode(argument).decode("utf-8", "replace")
    return argument


def _pattern(argument: str) -> str:
    plain = argument.lower().replace("-", "").removesuffix("_base")
    if name := next((name for name in SPLIT_NAMES if name.replace("-", "") == plain), None):
        raise argparse.ArgumentTypeError(
            f"{quoted(argument)} is the name of a split. Did you mean --split {name}? To match "
            f"those very letters, write '(?:{argument})'."
        )
    return typed_text(argument)


def add_split(parser: Arguments, when: str, names: Sequence[str] = named.NAMES) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--split", choices=names, metavar="NAME", help=f"{', '.join(names)} ({when})"
    )
    group.add_argument(
        "--pattern", type=_pattern, metavar="REGEX", help="split by a regular expression instead"
    )


def add_reading(parser: Arguments) -> None:
    parser.add_argument(
        "--field",
        action="append",
        type=typed_text,
        metavar="NAME",
        help="the field of JSON, CSV or Parquet that holds the text, such as body or "
        "translation.en (default: the obvious one); repeatable",
    )
    parser.add_argument("--raw", action="store_true", help="read JSON and CSV as plain text")
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--encoding", metavar="NAME", help="of text that is not UTF-8 or UTF-16")
    group.add_argument(
        "--exact", action="store_true", help="take the bytes as they are, BOM and CRLF included"
    )
