"""Extended grapheme clusters (Unicode's annex 29), which the standard `re` cannot find.

Text is first rewritten as one letter a character, so "é!" with a combining accent is "oxo".

| letter | class |
|---|---|
| r, n, c | carriage return, line feed, any other control |
| p | a prefix, such as the Arabic number sign |
| x, l, z, e, s | marks: most of them, a virama, the joiner, the non-joiner, a spacing mark |
| L, V, T | the three kinds of Hangul letter |
| H, K | a Hangul syllable that ends in a vowel, or in a consonant |
| C, P, R | an Indic consonant, a pictograph, half a flag |
| o | any other |
"""

import re
from collections.abc import Iterator

from bpe.memo import LazyTable
from bpe.splitting.grapheme_table import RUNS
from bpe.splitting.unicode import class_in
from bpe.utf8 import Span

_BASE = "L*(?:V+|HV*|K)T*|L+|T+|RR|P(?:[exlz]*zP)*|C(?:[xz]*l[xlz]*C)+|[^crn]"
_CLUSTER = re.compile(f"rn|(?=[pLVTHKR]|.[exlzs])p*(?:{_BASE})[exlzs]*")


def _class_of(code: int) -> str:
    letter = class_in(RUNS, 1, code)
    return "K" if letter == "H" and (code - 0xAC00) % 28 else letter


_CLASSES = LazyTable(_class_of)


def long_clusters(text: str) -> Iterator[Span]:
    """The clusters of two or more code points."""
    if "\r\n" not in text and {_CLASSES[ord(letter)] for letter in set(text)} <= {*"rncCPo"}:
        return iter(())  # as in most Latin text, and this is ten times quicker to see
    spans = (found.span() for found in _CLUSTER.finditer(text.translate(_CLASSES)))
    return ((start, end) for start, end in spans if end - start > 1)
