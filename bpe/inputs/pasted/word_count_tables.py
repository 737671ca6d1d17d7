"""Finds the words and their counts in a table from a spreadsheet."""

import re
from collections.abc import Callable
from itertools import dropwhile

from bpe.errors import BpeError
from bpe.inputs.pasted.numbers import whole_number
from bpe.inputs.pasted.tables import DELIMITERS, Row, filled_cells, named_columns, rows

EITHER_ORDER = (
    "Both columns hold only numbers, so the first was taken for the words. If it holds the "
    'counts, put the heading "count" above it and "word" above the other.'
)

_WORD_HEADING = r"(?i)(word|token|term|type|text|chunk)s?"
_COUNT_HEADING = r"(?i)(word[ _]?)?(counts?|freq|frequency|frequencies|occurrences|times|n)"
_OTHER_HEADING = r"(?i)(?!(nan|inf|infinity|null|none|na)\Z)[^\W\d][^\d/]*+"
_NUMBER = r"[-+]?\d[\d,._'’ \xa0\u202f]*+([eE][-+]?\d++)?+"


def table_entries(text: str, note: Callable[[str], object]) -> list[tuple[str, str]]:
    """Each word with its count as written; nothing when `text` is not a table."""
    table = named_columns(text, {"word": _WORD_HEADING, "count": _COUNT_HEADING})
    table = _unheaded(text, note) if table is None else table
    entries = [(word, count) for word, count in table]
    return entries[:-1] if _ends_in_total(entries) else entries


def _unheaded(text: str, note: Callable[[str], object]) -> list[list[str]]:
    tables = [list(rows(text, delimiter)) for delimiter in DELIMITERS if delimiter in text]
    table = max(tables, key=lambda table: sum(map(_is_entry, table)), default=[])
    if not any(map(_is_entry, table)):
        return []
    table = list(dropwhile(_is_preamble, table))
    word, count = _evident_columns(table)
    if all(_is_number(row.cell(word)) for row in table):
        note(EITHER_ORDER)
    return [filled_cells(row, {"word": word, "count": count}) for row in table]


def _is_entry(row: Row) -> bool:
    return any(map(_is_number, row.cells)) and sum(map(bool, row.cells)) > 1


def _evident_columns(table: list[Row]) -> tuple[int, int]:
    used = sorted({column for row in table for column, cell in enumerate(row.cells) if cell})
    if len(used) != 2:
        raise BpeError(
            f"The table has {len(used):,} columns. Keep two, or head the ones to use "
            '"word" and "count".'
        )
    left, right = (sum(_is_number(row.cell(column)) for row in table) for column in used)
    return (used[1], used[0]) if left > right else (used[0], used[1])


def _is_preamble(row: Row) -> bool:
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
