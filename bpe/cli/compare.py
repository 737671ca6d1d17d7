"""`bpe compare`"""

import argparse
import os
from collections.abc import Iterable, Iterator

from bpe.analysis.costs import cost_cell, opening
from bpe.cli import options, terminal, tokenizer_files
from bpe.cli.sources import STANDARD_INPUT, Reader, Source, find_sources
from bpe.display.spreadsheet import to_csv
from bpe.errors import BpeError, quoted
from bpe.inputs.documents import Document, whole
from bpe.measuring.measures import evaluations
from bpe.measuring.table import MeasureTable
from bpe.work import finish


def add_command(commands: options.Commands) -> None:
    parser = options.new_command(
        commands, "compare", "measure several tokenizers on several texts", _compare
    )
    parser.add_argument(
        "files", nargs="*", metavar="FILE", help="each file or folder is a row; - is standard input"
    )
    parser.add_argument(
        "-t",
        "--tokenizer",
        action="append",
        required=True,
        help="a column: a file, a name that `bpe list` shows, or hf:OWNER/NAME; repeatable",
    )
    parser.add_argument(
        "--text",
        action="append",
        default=[],
        type=options.typed_text,
        help="a row for these very words; repeatable",
    )
    parser.add_argument(
        "--special",
        choices=("allow", "text"),
        default="allow",
        help="a special token in a text gets its id (default), or is ordinary text",
    )
    parser.add_argument(
        "--measures", action="store_true", help="print all measures, not only bytes per token"
    )
    parser.add_argument(
        "--parallel",
        action="store_true",
        help="the texts translate the first one: print all measures, and the premium over that",
    )
    parser.add_argument("--csv", action="store_true", help="print CSV, with tokens and lost text")
    options.add_split(parser, "for formats that store none")
    options.add_reading(parser)


def _compare(args: argparse.Namespace) -> None:
    _check(args)
    files = [(Source(path).name, find_sources([path])) for path in args.files]
    tokenizers = [tokenizer_files.load(args, name) for name in args.tokenizer]
    reader = Reader(args)
    with reader.showing(
        "Counting", (each for _, found in files for each in found), hidden=not files
    ):
        texts: list[tuple[str, Iterable[Document]]] = [
            *((f"{n}. {opening(text)}", [text]) for n, text in enumerate(args.text, 1)),
            *(
                (name, reader.documents(found, is_last=found is files[-1][1]))
                for name, found in files
            ),
        ]
        rows = [
            (name, finish(evaluations(_once_each(documents), tokenizers, args.special)))
            for name, documents in texts
        ]
    table = MeasureTable(args.tokenizer, rows, args.parallel)
    has_all = args.measures or args.parallel
    if args.csv:
        terminal.write_bytes(table.csv() if has_all else _costs_csv(table))
    elif has_all:
        print_measures(table)
    else:
        print("Bytes per token")
        cells = ([name, f"{row[0].bytes:,}", *map(cost_cell, row)] for name, row in rows)
        headings = ["Text", "Bytes", *args.tokenizer]
        terminal.print_table([headings, *cells], "<".ljust(len(headings), ">"))


def _costs_csv(table: MeasureTable) -> bytes:
    """With more digits than are printed, and with the counts of tokens too."""
    units = ("bytes per token", "tokens", "lost")
    headings = (f"{name} {unit}" for unit in units for name in table.tokenizers)
    rows: list[list[str | float]] = [["text", "bytes", *headings]]
    for name, row in table.texts:
        ratios = (round(each.bytes_per_token or 0, 4) or "" for each in row)
        shares = (float(f"{each.lost:.4g}") for each in row)
        rows.append([name, row[0].bytes, *ratios, *(each.tokens for each in row), *shares])
    return to_csv(rows)


def print_measures(table: MeasureTable) -> None:
    cells = table.cells()
    terminal.print_table(cells, "<<".ljust(len(cells[0]), ">"))


def _check(args: argparse.Namespace) -> None:
    if not args.files and not args.text:
        raise BpeError("Give the texts to compare: files, or --text before each typed one.")
    if args.parallel and len(args.files) + len(args.text) < 2:
        raise BpeError("--parallel needs a text, and then one or more translations of it.")
    if args.parallel and args.files and args.text:
        raise BpeError("With --parallel, give only files or only --text, so that one comes first.")
    if args.field is not None and not args.files:
        raise BpeError("--field is for files. Leave it out, or give a file.")
    for file in args.files:
        if file != STANDARD_INPUT and not os.path.lexists(file):
            raise BpeError(
                f"There is no file {quoted(file, 200)}. Put -t before each tokenizer, and --text "
                "before each typed text."
            )


def _once_each(documents: Iterable[Document]) -> Iterator[tuple[str, int]]:
    return ((whole(document), 1) for document in documents)
