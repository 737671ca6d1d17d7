"""What stands around each pair: its number, its new id and its result."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bpe.inputs.pasted.literals import STRING, string_value
from bpe.teaching.homework.lists.pairs import ARROW, QUOTED, Pair
from bpe.teaching.homework.lists.shapes import NEAR, Lines, shape_of
from bpe.teaching.homework.lists.written import WrittenMerge

_GIVES_ID = rf"(?:{ARROW}|(?i:\b(?:into|to|as|token|id|idx|index|rank)\b ?[:=]?)) *+"
_RESULT_AFTER = rf"^[\s)\]]*+(?:{ARROW}|into\b|=) *+(?!b?['\"‘“\d(])(?P<bare>\S++)|{QUOTED}"
_RESULT_BEFORE = rf"(?P<bare>{QUOTED}|(?<!\S)[^\s\d]++) = $"


class WrittenPair(NamedTuple):
    """A pair, with its share of the line."""

    pair: Pair
    line: int
    before: str
    after: str

    def written(self, text: str) -> WrittenMerge:
        pair, before, after = self.pair, self.before[-NEAR:], self.after[:NEAR]
        step = _number(r"(?<!\d)", re.sub(r"(?:/| of )\d++", "", before), r"\D*+$")
        rest = re.sub(QUOTED, "", after)
        beside = _number(r"^[\s)\],;:=|]*+", rest)
        result: str | bytes | None = None
        if found := re.search(_RESULT_AFTER, after) or re.search(_RESULT_BEFORE, before):
            spelled = found["bare"] or found[0]
            result = string_value(spelled) if re.fullmatch(STRING, spelled) else spelled
        return WrittenMerge(
            pair.left,
            pair.right,
            self.line,
            (self.before + text[pair.start : pair.end] + self.after).strip(),
            step=step,
            made=_number(_GIVES_ID, rest),
            beside=step if beside is None and not any(map(str.isalpha, before)) else beside,
            result=result,
        )


def cut_records(lines: Lines, pairs: Sequence[Pair]) -> Iterator[WrittenPair]:
    text, start = lines.text, 0
    label = shape_of(text[lines.start(pairs[0].start) : pairs[0].start])
    for pair, stop in zip(pairs, [*(pair.start for pair in pairs[1:]), len(text) + 1], strict=True):
        end = lines.end(pair.end)
        if stop < end:
            end = pair.end + _next_record(text[pair.end : stop], label)
        before = text[max(start, lines.start(pair.start)) : pair.start]
        yield WrittenPair(pair, lines.number(pair.start), before, text[pair.end : end])
        start = end


def _next_record(gap: str, label: str) -> int:
    """Between two pairs on a line: at words like those of the first merge, or after a comma."""
    spaces = (space.end() for space in re.finditer(" ", gap[:NEAR]))
    labelled = next((at for at in spaces if label and shape_of(gap[at:]) == label), 0)
    return labelled or max(map(gap.rfind, ",;")) + 1 or len(gap.rstrip("(["))


def _number(before: str, text: str, after: str = r"(?!\w)") -> int | None:
    found = re.search(rf"{before}(\d{{1,10}}+){after}", text)
    return int(found[1]) if found else None
