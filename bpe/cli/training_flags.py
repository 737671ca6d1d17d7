"""A flag for each option of training, in every command that trains."""

import argparse
from typing import cast

from bpe.cli import options
from bpe.errors import BpeError, quoted
from bpe.inputs import parse_special_tokens
from bpe.splitting import named
from bpe.splitting.splitter import SPLIT_NAMES
from bpe.training.conventions import CONVENTIONS
from bpe.training.options import CHOICES, Options


def add_training(parser: argparse.ArgumentParser) -> None:
    """Each flag is None unless it is given, so that it overrides only its part of --like."""
    group = parser.add_argument_group("how to train")
    group.add_argument(
        "--like",
        choices=CONVENTIONS,
        metavar="NAME",
        help=f"follow a course: {', '.join(CONVENTIONS)}. A flag below overrides that part of it",
    )
    options.add_split(group, f"default: {named.DEFAULT}", SPLIT_NAMES)
    for option, values in CHOICES.items():
        meanings = "; ".join(f"{value}: {meaning}" for value, meaning in values.items())
        group.add_argument(
            f"--{option.replace('_', '-')}",
            choices=values,
            metavar="NAME",
            help=f"{meanings} (default: {next(iter(values))})",
        )
    group.add_argument(
        "--min-count", type=options.whole_number, metavar="N", help="stop at a pair rarer than this"
    )
    group.add_argument(
        "--special",
        action="append",
        type=options.typed_text,
        metavar="TEXT[=ID]",
        help="a special token, which is cut out of the corpus; repeatable",
    )
    group.add_argument(
        "--unknown-token",
        type=options.typed_text,
        metavar="TEXT",
        help="stands for a character that the corpus lacks; '' for none",
    )
    reading = parser.add_argument_group("how to read the corpus")
    reading.add_argument(
        "--word-counts", action="store_true", help='the files list words and counts, as in "low 5"'
    )
    options.add_reading(reading)


def add_size(parser: argparse.ArgumentParser, merges: str, *, required: bool) -> None:
    size, number = parser.add_mutually_exclusive_group(required=required), options.whole_number
    size.add_argument("--vocab-size", type=number, metavar="N", help="the alphabet plus the merges")
    size.add_argument("--merges", type=number, metavar="N", dest="merge_count", help=merges)


def chosen(args: argparse.Namespace) -> Options:
    given = vars(args) | {"special_tokens": args.special and _special_tokens(args.special)}
    return cast(Options, {option: given[option] for option in Options.__annotations__})


def _special_tokens(arguments: list[str]) -> dict[str, int | None]:
    if not all(text.strip() for text in arguments):
        raise BpeError("""A --special is blank. Quote one that is spaces: --special '"  "'.""")
    tokens: dict[str, int | None] = {}
    for given in map(parse_special_tokens, arguments):
        if twice := given.keys() & tokens.keys():
            raise BpeError(f"The special token {quoted(min(twice))} is given twice. Remove one.")
        tokens |= given
    return tokens
