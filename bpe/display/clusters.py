"""Groups tokens into what a reader sees, and colours them."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypedDict
from unicodedata import bidirectional, category, combining

from bpe.display.labels import JOINERS, MarkedText
from bpe.utf8 import as_text, is_continuation

HUES = 8

_NEIGHBOURS = [(bytes([hue, hue]), bytes([hue, hue + HUES])) for hue in range(HUES)]
_VIRAMA = 9
_SKIN_TONES = ("\U0001f3fb", "\U0001f3ff")
_FLAG_LETTERS = ("\U0001f1e6", "\U0001f1ff")
_SHORTEST_BLOCK = 80
_LONGEST_BLOCK = 240


class CutCluster(TypedDict):
    """Tokens that cut a character or a syllable: drawn whole, with its tokens beneath."""

    whole: MarkedText
    tokens: list[MarkedText]


Cluster = MarkedText | CutCluster


def grouped(texts: Iterable[bytes]) -> list[list[bytes]]:
    """The texts of tokens, alone where they can stand alone, and together where they cannot."""
    characters: list[list[bytes]] = []  # runs of tokens that hold whole characters
    for text in texts:
        if characters and not text.isascii() and _continues(characters[-1][-1], text):
            characters[-1].append(text)
        else:
            characters.append([text])
    groups: list[list[bytes]] = []
    for run in characters:
        groups.append(run)
        # A loop, since one cut letter takes in all the Arabic letters that are joined to it.
        while len(groups) > 1 and not groups[-1][0].isascii() and _clings(*groups[-2:]):
            last = groups.pop()
            groups[-1] += last
    return groups


def colours(ids: Iterable[int]) -> bytes:
    """A hue that follows the id, plus HUES for its deeper shade if the neighbour has the same."""
    found = bytes([id % HUES for id in ids])
    for twice, deepened in _NEIGHBOURS:
        found = found.replace(twice, deepened)
    return found


def with_first_deeper(colours: bytes) -> bytes:
    """`colours` after a token that has the first of them: [1, 9, 1, 2] becomes [9, 1, 9, 2]."""
    shades = bytes([colours[0], colours[0] + HUES])
    rest = colours.lstrip(shades)
    count = len(colours) - len(rest)
    return (shades[::-1] * count)[:count] + rest


def block_starts(ids: Sequence[int], text_of: Callable[[int], bytes]) -> list[int]:
    """Where to cut a long text into blocks that are drawn apart: at line ends if there are any."""
    starts = [0]
    while len(ids) - starts[-1] > _LONGEST_BLOCK:
        starts.append(block_end(ids, starts[-1], text_of))
    return starts


def block_end(ids: Sequence[int], start: int, text_of: Callable[[int], bytes]) -> int:
    """More than the longest block must follow `start`."""
    places = range(start + _SHORTEST_BLOCK, start + _LONGEST_BLOCK)
    line_starts = (at for at in places if text_of(ids[at - 1]).endswith(b"\n"))
    word_starts = (
        at for at in reversed(places) if starts_word(text_of(ids[at - 1]), text_of(ids[at]))
    )
    character_starts = (
        at for at in reversed(places) if not _continues(text_of(ids[at - 1]), text_of(ids[at]))
    )
    return next(line_starts, 0) or next(word_starts, 0) or next(character_starts, places[-1])


def starts_word(before: bytes, text: bytes) -> bool:
    return text.startswith(b" ") or (before.endswith(b" ") and before != b" ")


def _continues(token: bytes, following: bytes) -> bool:
    return bool(following) and is_continuation(following[0]) and not token[-1:].isascii()


def _clings(group: list[bytes], run: list[bytes]) -> bool:
    """Whether drawing `run` apart from `group` would spoil a letter's shape."""
    return _clings_to(b"".join(group[-16:])[-64:], b"".join(run[:4])[:4], len(group) + len(run) > 2)


@lru_cache(maxsize=1 << 12)
def _clings_to(ending: bytes, start: bytes, has_cluster: bool) -> bool:
    before, first = as_text(ending), as_text(start)[0]
    last = before[-1:]
    if not last or last.isspace():
        return False
    if category(first)[0] == "M" or first in JOINERS or _SKIN_TONES[0] <= first <= _SKIN_TONES[1]:
        return True
    if last == "\u200d" or (combining(last) == _VIRAMA and first.isalpha()):
        return True
    if _FLAG_LETTERS[0] <= first <= _FLAG_LETTERS[1]:
        return sum(_FLAG_LETTERS[0] <= letter <= _FLAG_LETTERS[1] for letter in before) % 2 == 1
    # Arabic letters join across plain tokens, but not across the box of a cluster.
    joins = bidirectional(first) == "AL" and bidirectional(last) in ("AL", "NSM")
    return joins and first.isalpha() and has_cluster
