"""A list of merges as students' programs print it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs.literals import STRING, collection_body, numbered_lines, string_value, tidy

Pair = tuple[bytes, bytes]

_PART = rf"(?:\d{{1,10}}+|{STRING})"
_GIVES = r"\s*+(?:->|→|=>|[:=])\s*+"
_TUPLE = rf"[(\[]\s*+({_PART})\s*+,\s*+({_PART})\s*+(?:,\s*+(\d{{1,10}}+)\s*+)?+[)\]]"
_IN_COLLECTION = (
    rf"[(\[]?{_TUPLE}(?:(?:{_GIVES}|\s*+,\s*+(?=\d++\s*+[)\]]))({_PART}))?",
    rf"(\d{{1,10}}+)\s*+:\s*+{_TUPLE}",
)
_NUMBERING = r"(?i)(?:(?:merge|step) \d++(?:/\d++)?+[:.]?+|\d++[.):])\s++(?=\S+[\s+]+\S)"
_IDS_LINE = rf"(\d{{1,10}})[\s,;+]++(\d{{1,10}})(?:(?:{_GIVES}|[\s,;]++)(\d{{1,10}}))?[,;]?"
_TEXT_LINES = (
    rf"({STRING})\s*+[+,]?+\s*+({STRING})(?:{_GIVES}.*)?",
    r"(\S++)\s++(\S++)",
    rf"(\S+?)\s*+\+\s*+(\S+?)(?:\s{_GIVES}.*)?",
    rf"(\S++)\s++(\S++)\s{_GIVES}.*",
)
_EXAMPLES = """Give one merge a line, such as "s t", "115 116" or (b's', b't')."""


class _Written(NamedTuple):
    """One merge as it was written: each part is an id, bytes, or text still to be spelled out."""

    left: int | str | bytes
    right: int | str | bytes
    id: int | None = None


def parse_merge_list(text: str) -> list[Pair]:
    r"""The bytes of each merge's two parts. Among ids, merge k makes 256 + k unless it says.

    >>> parse_merge_list("[(115, 116), (101, 256)]") == parse_merge_list("s t\ne st")
    True
    """
    text = tidy(text)
    body = collection_body(text)
    merges = _in_collection(body) if body is not None else None
    if merges is None:
        merges = list(_in_lines(text))
    if not merges:
        raise BpeError(f"There are no merges. {_EXAMPLES}")
    if len(merges) > limits.VOCAB_SIZE:
        raise BpeError(f"There are more than {limits.VOCAB_SIZE:,} merges. Give the first ones.")
    return _as_bytes(merges, _uses_stand_ins(merges))


def _in_collection(body: str) -> list[_Written] | None:
    def fills_body(pattern: str) -> bool:
        return not re.sub(pattern, "", body).strip(" \t\n,)]")

    pair_first, id_first = _IN_COLLECTION
    if fills_body(pair_first):
        return [_from_literals(a, b, c or d) for a, b, c, d in re.findall(pair_first, body)]
    if fills_body(id_first):
        return [_from_literals(a, b, id) for id, a, b, _ in re.findall(id_first, body)]
    if fills_body(STRING):  # ["s t", "e st"], as in tokenizer.json
        lines = [string_value(line) for line in re.findall(STRING, body)]
        parts = [line.split(" ") for line in lines if isinstance(line, str)]
        if len(parts) == len(lines) and all(len(pair) == 2 for pair in parts):
            return [_Written(left, right) for left, right in parts]
    return None


def _in_lines(text: str) -> Iterator[_Written]:
    lines = [(number, line) for number, line in numbered_lines(text) if line[:8] != "#version"]
    # In "1 2", the digits are ids only if they are on every line.
    ids = [re.fullmatch(_IDS_LINE, _unnumbered(line)) for _, line in lines]
    if all(ids):
        yield from (_from_literals(*found.groups()) for found in ids if found)
        return
    for number, line in lines:
        if not (merges := _in_line(line)):
            raise BpeError(f"Line {number:,}, {quoted(line)}, is not a merge. {_EXAMPLES}")
        yield from merges


def _unnumbered(line: str) -> str:
    found = re.match(_NUMBERING, line)
    return line[found.end() :] if found else line


def _in_line(line: str) -> list[_Written]:
    line = _unnumbered(line)
    if re.match(_TUPLE, line):
        found = re.findall(_IN_COLLECTION[0], line)
        return [_from_literals(a, b, c or d) for a, b, c, d in found]
    if re.fullmatch(r"[^\s+]++\+[^\s+,]++(?:,\s++[^\s+]++\+[^\s+,]++)++,?", line):
        return [_Written(a, b) for a, b in re.findall(r"([^\s+]+)\+([^\s+,]+),?", line)]
    for index, pattern in enumerate(_TEXT_LINES):
        if len(line) <= 4096 and (parts := re.fullmatch(pattern, line)):
            return [_Written(parts[1], parts[2]) if index else _from_literals(parts[1], parts[2])]
    return []


def _from_literals(left: str, right: str, id: str | None = None) -> _Written:
    parts = [int(part) if part.isdecimal() else string_value(part) for part in (left, right)]
    return _Written(parts[0], parts[1], int(id) if id and id.isdecimal() else None)


def _uses_stand_ins(merges: list[_Written]) -> bool:
    """Whether the text is in GPT-2's stand-in letters, where Ġ is a space and é is one byte.

    Otherwise é would be two bytes that no merge has joined yet, which byte-level BPE cannot use.
    """
    texts = [part for merge in merges for part in merge[:2] if isinstance(part, str)]
    letters = "".join(texts)
    return not letters.isascii() and _unspell(letters) is not None


def _as_bytes(merges: list[_Written], stand_ins: bool) -> list[Pair]:
    tokens = {value: bytes([value]) for value in range(256)}
    # A dict of ranks counts from 0, where one of ids starts past the bytes.
    gives_ids = all(merge.id is None or merge.id > 255 for merge in merges)
    pairs: list[Pair] = []
    total = 0
    for number, merge in enumerate(merges, start=1):
        left, right = (_part_bytes(part, tokens, stand_ins, number) for part in merge[:2])
        total += len(left) + len(right)
        if total > limits.TOTAL_TOKEN_BYTES:
            raise BpeError(
                f"By merge {number:,} the tokens pass the limit of "
                f"{limits.TOTAL_TOKEN_BYTES // limits.MB} MB. Look for merges that keep doubling "
                "one token."
            )
        has_ids = isinstance(merge.left, int)
        id = merge.id if merge.id and gives_ids and has_ids else 255 + number
        if id in tokens:
            raise BpeError(f"Duplicate id: merge {number:,} makes {id} again. Give each its own.")
        tokens[id] = left + right
        pairs.append((left, right))
    return pairs


def _part_bytes(
    part: int | str | bytes, tokens: dict[int, bytes], stand_ins: bool, number: int
) -> bytes:
    if isinstance(part, int):
        if part not in tokens:
            raise BpeError(
                f"Merge {number:,} uses the id {part}, which no earlier merge makes. Bytes are 0 "
                "to 255, and the first merge makes 256 unless it names its id."
            )
        return tokens[part]
    if not part:
        raise BpeError(f"Merge {number:,} has an empty part. {_EXAMPLES}")
    if isinstance(part, bytes):
        return part
    return (stand_ins and _unspell(part)) or part.replace("␣", " ").replace("▁", " ").encode()


def _unspell(text: str) -> bytes | None:
    from bpe.formats.byte_spelling import unspell  # a layer above this one

    return unspell(text)
