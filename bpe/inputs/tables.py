"""Finds the words and their counts in a table from a spreadsheet."""

import re
from itertools import dropwhile
from typing import NamedTuple

from bpe.errors import BpeError, quoted
from bpe.inputs.numbers import whole_number

_WORD_HEADING = r"(?i)(word|token|term|type|text|chunk)s?"
_COUNT_HEADING = r"(?i)(word[ _]?)?(counts?|freq|frequency|frequencies|occurrences|times|n)"
_OTHER_HEADING = r"(?i)(?!(nan|inf|infinity|null|none|na)\Z)[^\W\d][^\d/]*+"
_NUMBER = r"[-+]?\d[\d,._'’ \xa0\u202f]*+([eE][-+]?\d++)?+"


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_entry(self) -> bool:
        return any(map(_is_number, self.cells)) and sum(map(bool, self.cells)) > 1


def table_entries(text: str) -> list[tuple[str, str]]:
    """Each word with its count as written; nothing when `text` is not a table."""
    tables = [_rows(text, delimiter) for delimiter in "\t;|," if delimiter in text]
    rows = max(tables, key=lambda rows: sum(row.is_entry for row in rows), default=[])
    if not any(row.is_entry for row in rows):
        return []
    header = next((index for index, row in enumerate(rows) if _named_columns(row)), None)
    if header is None:
        rows = list(dropwhile(_is_preamble, rows))
        word, count = _evident_columns(rows)
    else:
        (word, count), rows = _named_columns(rows[header]), rows[header + 1 :]
    for row in rows:
        if not row.cell(word) or not row.cell(count):
            raise BpeError(
                f"Line {row.line:,}, {quoted(' '.join(row.cells))}, lacks a word or a count. "
                "Complete it or remove it."
            )
    entries = [(row.cell(word), row.cell(count)) for row in rows]
    return entries[:-1] if _ends_in_total(entries) else entries


def _rows(text: str, delimiter: str) -> list[_Row]:
    import csv

    rows = []
    for number, line in enumerate(text.split("\n"), start=1):
        # A line at a time, or a word that is one quotation mark would swallow the rows below it.
        try:
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error:
            cells = line.split(delimiter)
        rows.append(_Row(number, [cell.strip() for cell in cells]))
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


def _is_preamble(row: _Row) -> bool:
    """A title, a comment, or a header in other words. Not a word whose count is damaged."""
    filled = list(filter(None, row.cells))
    if len(filled) == 1:
        return filled[0].startswith(("#", "sep=")) or (
            len(row.cells) == 1 and bool(re.search(r" .*\D\Z", filled[0][-200:]))
        )
    return all(re.fullmatch(_OTHER_HEADING, cell) for cell in filled)


def _ends_in_total(entries: list[tuple[str, str]]) -> bool:
    if len(entries) < 3 or not re.fullmatch(r"(?i)(grand )?(total|sum):?", entries[-1][0]):
        return False
    *counts, total = (whole_number(count) or 0 for _, count in entries)
    return total == sum(counts)


def _is_number(cell: str) -> bool:
    return bool(re.fullmatch(_NUMBER, cell))
