"""Finds the words and their counts in a table from a spreadsheet."""

import io
import re
from typing import NamedTuple

from bpe.errors import BpeError, quoted

_WORD_HEADING = r"(?i)(word|token|term|type|text|chunk)s?"
_COUNT_HEADING = r"(?i)(word[ _]?)?(counts?|freq|frequency|frequencies|occurrences|times|n)"
_NUMBER = r"[-+]?\d[\d,._'’ \xa0\u202f]*+"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def has_number(self) -> bool:
        return any(map(_is_number, self.cells))

    @property
    def is_entry(self) -> bool:
        return self.has_number and sum(map(bool, self.cells)) > 1


def table_entries(text: str) -> list[tuple[str, str]]:
    """Each word with its count as written; nothing when `text` is not a table."""
    tables = [_rows(text, delimiter) for delimiter in "\t;|," if delimiter in text]
    rows = max(tables, key=lambda rows: sum(row.is_entry for row in rows), default=[])
    if not any(row.is_entry for row in rows):
        return []
    header = next((index for index, row in enumerate(rows) if _named_columns(row)), None)
    if header is None:
        rows = rows if rows[0].has_number else rows[1:]  # a header in other words
        word, count = _evident_columns(rows)
    else:
        (word, count), rows = _named_columns(rows[header]), rows[header + 1 :]
    for row in rows:
        if not row.cell(word) or not row.cell(count):
            raise BpeError(
                f"Line {row.line:,}, {quoted(' '.join(row.cells))}, lacks a word or a count. "
                "Complete it or remove it."
            )
    return [(row.cell(word), row.cell(count)) for row in rows]


def _rows(text: str, delimiter: str) -> list[_Row]:
    import csv

    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error:
        return []
    # Markdown rules off its header with dashes.
    return [row for row in rows if "".join(row.cells).strip("-:")]


def _named_columns(row: _Row) -> list[int]:
    columns = [
        next((column for column, cell in enumerate(row.cells) if re.fullmatch(heading, cell)), -1)
        for heading in (_WORD_HEADING, _COUNT_HEADING)
    ]
    return [] if -1 in columns else columns


def _evident_columns(rows: list[_Row]) -> tuple[int, int]:
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    if len(used) != 2:
        raise BpeError(
            f"The table has {len(used):,} columns. Keep two, or head the ones to use "
            '"word" and "count".'
        )
    left, right = (sum(_is_number(row.cell(column)) for row in rows) for column in used)
    return (used[1], used[0]) if left > right else (used[0], used[1])


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))
