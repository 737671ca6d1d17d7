"""The records of JSON Lines and CSV, each with the line that it starts on."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted

_SEPARATORS = (",", ";", "\t")
REPEATED = object()
"""The value under a heading that several columns share."""


class Record(NamedTuple):
    line: int
    values: dict[str, object]


class BadRecord(BpeError):
    def __init__(self, name: str, line: int, fault: str) -> None:
        super().__init__(f"{quoted(name, 200)}, line {line:,}: {fault}")


def json_records(parts: Iterable[str], name: str) -> Iterator[Record]:
    for number, line in enumerate(_lines(parts, name), start=1):
        if line.isspace():
            continue
        try:
            values = json.loads(line.rstrip("\r\n"))
        except json.JSONDecodeError as error:
            cause = f"{error.msg.removesuffix(' at')} at column {error.colno:,}"
            fault = f"this is not JSON ({cause}). Each line must hold one whole record."
            raise BadRecord(name, number, fault) from None
        except (RecursionError, ValueError):
            fault = "this record is nested too deeply, or has too long a number. Remove it."
            raise BadRecord(name, number, fault) from None
        if not isinstance(values, dict):
            fault = 'this is not a record. Each line must look like {"text": "..."}.'
            raise BadRecord(name, number, fault)
        yield Record(number, values)


def csv_records(parts: Iterable[str], name: str) -> Iterator[Record]:
    """The first row names the fields."""
    rows = _rows(_lines(parts, name), name)
    headings = [cell.strip() for cell in next(rows, (0, []))[1]]
    repeated = {heading: REPEATED for heading in headings if headings.count(heading) > 1}
    for line, cells in rows:
        if len(cells) != len(headings):
            fault = (
                f"this row has {len(cells):,} cell{'s' * (len(cells) != 1)}, but the first row has "
                f"{len(headings):,}. The first row must name the columns, and a text with a "
                "separator or a line end must stand in double quotes."
            )
            raise BadRecord(name, line, fault)
        yield Record(line, dict(zip(headings, cells, strict=True)) | repeated)


def _rows(lines: Iterator[str], name: str) -> Iterator[tuple[int, list[str]]]:
    """Those that are not blank. The separator is the one that the first row uses most."""
    first = next(((at, line) for at, line in enumerate(lines, 1) if line.strip()), None)
    if first is None:
        return
    start, heading = first
    unquoted = "".join(heading.split('"')[::2])
    usual = "\t" if name.lower().removesuffix(".gz").endswith(".tsv") else ","
    separator = max((usual, *_SEPARATORS), key=unquoted.count)
    if declared := re.fullmatch(r"sep=([^\w\s\"]|\t)\s*", heading):  # Excel's way to say it
        heading, separator = "\n", declared[1]
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    rows, line = csv.reader(chain([heading], lines), delimiter=separator, strict=True), start
    try:
        for cells in rows:
            if any(map(str.strip, cells)):
                yield line, cells
            line = start + rows.line_num
    except csv.Error as error:
        fault = (
            f"this row is not CSV ({error}). Close each double quote, and write one inside a "
            "text twice."
        )
        raise BadRecord(name, line, fault) from None


def _lines(parts: Iterable[str], name: str) -> Iterator[str]:
    """With their ends. Unlike `str.splitlines`, this leaves U+2028 inside its line."""
    held, number = "", 1
    for part in parts:
        for line in io.StringIO(part, newline=""):
            held += line
            if len(held) > limits.RECORD_CHARACTERS:
                fault = (
                    f"this record is over the limit of {limits.RECORD_CHARACTERS:,} characters. "
                    "Divide it, and put each record on a line of its own."
                )
                raise BadRecord(name, number, fault)
            if held.endswith(("\n", "\r")):
                yield held
                held, number = "", number + 1
    if held:
        yield held
