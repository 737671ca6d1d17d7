"""Opening and saving tokenizers, with their notes told on standard error."""

import argparse
from pathlib import Path

from bpe import formats
from bpe.cli import options, terminal
from bpe.errors import BpeError, quoted
from bpe.tokenizer import Tokenizer

_OWN_FORMAT = "bpe"


def add_tokenizer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("tokenizer", metavar="TOKENIZER", help="a tokenizer file in any format")
    options.add_split(parser, "for a format that stores none")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=formats.FORMATS,
        metavar="NAME",
        help=f"{', '.join(formats.FORMATS)} (default: {_OWN_FORMAT})",
    )


def load(args: argparse.Namespace) -> Tokenizer:
    tokenizer = formats.load(args.tokenizer, args.split, pattern=args.pattern)
    terminal.tell_notes(tokenizer.notes)
    return tokenizer


def check_output(path: str) -> None:
    """Say now, rather than after the work, that there is nowhere to save it."""
    if not (folder := Path(path).parent).is_dir():
        raise BpeError(f"There is no folder {quoted(str(folder), 200)}. Create it first.")


def save(tokenizer: Tokenizer, path: str, format: str | None) -> str:
    """Returns the sentence that says what was written."""
    written = formats.save(tokenizer, path, format)
    if caveat := formats.caveat(tokenizer, format or _OWN_FORMAT):
        terminal.tell_notes([caveat])
    if format is None and (meant := _format_named_by(Path(path))):
        terminal.tell_notes([f"This is our own format, despite its name. See --format {meant}."])
    return f"Wrote {' and '.join(map(str, written))}."


def _format_named_by(path: Path) -> str | None:
    for key, format in formats.FORMATS.items():
        if path.suffix != ".json" and path.suffix == Path(format.file_names(path.stem)[0]).suffix:
            return key
    return None
