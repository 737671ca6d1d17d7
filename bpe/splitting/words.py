"""Cuts text at places where every named pattern is sure to cut, far faster than the pattern can.

A space after anything but whitespace always starts a chunk, and what stands on one side of it
never changes how the other side splits. So `str.split` can find these "words", and the pattern
need only run once for each distinct one. That pays on a large corpus, where most words are repeats.
"""

import re
from collections.abc import Iterator

from bpe.splitting.unicode import WHITESPACE, class_body

# Surrogates that never occur in admitted text: see bpe.utf8.
_INNER_SPACE = "\ud800"
_NO_SPACE_BEFORE = "\ud801"

_SPACE = class_body(WHITESPACE)
_hide_inner_spaces = re.compile(f" (?<=[{_SPACE}] )").sub

# Text without spaces has a sure cut too: after a lone line end. o200k joins a slash to that.
_SURE_CUT = re.compile(f"(?<=[^{_SPACE}])(?= )|(?<=[^{_SPACE}]\n)(?=[^{_SPACE}/])")

# On which side of a longer run of line ends there is one depends on the split.
_LINE_ENDS_ARE_SPACES = ("gpt2", "gpt2-marks", "whitespace")
_BEFORE_LINE_ENDS = re.compile(f"(?<=[^{_SPACE}])(?=[\r\n])")
_AFTER_LINE_ENDS = re.compile(f"(?<=[\r\n])(?=[^{_SPACE}/])")

BLOCK_LENGTH = 1 << 14


def words(text: str) -> list[str]:
    """The words of `text`, in a spelling that `word_text` undoes."""
    found = _hide_inner_spaces(_INNER_SPACE, text).split(" ")
    found[0] = _NO_SPACE_BEFORE + found[0]
    return found


def word_text(word: str) -> str:
    if word.isascii():
        return " " + word
    word = word.replace(_INNER_SPACE, " ")
    return word[1:] if word[0] == _NO_SPACE_BEFORE else " " + word


def blocks(text: str, length: int = BLOCK_LENGTH) -> Iterator[str]:
    """`text` in parts of about `length` characters, each of which splits as it does in place."""
    start = 0
    while cut := _SURE_CUT.search(text, start + length):
        yield text[start : cut.start()]
        start = cut.start()
    yield text[start:]


def last_sure_cut(text: str, end: int, split: str | None) -> int:
    """A sure cut of the named split shortly before `end`, or 0 when there is none nearby."""
    beside_line_ends = _BEFORE_LINE_ENDS if split in _LINE_ENDS_ARE_SPACES else _AFTER_LINE_ENDS
    for pattern in (_SURE_CUT, beside_line_ends):
        if cuts := list(pattern.finditer(text, max(end - 4096, 0), max(end, 0))):
            return cuts[-1].start()
    return 0
