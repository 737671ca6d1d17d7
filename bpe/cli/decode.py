"""`bpe decode`"""

import argparse
import os
import re
import sys

from bpe.cli import options, terminal, tokenizer_files
from bpe.cli.sources import STANDARD_INPUT, Source
from bpe.errors import BpeError
from bpe.inputs import decode_document, parse_ids
from bpe.utf8 import as_text


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "decode", "turn token ids back into text", _decode)
    tokenizer_files.add_tokenizer(parser)
    parser.add_argument(
        "ids", nargs="*", metavar="FILE|ID", help="a file of ids, or ids (default: standard input)"
    )


def _decode(args: argparse.Namespace) -> int:
    data = tokenizer_files.load(args).decode_bytes(_ids(args.ids or [STANDARD_INPUT]))
    if sys.stdout.isatty():
        text = terminal.harmless(as_text(data).replace("\r\n", "\n"))
        print(text.removesuffix("\n"))
    else:
        sys.stdout.buffer.write(data)
    return 0


def _ids(arguments: list[str]) -> list[int]:
    typed = " ".join(arguments)
    if len(arguments) > 1 or _looks_like_ids(typed):
        return parse_ids(typed)
    source = Source(typed)
    return parse_ids(decode_document(b"".join(source.blocks()), source.name))


def _looks_like_ids(argument: str) -> bool:
    """A file named like an id is written ./123."""
    if re.fullmatch(r"-?\d+", argument):
        return True
    try:
        return not os.path.lexists(argument) and bool(parse_ids(argument))
    except BpeError:
        return False
