"""Characters above U+FFFF, such as emoji, which `re` handles slowly.

It finds any other character in a bitmap, but tests the ranges above U+FFFF one by one. A class that
has them makes a pattern several times slower, on every character that the class rejects.
"""

import re

from bpe.memo import Memo
from bpe.splitting import unicode

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def has_astral(text: str) -> bool:
    # Each takes two units of UTF-16, and the codec is ten times faster than a search.
    return not text.isascii() and len(text.encode("utf-16", "surrogatepass")) > 2 * len(text) + 2


def with_stand_ins(text: str) -> str:
    """`text` with each astral character replaced by another of its general category."""
    return _ASTRAL.sub(lambda found: _stand_ins[found[0]], text) if has_astral(text) else text


def _stand_in(character: str) -> str:
    # From the category's last range below U+FFFF, far from any character that a pattern names.
    ranges = unicode.category_ranges(unicode.category(character))
    return chr(max(first for first, _ in ranges if first <= 0xFFFF))


_stand_ins = Memo(_stand_in)
