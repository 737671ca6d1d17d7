"""The records of CSV and TSV."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bpe import limits
from bpe.inputs.fields import is_number
from bpe.inputs.headings import ONE_COLUMN, TableLayout
from bpe.inputs.records import REPEATED, BadRecord, Record

_Row = tuple[int, list[str]]  # with the line that it starts on
_SAMPLE_LINES = 1000
_HOW_TO_QUOTE = "A text with a separator or a line end must stand in double quotes."


class _BareQuotes(Exception):
    """The table's writer quoted nothing, so each double quote belongs to its text."""


def table_records(
    lines: Iterator[str], layout: TableLayout, *, always_quoted: bool
) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    names, width, numbers = layout.names, len(layout.names), None
    repeated = {name: REPEATED for name, count in Counter(names).items() if count > 1}
    may_be_bare = layout.separator in ("\t", ONE_COLUMN) and not always_quoted
    for line, cells in _rows(islice(lines, layout.start, None), layout, may_be_bare):
        if not any(map(str.strip, cells)):
            continue
        if numbers is None:
            numbers = [at for at, cell in enumerate(cells) if is_number(cell)]
        if len(cells) != width and not _is_whole(cells, width, numbers):
            fault = f"this row has {len(cells):,} cell{'s' * (len(cells) != 1)}, not {width:,}."
            raise BadRecord(f"line {line:,}", f"{fault} {_HOW_TO_QUOTE}")
        yield Record(f"line {line:,}", dict(zip(names, cells, strict=False)) | repeated)


def _is_whole(cells: list[str], width: int, numbers: list[int]) -> bool:
    """Whether a row only adds or leaves out empty cells, rather than being part of a text."""
    if len(cells) > width:
        return not any(map(str.strip, cells[width:]))
    shown = [cells[at] for at in numbers if at < len(cells)]
    return all(is_number(cell) or not cell for cell in shown)


def _rows(lines: Iterator[str], layout: TableLayout, may_be_bare: bool) -> Iterator[_Row]:
    """Many TSV files quote nothing. The first lines show that, or else the first bare quote."""
    head, used = list(islice(lines, _SAMPLE_LINES)), list[str]()
    lines, line = chain(head, lines), layout.start + 1
    if not (may_be_bare and _has_bare_quotes(head, layout)):
        try:
            for cells in _quoted_rows(lines, layout, may_be_bare, used):
                yield line, cells
                line += len(used)
        except _BareQuotes:
            lines = chain(used, lines)
        except csv.Error as error:
            fault = (
                f"this row is not CSV ({error}). Close each double quote, and write one inside a "
                "text twice."
            )
            raise BadRecord(f"line {line:,}", fault) from None
    for number, text in enumerate(lines, start=line):
        yield number, text.rstrip("\r\n").split(layout.separator)


def _has_bare_quotes(head: list[str], layout: TableLayout) -> bool:
    used: list[str] = []
    rest = iter(head)
    try:
        for _ in _quoted_rows(rest, layout, True, used):
            pass
    except _BareQuotes:  # unless it is only that the sample ends inside a cell
        return len(head) < _SAMPLE_LINES or next(rest, None) is not None
    except csv.Error:
        pass
    return False


def _quoted_rows(
    lines: Iterable[str], layout: TableLayout, may_be_bare: bool, used: list[str]
) -> Iterator[list[str]]:
    """`used` holds the lines of the row last read."""

    def recorded() -> Iterator[str]:
        for line in lines:
            used.append(line)
            yield line

    separator, is_spaced = layout.separator, layout.is_spaced
    reader = csv.reader(recorded(), delimiter=separator, skipinitialspace=is_spaced, strict=True)
    try:
        for cells in reader:
            if may_be_bare and '"' in used[0]:
                if _shows_bare_quotes(used, layout):
                    raise _BareQuotes
                may_be_bare = len(used) == 1 and not any('"' in cell for cell in cells)
            yield cells
            used.clear()
    except csv.Error:
        if may_be_bare:
            raise _BareQuotes from None
        raise


def _shows_bare_quotes(lines: list[str], layout: TableLayout) -> bool:
    """Of a row that CSV can read: each of its lines is a whole row, or a cell has a loose quote."""
    if len(lines) > 1:
        tabs = len(layout.names) - 1
        return tabs > 0 and all(line.count("\t") == tabs for line in lines if line.strip())
    cell = f'(?:"(?:[^"]|"")*+"|[^"{layout.separator}]*+)'
    return not re.fullmatch(f"{cell}(?:{layout.separator}{cell})*+", lines[0].rstrip("\r\n"))
