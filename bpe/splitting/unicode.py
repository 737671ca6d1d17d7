"""Unicode 16 character classes: the version that tiktoken and Hugging Face split by."""

import sys
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache

from bpe.splitting.unicode_table import RUNS

Ranges = tuple[tuple[int, int], ...]
"""Sorted, disjoint runs of code points, both ends included."""

# Not the standard library's \s, which adds U+001C to U+001F.
WHITESPACE: Ranges = (
    (0x09, 0x0D), (0x20, 0x20), (0x85, 0x85), (0xA0, 0xA0), (0x1680, 0x1680), (0x2000, 0x200A),
    (0x2028, 0x2029), (0x202F, 0x202F), (0x205F, 0x205F), (0x3000, 0x3000),
)  # fmt: skip

# The joiners, and the enclosed letters that are alphabetic though filed as symbols.
_OTHER_WORD_CHARACTERS: Ranges = (
    (0x200C, 0x200D), (0x24B6, 0x24E9), (0x1F130, 0x1F149), (0x1F150, 0x1F169), (0x1F170, 0x1F189),
)  # fmt: skip


@cache
def _runs(table: str, width: int) -> tuple[list[int], list[str]]:
    entries = table.split()
    return [int(entry[width:], 16) for entry in entries], [entry[:width] for entry in entries]


def class_in(table: str, width: int, code: int) -> str:
    """By a table of runs such as "Cc0 Zs20 Po21", whose classes have `width` characters."""
    starts, names = _runs(table, width)
    return names[bisect_right(starts, code) - 1]


def category(character: str) -> str:
    return class_in(RUNS, 2, ord(character))


@cache
def category_ranges(prefix: str) -> Ranges:
    """The code points of a general category such as "Lu", or of a family such as "L"."""
    starts, names = _runs(RUNS, 2)
    runs = zip(starts, [*starts[1:], sys.maxunicode + 1], names, strict=True)
    return union((start, stop - 1) for start, stop, name in runs if name.startswith(prefix))


@cache
def word_ranges() -> Ranges:
    r"""What `\w` means in `regex` and in Rust. The standard library leaves out the marks."""
    categories = (category_ranges(name) for name in ("L", "M", "Nd", "Nl", "Pc"))
    return union(sum(categories, _OTHER_WORD_CHARACTERS))


@cache
def parse_ranges(table: str) -> Ranges:
    """The ranges of a table such as "41:5a 5f"."""
    entries = (entry.split(":") for entry in table.split())
    return tuple((int(ends[0], 16), int(ends[-1], 16)) for ends in entries)


def union(ranges: Iterable[tuple[int, int]]) -> Ranges:
    firsts, lasts = list[int](), list[int]()
    for first, last in sorted(ranges):
        if not lasts or first > lasts[-1] + 1:
            firsts.append(first)
            lasts.append(last)
        elif last > lasts[-1]:
            lasts[-1] = last
    return tuple(zip(firsts, lasts, strict=True))


def complement(ranges: Ranges) -> Ranges:
    firsts = [0, *(last + 1 for _, last in ranges)]
    lasts = [*(first - 1 for first, _ in ranges), sys.maxunicode]
    return tuple((first, last) for first, last in zip(firsts, lasts, strict=True) if first <= last)


def contains(ranges: Ranges, character: str) -> bool:
    index = bisect_right(ranges, (ord(character), sys.maxunicode))
    return index > 0 and ranges[index - 1][1] >= ord(character)


def class_body(ranges: Ranges, ceiling: int = sys.maxunicode) -> str:
    """`ranges` spelled for the inside of a regex's brackets, as far as the code point `ceiling`."""
    # A class may not be empty, so one that lies wholly above the ceiling keeps its first range.
    kept = [(first, min(last, ceiling)) for first, last in ranges if first <= ceiling] or ranges[:1]
    return "".join(f"{_spell(first)}-{_spell(last)}" for first, last in kept)


def _spell(code: int) -> str:
    # Characters themselves parse several times faster than escapes; only ASCII has any syntax.
    return f"\\x{code:02x}" if code < 0x80 else chr(code)


WHITESPACE_CHARACTERS = "".join(
    chr(code) for first, last in WHITESPACE for code in range(first, last + 1)
)
