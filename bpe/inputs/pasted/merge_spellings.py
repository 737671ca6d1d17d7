"""The ways in which students' programs print a list of merges."""

import re
from itertools import takewhile
from typing import NamedTuple

from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import STRING, collection_body, numbered_lines, scan, string_value
from bpe.inputs.pasted.numbers import whole_number
from bpe.inputs.pasted.tables import named_columns

EXAMPLES = """Give one merge a line, such as "s t", "115 116" or (b's', b't')."""

Part = int | str | bytes
"""An id, text that is still to be spelled out, or bytes."""


class Written(NamedTuple):
    left: Part
    right: Part
    number: int | None = None  # beside the pair: the id that it makes, its rank, or its count


_ID = r"\d{1,10}+"
_LITERAL = rf"(?:{_ID}|{STRING})"
_GIVES = r"\s*+(?:->|→|=>|[:=])\s*+"
_PAIR = rf"[(\[]\s*+(?P<left>{_LITERAL})\s*+,\s*+(?P<right>{_LITERAL})\s*+[)\]]"
_RESULT = rf"(?:(?P<number>{_ID})|{STRING})"
_TRIPLE = rf"[(\[]\s*+(?P<left>{_ID})\s*+,\s*+(?P<right>{_ID})\s*+,\s*+(?P<number>{_ID})\s*+[)\]]"
_ITEMS = (
    rf"{_PAIR}(?:{_GIVES}{_RESULT})?+",
    rf"(?P<number>{_ID}){_GIVES}{_PAIR}",
    rf"[(\[]\s*+{_PAIR}\s*+,\s*+{_RESULT}\s*+[)\]]",
    _TRIPLE,
    r"(?P<left_text>[^\s+]++)\+(?P<right_text>[^\s+,→>]++)(?=,\s|\s*+\Z)",
)

_REMARK = rf"(?:\s{_GIVES}.*|(?:->|→).*|[:,]?+\s++\(?(?:count\W*+)?[\d,]++\)?)?"
_LINES = (
    rf"(?P<left>{_ID})[\s,;+]++(?P<right>{_ID})(?:(?:{_GIVES}|[\s,;]++)(?P<number>{_ID}))?[,;]?",
    rf"{_PAIR}(?:{_GIVES}(?P<number>{_ID}))?+(?![\s,]*+[(\[]\s*+{_LITERAL}\s*+,).*",
    rf"(?P<left>{STRING})\s*+[+,]?+\s*+(?P<right>{STRING}){_REMARK}",
    rf"(?P<left_text>\S[^\s+]*+)\s*+\+\s*+(?P<right_text>\S(?:(?!->|→)\S)*+){_REMARK}",
    rf"(?P<left_text>\S++)[ \t]++(?P<right_text>\S++){_REMARK}",
    r"(?P<left_text>[^\s,]++),(?P<right_text>[^\s,]++)",
)
_NUMBERING = r"(?i)^(?:(?:merge|step) \d++(?:/\d++)?+[:.]?+|\d++[.):])\s++(?=\S[^\s+]*+[\s+]++\S)"
_HEADER = r"(?i)#version.*|(?:left|first)(?:[ _]id)? ++(?:right|second)\b.*"
_HEADINGS = {
    "left part": r"(?i)(?:left|first)(?:[ _]id)?",
    "right part": r"(?i)(?:right|second)(?:[ _]id)?",
}


def written_merges(text: str) -> list[Written]:
    if (table := _in_table(text)) is not None:
        return table
    body = collection_body(text)
    for item in _ITEMS:
        if found := scan(item, text if body is None else body):
            return list(map(_written, found))
    if body is not None and (found := scan(f"({STRING})", body)):  # ["s t", "e st"]
        values = (string_value(match[1]) for match in found)
        text = "\n".join(value if isinstance(value, str) else repr(value) for value in values)
    return _in_lines(text) if body is None or body.strip() else []


def _in_table(text: str) -> list[Written] | None:
    if numbered := named_columns(text, _HEADINGS | {"id": r"(?i)(?:new[ _]?)?id"}):
        return [Written(left, right, whole_number(id)) for left, right, id in numbered]
    table = named_columns(text, _HEADINGS)
    return None if table is None else [Written(left, right) for left, right in table]


def _in_lines(text: str) -> list[Written]:
    """One spelling must fit every line: only so is "1 2" told from two digits, or "+ +" read."""
    lines = numbered_lines(text)
    if lines and re.fullmatch(_HEADER, lines[0][1]):
        del lines[0]
    furthest = 0
    bare = [re.sub(_NUMBERING, "", line) for _, line in lines]
    for spelling in map(re.compile, _LINES):
        found = list(takewhile(bool, map(spelling.fullmatch, bare)))
        if len(found) == len(lines):
            return [_written(match) for match in found if match]
        furthest = max(furthest, len(found))
    number, line = lines[furthest]
    like = " like those above it" if furthest else ""
    raise BpeError(f"Line {number:,}, {quoted(line)}, is not a merge{like}. {EXAMPLES}")


def _written(match: re.Match[str]) -> Written:
    fields = match.groupdict()
    left, right = (fields.get(f"{side}_text") or _value(fields[side]) for side in ("left", "right"))
    return Written(left, right, int(fields["number"]) if fields.get("number") else None)


def _value(literal: str) -> Part:
    return int(literal) if literal.isdecimal() else string_value(literal)
