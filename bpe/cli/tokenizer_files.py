"""Opening and saving tokenizers, with their notes told on standard error."""

import argparse
from pathlib import Path

from bpe import catalogue, formats
from bpe.cli import options, terminal
from bpe.cli.sources import STANDARD_INPUT, Source
from bpe.errors import BpeError
from bpe.output_files import check_writable
from bpe.tokenizer import Tokenizer

STANDARD_OUTPUT = "-"


def add_tokenizer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "tokenizer",
        metavar="TOKENIZER",
        help="a tokenizer file in any format, a name that `bpe list` shows, or hf:OWNER/NAME",
    )
    options.add_split(parser, "for a format that stores none")


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=formats.FORMATS,
        metavar="NAME",
        help=f"{', '.join(formats.FORMATS)} (default: the one that the name of OUT asks for, "
        "or else bpe; a folder for transformers needs huggingface)",
    )


def load(args: argparse.Namespace, name: str | None = None) -> Tokenizer:
    """The tokenizer `name`, or else the one that the command was given."""
    whose, name = ("", args.tokenizer) if name is None else (f"{name}: ", name)
    if name == STANDARD_INPUT:
        source = Source(STANDARD_INPUT)
        files = [(source.name, source.small_contents())]
        tokenizer = formats.read(files, args.split, args.pattern).tokenizer
    else:
        tokenizer = catalogue.open_any(name, args.split, args.pattern).tokenizer
    terminal.tell_notes(whose + note for note in tokenizer.notes)
    return tokenizer


def output_format(path: str, format: str | None, tokenizer: Tokenizer) -> str:
    """The format to write. Says now, rather than after the work, if it cannot be saved there."""
    if not path:
        raise BpeError("The name of the output is empty. Give the name of a file.")
    format = format or formats.format_for(tokenizer, path)
    if path == STANDARD_OUTPUT:
        if formats.FORMATS[format].partner:
            raise BpeError(f"The {format} format is two files. Name a folder for them.")
    elif not Path(path).is_dir():
        check_writable(Path(path))
    return format


def planned_output(path: str, format: str | None, like: Tokenizer) -> tuple[str, list[Path]]:
    """The format and the files of a tokenizer that is yet to be made, judged by one `like` it."""
    format = output_format(path, format, like)
    if reason := formats.refusal(like, format):
        raise BpeError(f"{reason} Choose another --format.")
    return format, [] if path == STANDARD_OUTPUT else formats.places(like, path, format)


def save(tokenizer: Tokenizer, path: str, format: str) -> str:
    """Returns the sentence that says what was written."""
    if path == STANDARD_OUTPUT:
        terminal.write_bytes(next(iter(formats.write(tokenizer, format).values())))
        paths = [Path("standard output")]
    else:
        paths = formats.save(tokenizer, path, format)
    terminal.tell_notes(formats.notes(tokenizer, format, paths))
    where = " and ".join(map(str, paths))
    return f"Wrote {where} (format: {format})."
