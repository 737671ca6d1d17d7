"""The tokens that SentencePiece's trainer may make, under the options of Llama 2."""

from functools import lru_cache

from bpe.splitting import unicode
from bpe.training.script_table import RUNS

_LONGEST = 16
_DIGITS = frozenset("0123456789０１２３４５６７８９")
_INHERITED, _COMMON = "Zinh", "Zyyy"


def allows(token: bytes) -> bool:
    """At most 16 characters of one script, and no digit. ▁ may lead, or be all of the token."""
    text = token.decode("utf-8", "surrogateescape")
    word = text.removeprefix("▁")
    if len(text) > _LONGEST or not _DIGITS.isdisjoint(word) or "\0" in word:
        return False
    if "▁" in word:
        return not word.strip("▁")
    return len(set(map(_script, word)) - {_INHERITED}) <= 1


@lru_cache(maxsize=1 << 14)
def _script(character: str) -> str:
    if unicode.category(character) in ("Cn", "Co", "Cs"):
        return _COMMON
    script = unicode.class_in(RUNS, 4, ord(character))
    return "Hani" if script in ("Hira", "Kana") or character == "ー" else script
