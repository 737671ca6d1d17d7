"""`bpe encode`"""

import argparse
import os
import sys

from bpe.cli import options, terminal, tokenizer_files
from bpe.cli.sources import STANDARD_INPUT, Reader, Source
from bpe.cli.tokens import drawn
from bpe.errors import BpeError, quoted
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.segments import RefusedSpecial

_IDS_AT_ONCE = 1 << 16


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(commands, "encode", "turn text into token ids", _encode)
    tokenizer_files.add_tokenizer(parser)
    parser.add_argument("file", nargs="?", metavar="FILE", help="default: standard input")
    parser.add_argument("--text", type=options.typed_text, help="encode this instead of a file")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--count", action="store_true", help="print only the number of tokens")
    output.add_argument("--tokens", action="store_true", help="show the tokens in place of ids")
    parser.add_argument(
        "--color",
        "--colour",
        choices=("auto", "always", "never"),
        default="auto",
        help="of --tokens (default: on a terminal, unless NO_COLOR is set)",
    )
    special = parser.add_mutually_exclusive_group()
    special.add_argument(
        "--special",
        choices=("raise", "allow", "text"),
        default="raise",
        help="a special token in the text is an error (default), gets its id, or is ordinary text",
    )
    special.add_argument(
        "--allow",
        action="append",
        type=options.typed_text,
        metavar="TOKEN",
        help="this special token gets its id, and the others are text; repeatable",
    )
    parser.add_argument(
        "--template", action="store_true", help="add the ids that the model expects around a text"
    )
    options.add_reading(parser)


def _encode(args: argparse.Namespace) -> int:
    if args.text is not None and args.file is not None:
        raise BpeError("Give either a file or --text, not both.")
    tokenizer = tokenizer_files.load(args)
    text = _read(args) if args.text is None else args.text
    ids = _ids(args, tokenizer, text)
    if args.count:
        print(len(ids))
    elif args.tokens:
        coloured = terminal.wants_colour(args.color)
        sys.stdout.writelines(drawn(ids, tokenizer, coloured=coloured))
    else:
        _print_ids(ids)
    return 0


def _read(args: argparse.Namespace) -> bytes:
    if args.file not in (None, STANDARD_INPUT) and not os.path.lexists(args.file):
        raise BpeError(
            f"There is no file {quoted(args.file, 200)}. To encode those very words, put --text "
            "before them."
        )
    reader = Reader(args.encoding, args.exact)
    text = reader.whole(Source(args.file or STANDARD_INPUT))
    terminal.tell_notes(reader.notes)
    return text


def _ids(args: argparse.Namespace, tokenizer: Tokenizer, text: str | bytes) -> list[int]:
    """The library's own messages would name its arguments, not our flags."""
    for token in args.allow or ():
        if token not in tokenizer.special_tokens:
            raise BpeError(f"{quoted(token)} is not a special token here. bpe inspect lists them.")
    try:
        return tokenizer.encode(text, args.allow or args.special, template=args.template)
    except RefusedSpecial as refused:
        raise BpeError(
            f"The text holds the special token {quoted(refused.args[0])}. Pass --special allow to "
            "give it its id, or --special text to encode it as ordinary text."
        ) from None


def _print_ids(ids: list[int]) -> None:
    for start in range(0, len(ids), _IDS_AT_ONCE):
        print(" " * bool(start) + " ".join(map(str, ids[start : start + _IDS_AT_ONCE])), end="")
    print()
