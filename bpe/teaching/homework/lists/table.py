"""Merges in a table whose headings name the columns, which may then stand in any order."""

import re

from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import STRING, numbered_lines, string_value
from bpe.inputs.pasted.numbers import whole_number
from bpe.inputs.pasted.tables import filled_cells, headed_table
from bpe.teaching.homework.lists.doubts import doubt, is_prose
from bpe.teaching.homework.lists.written import MergeList, SkippedLine, WrittenMerge, WrittenToken

_HEADINGS = {
    "left part": r"(?i)(?:left|first)(?:[ _](?:id|token))?|(?:token|part|symbol)[ _]?1",
    "right part": r"(?i)(?:right|second)(?:[ _](?:id|token))?|(?:token|part|symbol)[ _]?2",
}
_ID_HEADING = {"id": r"(?i)(?:new[ _]?)?id"}


def read_table(text: str) -> MergeList | None:
    if not (table := headed_table(text, _HEADINGS | _ID_HEADING) or headed_table(text, _HEADINGS)):
        return None
    lines, merges, has_ids = dict(numbered_lines(text)), list[WrittenMerge](), False
    named = max(at for at, heading in enumerate(table.header.cells) if heading) + 1
    table = table._replace(header=table.header._replace(cells=table.header.cells[:named]))
    for row in table.rows:
        if sum(map(bool, row.cells)) > 1 or not is_prose(lines[row.line]):
            left, right, *id = filled_cells(table.within_header(row), table.columns)
            if not merges:  # a first merge joins single symbols
                has_ids = any(len(cell) > 1 and whole_number(cell) for cell in (left, right))
            parts = _part(left, row.line, has_ids), _part(right, row.line, has_ids)
            made = whole_number(id[0]) if id else None
            merges.append(WrittenMerge(*parts, row.line, lines.pop(row.line), made=made))
    skipped = [SkippedLine(*line) for line in lines.items() if line[1].strip("\t ,;|")]
    for line, words in skipped:
        if line < table.header.line and re.search(r"\w", words) and not is_prose(words):
            raise doubt(f"Line {line:,}, {quoted(words)}, stands above the table's heading.")
    return MergeList(merges, tuple(skipped))


def _part(cell: str, line: int, is_id: bool) -> WrittenToken:
    if not is_id:
        return string_value(cell) if re.fullmatch(STRING, cell) else cell
    if (id := whole_number(cell)) is None:
        raise BpeError(f"Line {line:,} has {quoted(cell)} among ids. Give an id in its place.")
    return id
