"""Finds the row that names a table's columns, and the separator.

>>> find_layout(["Reviews\\n", "\\n", "Stars;Text\\n", "5;Good, really.\\n"], [], ",")
TableLayout(start=3, separator=';', names=['Stars', 'Text'], is_spaced=False)
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from bpe.inputs.fields import is_number
from bpe.inputs.records import UnclearField

ONE_COLUMN = "\x1f"
"""In place of a separator: a comma in such a table belongs to the text."""

_SEPARATORS = (",", ";", "\t")
_MOST_TITLE_LINES = 20
_SAMPLE_ROWS = 50
_LONGEST_NAME = 40


class TableLayout(NamedTuple):
    start: int  # how many lines stand above the data
    separator: str
    names: list[str]
    is_spaced: bool = False  # a space follows each separator


def find_layout(head: list[str], wanted: Sequence[str], usual: str) -> TableLayout:
    """The row with a `wanted` name or "text", else one that is plainly unlike the rows below."""
    candidates = list(heading_candidates(head, usual))
    unheaded = _unheaded(head, usual)
    for names in (wanted, ["text"]):
        if named := [layout for layout in candidates if _has_name(layout, names)]:
            return _beside_its_rows(max(named, key=_filled), head)
        if _has_name(unheaded, wanted):
            return unheaded
    likely = [each for each in candidates if _may_be_heading(each, head)]
    wide = [each for each in likely if _filled(each) > 1]
    for layout in wide[:1] or likely:
        if _is_unlike_its_rows(layout, head):
            return _beside_its_rows(layout, head)
    names = [name for layout in [*likely, unheaded] for name in layout.names if name]
    raise UnclearField(
        "may have no row of headings. If it has none, choose a column by its number.",
        list(dict.fromkeys(names)),
    )


def heading_candidates(head: list[str], usual: str) -> Iterator[TableLayout]:
    """The first line, and each one below lines that may be titles."""
    declared, above = "", list[str]()
    for at, line in enumerate(head[:_MOST_TITLE_LINES]):
        if at == 0 and (hint := re.fullmatch(r"sep=([^\w\s\"]|\t)\s*", line)):  # Excel's way
            declared = hint[1]
        elif not line.strip(',;" \t\r\n'):
            above = above if len(above) > 3 else []  # a title may be set off by an empty row
        else:
            bare = "".join(line.split('"')[::2])
            separator = declared or max((usual, *_SEPARATORS), key=bare.count)
            separator = separator if separator in bare else ONE_COLUMN
            is_spaced = bare.count(f"{separator} ") == bare.count(separator) > 0
            names = [cell.strip() for cell in _cells(line, separator)]
            layout = TableLayout(at + 1, separator, names, is_spaced)
            widths = [sum(map(bool, _cells(title, separator))) for title in above]
            if max(widths, default=0) < _filled(layout) or (widths == [1] and " " in above[0]):
                yield layout
            if line.count('"') % 2:  # the next line is inside a cell
                return
            above += [line] * (not line.startswith("#"))


def shows_table(first: TableLayout, head: list[str], wanted: Sequence[str]) -> bool:
    """For a file whose name does not say so. Without a `wanted` name, it must not be prose."""
    if wanted:
        return _has_name(first, wanted)
    is_plain = _filled(first) > 1 and not first.is_spaced and all(map(_is_name, first.names))
    return is_plain and _has_name(first, ["text"]) and len(head) > 1 and _fits(first, head)


def _has_name(layout: TableLayout, wanted: Sequence[str]) -> bool:
    return bool({n.casefold() for n in layout.names} & {n.strip().casefold() for n in wanted})


def _fits(layout: TableLayout, head: list[str]) -> bool:
    """Whether most rows below have a cell for each name."""
    rows = _rows(head[layout.start :], layout.separator)
    whole = (_filled(layout) <= len(row) and not any(row[len(layout.names) :]) for row in rows)
    return 2 * sum(whole) >= len(rows)


def _may_be_heading(layout: TableLayout, head: list[str]) -> bool:
    """Only the first column and the last ones may lack a name, as pandas and Excel write them."""
    names = layout.names
    is_comment, has_gap = names[0].startswith("# "), not all(names[1 : _filled(layout)])
    return not (is_comment or has_gap) and all(map(_is_name, names)) and _fits(layout, head)


def _is_unlike_its_rows(layout: TableLayout, head: list[str]) -> bool:
    is_set_off = not "".join(head[layout.start : layout.start + 1]).strip()
    if len(layout.names) == 1 and (is_set_off or not re.fullmatch(r"[\w.-]+", layout.names[0])):
        return False  # it may be a title, or the first text
    rows = _rows(head[layout.start :], layout.separator)
    columns = [[row[at] for row in rows if row[at:]] for at in range(len(layout.names))]
    if any(name and name in cells for name, cells in zip(layout.names, columns, strict=True)):
        return False
    return any(2 * sum(map(_is_name, cells)) < len(cells) for cells in columns)


def _unheaded(head: list[str], usual: str) -> TableLayout:
    for separator in (usual, *_SEPARATORS):
        widths = Counter(map(len, _rows(head, separator)))
        for width, count in widths.most_common(1):
            if width > 1 and count >= 0.9 * widths.total():
                return TableLayout(0, separator, [f"column{at + 1}" for at in range(width)])
    return TableLayout(0, ONE_COLUMN, ["column1"])


def _beside_its_rows(layout: TableLayout, head: list[str]) -> TableLayout:
    """One name above rows that are numbered heads no table of one column. So the rows must fail."""
    below = head[layout.start :]
    separator = _unheaded(below, ",").separator
    if layout.separator == ONE_COLUMN and all(is_number(r[0]) for r in _rows(below, separator)):
        return layout._replace(separator=separator)
    return layout


def _is_name(cell: str) -> bool:
    is_short = len(cell) <= _LONGEST_NAME and cell.count(" ") < 4
    return is_short and not is_number(cell) and not cell.endswith((*".!?。！？।…",))


def _filled(layout: TableLayout) -> int:
    return sum(map(bool, layout.names))


def _cells(line: str, separator: str) -> list[str]:
    return next(iter(_rows([line], separator)), [""])


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    with suppress(csv.Error):  # reading the table names the fault
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows += islice(filter(any, reader), _SAMPLE_ROWS)
    return rows
