"""A course site's CSV file, kept cell by cell as it was written."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bpe.teaching.hand_ins.platforms import Platform


class Sheet:
    def __init__(self, text: str) -> None:
        header = re.sub(r'"[^"]*"', "", text.partition("\n")[0])
        self._text, self._separator = text, max(",;\t", key=header.count)
        cell = rf'("[^"]*(?:""[^"]*)*"|[^{self._separator}\r\n]*)({self._separator}|\r?\n|\r|\Z)'
        rows: list[list[re.Match[str]]] = [[]]
        for found in re.compile(cell).finditer(text, text.startswith("\ufeff")):
            rows[-1].append(found)
            if found[2] != self._separator:
                rows.append([])
        self._cells = [row for row in rows if any(_value(found[1]) for found in row)]
        self.rows = [[_value(found[1]) for found in row] for row in self._cells]

    def changed(self, column: int, values: Mapping[int, str]) -> str:
        """The text with new values in one column, by row."""
        text = self._text
        for row, value in sorted(values.items(), reverse=True):
            start, end = self._cells[row][column].span(1)
            quote = '"' * (self._separator in value or text.startswith('"', start))
            text = f"{text[:start]}{quote}{value}{quote}{text[end:]}"
        return text


class SheetLayout(NamedTuple):
    """Where a platform's sheet has what."""

    platform: Platform
    ids: dict[int, str]  # of the students, by row
    names: dict[int, str]
    maximums: dict[int, str]  # by each column that takes marks
    may_be_teams: Sequence[dict[int, str]] = ()  # columns that may name each row's team


def _value(cell: str) -> str:
    return (cell[1:-1].replace('""', '"') if cell.startswith('"') else cell).strip()


def number(cell: str) -> float | None:
    """As Canvas reads it: the last point or comma is the decimal one."""
    if not re.fullmatch(r"\d[\d.,]*", cell):
        return None
    return float(re.sub(r"[.,](?=.*[.,])", "", cell).replace(",", "."))
