"""What a list of merges says, before its ids and spellings are looked up."""

from typing import NamedTuple

EXAMPLES = """Give one merge a line, such as "s t", "115 116" or (b's', b't')."""

WrittenToken = int | str | bytes
"""An id, a token as its course spells it, or a token's bytes."""


class WrittenMerge(NamedTuple):
    left: WrittenToken
    right: WrittenToken
    line: int = 0  # from 1; 0 if the merge came from a program
    source: str = ""  # all that was read as this merge
    step: int | None = None  # the 2 of "merge 2/3" or of "2. e st"
    made: int | None = None  # the 257 of "-> 257", which can only be an id or a rank
    beside: int | None = None  # the 257 of "101 256 257", which may also be a count
    result: str | bytes | None = None  # the est of "e st -> est"


class SkippedLine(NamedTuple):
    line: int
    text: str


class MergeList(NamedTuple):
    merges: list[WrittenMerge]
    skipped: tuple[SkippedLine, ...] = ()  # such as titles, summaries, comments and timings
    total: int | None = None  # the 3 of "merge 2/3"
