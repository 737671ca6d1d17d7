"""A flag for each option of training, in every command that trains."""

import argparse
from typing import Any

from bpe.cli import options
from bpe.cli.options import NUMBER
from bpe.errors import BpeError, quoted
from bpe.inputs import parse_special_tokens
from bpe.splitting import named
from bpe.splitting.splitter import SPLIT_NAMES
from bpe.training.all_options import OPTIONS
from bpe.training.options import Option

_ARGUMENTS: dict[str, dict[str, Any]] = {
    "choice": {"metavar": "NAME"},
    "number": NUMBER,
    "text": {"metavar": "TEXT", "type": options.typed_text},
    "tokens": {"metavar": "TEXT[=ID]", "type": options.typed_text, "action": "append"},
}


def add_training(parser: argparse.ArgumentParser) -> None:
    """Each flag is None unless it is given, so that it overrides only its part of --like."""
    group = parser.add_argument_group("how to train")
    options.add_split(group, f"default: {named.DEFAULT}", SPLIT_NAMES)
    for name, option in OPTIONS.items():
        if name not in ("split", "pattern"):
            flag = "special" if name == "special_tokens" else name.replace("_", "-")
            group.add_argument(
                f"--{flag}",
                dest=name,
                choices=option.choices or None,
                help=_help(option),
                **_ARGUMENTS[option.kind],
            )
    reading = parser.add_argument_group("how to read the corpus")
    reading.add_argument(
        "--word-counts", action="store_true", help='the files list words and counts, as in "low 5"'
    )
    options.add_reading(reading)


def add_size(parser: argparse.ArgumentParser, merges: str, *, required: bool) -> None:
    size = parser.add_mutually_exclusive_group(required=required)
    size.add_argument("--vocab-size", help="the alphabet plus the merges", **NUMBER)
    size.add_argument("--merges", dest="merge_count", help=merges, **NUMBER)


def chosen(args: argparse.Namespace) -> dict[str, Any]:
    given = {name: getattr(args, name) for name in OPTIONS}
    for name, option in OPTIONS.items():
        if option.kind == "tokens" and given[name]:
            given[name] = _special_tokens(given[name])
    return given


def _help(option: Option) -> str:
    values = [f"{name}: {each.meaning}".removesuffix(": ") for name, each in option.choices.items()]
    default = f" (default: {option.default})" if option.default else ""
    return "; ".join(filter(None, [option.about, *values])).replace("%", "%%") + default


def _special_tokens(arguments: list[str]) -> dict[str, int | None]:
    if not all(text.strip() for text in arguments):
        raise BpeError("""A --special is blank. Quote one that is spaces: --special '"  "'.""")
    tokens: dict[str, int | None] = {}
    for given in map(parse_special_tokens, arguments):
        if twice := given.keys() & tokens.keys():
            raise BpeError(f"The special token {quoted(min(twice))} is given twice. Remove one.")
        tokens |= given
    return tokens
