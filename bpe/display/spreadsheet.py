"""CSV in which no name that a user chose can act as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence


def to_csv(rows: Iterable[Sequence[str | float]]) -> bytes:
    """With a byte order mark, without which Excel misreads names such as Zoë."""
    output = io.StringIO()
    cells = ([_as_text(str(name)), *map(_as_cell, rest)] for name, *rest in rows)
    csv.writer(output).writerows(cells)
    return output.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_cell(cell: str | float) -> str | float:
    return _as_text(cell) if isinstance(cell, str) and not cell.isdecimal() else cell


def _as_text(text: str) -> str:
    """An apostrophe keeps `=1+1` from being a formula, and `007` or `true` from changing."""
    # Many spreadsheets cut rows at semicolons, so a formula could also start after one.
    text = re.sub(r';(?=\s*[-+=@"])', ";'", re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text))
    return f"'{text}" if re.match(r"(?i)\s*[-+=@]|([\d\s.,:/e+-]*\d|true|false)$", text) else text
