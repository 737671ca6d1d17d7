"""Safe boundaries of the named splits: places where a text can be cut without changing a chunk.

"to be" can be cut before its space. "to  be" cannot be cut between its spaces, since what follows
a run of spaces decides how the run splits.
"""

import re
from collections.abc import Iterator

from bpe.splitting import unicode

BLOCK_LENGTH = 1 << 14

_SPACE = unicode.class_body(unicode.WHITESPACE)

# Before a space, and after a lone line end. o200k joins a slash to a line end.
_IN_EVERY_SPLIT = re.compile(f"(?<=[^{_SPACE}])(?= )|(?<=[^{_SPACE}]\n)(?=[^{_SPACE}/])")

# On which side of a longer run of line ends there is one depends on the split.
_BEFORE_LINE_ENDS = re.compile(f"(?<=[^{_SPACE}])(?=[\r\n])")
_AFTER_LINE_ENDS = re.compile(f"(?<=[\r\n])(?=[^{_SPACE}/])")
_BESIDE_LINE_ENDS = {
    **dict.fromkeys(("gpt2", "gpt2-marks", "whitespace"), _BEFORE_LINE_ENDS),
    **dict.fromkeys(("gpt4", "gpt4-marks", "cl100k", "o200k"), _AFTER_LINE_ENDS),
    **dict.fromkeys(("nanochat", "qwen", "tekken"), _AFTER_LINE_ENDS),
}
_CUT_AFTER_LETTERS_AND_DIGITS = _BESIDE_LINE_ENDS.keys() - {"whitespace"}


def is_safe(text: str, at: int, split: str) -> bool:
    """Whether the named split has a safe boundary at `at`, which lies inside `text`."""
    beside_line_ends = _BESIDE_LINE_ENDS.get(split, _IN_EVERY_SPLIT)
    if _IN_EVERY_SPLIT.match(text, at) or beside_line_ends.match(text, at):
        return True
    if split not in _CUT_AFTER_LETTERS_AND_DIGITS:
        return False
    before, after = unicode.category(text[at - 1])[0], unicode.category(text[at])[0]
    if before == "L":
        return after not in "LM" and text[at] != "'"  # o200k keeps "it's" whole
    return before == "N" and after != "N"


def blocks(text: str, length: int = BLOCK_LENGTH) -> Iterator[str]:
    """`text` in blocks of about `length` characters, each of which splits as it does in place."""
    start = 0
    while cut := _IN_EVERY_SPLIT.search(text, start + length):
        yield text[start : cut.start()]
        start = cut.start()
    yield text[start:]
