"""The arguments that several commands share."""

import argparse
import os
from collections.abc import Callable
from typing import Any, TypeAlias

from bpe.errors import BpeError, quoted
from bpe.inputs import parse_size, parse_special_tokens
from bpe.models.ties import TIE_RULES
from bpe.splitting import named

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def new_command(
    commands: Commands, name: str, summary: str, run: Callable[[argparse.Namespace], int]
) -> argparse.ArgumentParser:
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


def typed_text(argument: str) -> str:
    """Text that the locale could not decode, as under LC_ALL=C, is taken to be UTF-8."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        return os.fsencode(argument).decode("utf-8", "replace")
    return argument


def _pattern(argument: str) -> str:
    plain = argument.lower().replace("-", "").removesuffix("_base")
    if name := next((name for name in named.NAMES if name.replace("-", "") == plain), None):
        raise argparse.ArgumentTypeError(
            f"{quoted(argument)} is the name of a split. Did you mean --split {name}? To match "
            f"those very letters, write '(?:{argument})'."
        )
    return typed_text(argument)


def add_split(parser: argparse.ArgumentParser, remark: str) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument(
        "--split", choices=named.NAMES, metavar="NAME", help=f"{', '.join(named.NAMES)} ({remark})"
    )
    group.add_argument(
        "--pattern", type=_pattern, metavar="REGEX", help="split by a regular expression instead"
    )


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--encoding", metavar="NAME", help="of text that is not UTF-8 or UTF-16")
    group.add_argument(
        "--exact", action="store_true", help="take the bytes as they are, BOM and CRLF included"
    )


def add_training(parser: argparse.ArgumentParser) -> None:
    add_split(parser, f"default: {named.DEFAULT}")
    parser.add_argument(
        "--tie-break",
        choices=TIE_RULES,
        default="first",
        help="which of equally frequent pairs merges (default: first)",
    )
    parser.add_argument(
        "--special",
        action="append",
        default=[],
        type=typed_text,
        metavar="TEXT[=ID]",
        help="a special token, which is cut out of the corpus; repeatable",
    )
    parser.add_argument(
        "--word-counts", action="store_true", help='the files list words and counts, as in "low 5"'
    )
    add_reading(parser)


def special_tokens(args: argparse.Namespace) -> dict[str, int | None]:
    if not all(text.strip() for text in args.special):
        raise BpeError("""A --special is blank. Quote one that is spaces: --special '"  "'.""")
    tokens: dict[str, int | None] = {}
    for given in map(parse_special_tokens, args.special):
        if twice := given.keys() & tokens.keys():
            raise BpeError(f"The special token {quoted(min(twice))} is given twice. Remove one.")
        tokens |= given
    return tokens
