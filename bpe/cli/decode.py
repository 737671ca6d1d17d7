"""`bpe decode`"""

import argparse
import os
import re

from bpe.cli import options, terminal, tokenizer_files
from bpe.cli.sources import STANDARD_INPUT, Source
from bpe.inputs import decode_document, parse_ids


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "decode", "turn token ids back into text", _decode)
    tokenizer_files.add_tokenizer(parser)
    parser.add_argument(
        "ids", nargs="*", metavar="FILE|ID", help="a file of ids, or ids (default: standard input)"
    )


def _decode(args: argparse.Namespace) -> None:
    tokenizer = tokenizer_files.load(args)
    terminal.write_bytes(tokenizer.decode_bytes(_ids(args.ids or [STANDARD_INPUT])))


def _ids(arguments: list[str]) -> list[int]:
    typed = " ".join(arguments)
    if len(arguments) > 1 or _looks_like_ids(typed):
        return parse_ids(typed)
    with (source := Source(typed)).opened() as stream:
        return parse_ids(decode_document(stream.read(), source.name))


def _looks_like_ids(argument: str) -> bool:
    """A file named like an id is written ./123."""
    if re.fullmatch(r"-?\d+", argument):
        return True
    return not os.path.lexists(argument) and bool(re.search(r"\d[\s,;\])]|\[\s*\]", argument))
