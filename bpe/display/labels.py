"""Makes every character of a token visible."""

import re
from functools import lru_cache
from unicodedata import category

from bpe.utf8 import as_text

MarkedText = tuple[str, ...]
"""Ordinary text and marks in turn, starting with text, which may be empty.

A mark stands for something unseen: " " and "\\n" for themselves, to be drawn as a dot and an
arrow, or a name such as "→", "CR", "U+200B", or "E7" for a byte that is no whole character.
"""

JOINERS = "\u200c\u200d"
SYMBOLS = {" ": "·", "\n": "↵"}

_MARKS = {" ": " ", "\n": "\n", "\t": "→", "\r": "CR"}
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"})
_maybe_unseen = re.compile(r"[^\w!-~]").finditer


def visible(text: str) -> MarkedText:
    marked: list[str] = []
    position = 0
    for match in _maybe_unseen(text):
        character, index = match[0], match.start()
        shapes_neighbours = character in JOINERS and position < index < len(text) - 1
        if category(character) in _UNSEEN_CATEGORIES and not shapes_neighbours:
            marked += _with_base(text[position:index]), _mark(character)
            position = index + 1
    if position < len(text):
        marked.append(_with_base(text[position:]))
    return tuple(marked) or ("", "empty")


@lru_cache(maxsize=1 << 14)
def visible_token(token: bytes) -> MarkedText:
    return visible(as_text(token))


def label(token: bytes) -> str:
    """A token on one line of plain text, safe for a terminal.

    >>> label(b" cat\\n"), label("猫".encode()[:2])
    ('·cat↵', '<E7><8C>')
    """
    return plain(visible_token(token))


def plain(marked: MarkedText) -> str:
    return "".join(
        SYMBOLS.get(run, run if len(run) == 1 else f"<{run}>") if index % 2 else run
        for index, run in enumerate(marked)
    )


def _mark(character: str) -> str:
    code = ord(character)
    if 0xDC80 <= code <= 0xDCFF:
        return f"{code - 0xDC00:02X}"
    return _MARKS.get(character) or f"U+{code:04X}"


def _with_base(text: str) -> str:
    """A combining mark with no letter before it sits on a dotted circle, as in Unicode's charts."""
    return "◌" + text if text and category(text[0])[0] == "M" else text
