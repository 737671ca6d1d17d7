"""SentencePiece's compiled table of replacements, which tokenizer.json carries too.

It is the length of a trie in bytes, the trie as a double array, and the replacements, each ended by
a NUL. A real one holds over 200,000 rules, so it is searched as it is and never unpacked.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError
from bpe.memo import LazyTable, Memo
from bpe.utf8 import Span, as_bytes

_LABEL = 0x800000FF
_HAS_VALUE = 0x100
_VALUE = 0x7FFFFFFF


class Substitution(NamedTuple):
    """Several characters that are replaced as one."""

    start: int
    end: int
    replacement: str


class Charsmap:
    def __init__(self, data: bytes) -> None:
        """Empty `data` has no rules."""
        size = int.from_bytes(data[:4], "little")
        if data and not (0 < size <= len(data) - 4 and size % 4 == 0):
            raise _damaged("its length is wrong")
        self._units = struct.unpack(f"<{size // 4}I", data[4 : 4 + size])
        self._root = _offset(self._units[0]) if data else 0
        self.replacements = data[4 + size :]
        try:
            longest = max(map(len, self.replacements.decode().split("\0")))
        except UnicodeDecodeError:
            raise _damaged("a replacement is not UTF-8") from None
        if longest > limits.CHARSMAP_RULE_LENGTH:
            raise _damaged(f"a replacement has over {limits.CHARSMAP_RULE_LENGTH} characters")
        self.characters = LazyTable(self._alone)  # for `str.translate`
        self.beginnings = Memo(self.begins_a_rule)

    def matches(self, text: str, start: int = 0) -> Iterator[Substitution]:
        """The rules that match at `start`, shortest first."""
        node = self._root
        for at in range(start, min(len(text), start + limits.CHARSMAP_RULE_LENGTH)):
            if not (step := self._follow(node, as_bytes(text[at]))):
                return
            node, has_value = step
            if has_value and node < len(self._units):
                first = self._units[node] & _VALUE
                if (last := self.replacements.find(0, first)) >= 0:
                    yield Substitution(
                        start, at + 1, self.replacements[first:last].decode(errors="replace")
                    )

    def begins_a_rule(self, text: str) -> bool:
        return self._follow(self._root, as_bytes(text)) is not None

    def _alone(self, code: int) -> str:
        change = next(self.matches(chr(code)), None)
        return change.replacement if change else chr(code)

    def _follow(self, node: int, data: bytes) -> tuple[int, bool] | None:
        """The node that `data` leads to, and whether a rule ends there."""
        units, unit = self._units, 0
        for byte in data:
            node ^= byte
            if node >= len(units) or (unit := units[node]) & _LABEL != byte:
                return None
            node ^= _offset(unit)
        return node, bool(unit & _HAS_VALUE)


def replaced(text: str, changes: Iterable[Substitution], characters: dict[int, str]) -> str:
    """`text` with `changes` made, and every other character looked up in `characters`."""
    runs, done = list[str](), 0
    for start, end, replacement in changes:
        runs += text[done:start].translate(characters), replacement
        done = end
    return "".join([*runs, text[done:].translate(characters)])


def each_replacement(
    text: str, changes: Iterable[Substitution], characters: dict[int, str]
) -> Iterator[tuple[Span, str]]:
    """As `replaced`, one character or change at a time, with the span that it replaces."""
    done = 0
    for start, end, replacement in [*changes, Substitution(len(text), len(text), "")]:
        yield from (((at, at + 1), characters[ord(text[at])]) for at in range(done, start))
        if end > start:
            yield (start, end), replacement
        done = end


def _offset(unit: int) -> int:
    return unit >> 10 << (8 if unit & 0x200 else 0)


def _damaged(fault: str) -> BpeError:
    return BpeError(
        f"The table of normalization rules (the charsmap) is damaged: {fault}. "
        "Download the file again."
    )
