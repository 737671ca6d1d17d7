"""The request of the Homework view."""

from collections.abc import Sequence
from typing import TypedDict

from bpe.display import MarkedText, visible_token
from bpe.playground.form import Form, read_settings
from bpe.playground.held import OpenCorpus
from bpe.playground.wire import NamedBytes
from bpe.teaching.homework import Marking, Outcome, advice, headline, mark
from bpe.teaching.homework.lists.lookup import ReadPair
from bpe.teaching.homework.submission import read_submission
from bpe.training.conventions import CONVENTIONS
from bpe.work import Work

_MOST_ROWS = 100
_LONGEST_TEXT = 120

ShownPair = tuple[MarkedText | int, MarkedText | int]
"""A number is an id that no merge has made."""


class ShownDifference(TypedDict):
    ours: ShownPair | None
    ourCount: int
    theirs: ShownPair
    theirCount: int


class ShownSettings(TypedDict):
    split: str
    tieBreak: str
    matched: int
    convention: str | None
    conventionTitle: str | None
    needsConvention: bool


class ReadRow(TypedDict):
    line: int  # 0 for a merge of a tokenizer file
    written: str
    number: int | None  # of the merge; None for a line that was skipped
    pair: ShownPair | None
    differs: bool


class ShownVerdict(TypedDict):
    outcome: Outcome
    headline: str
    advice: str | None
    total: int
    skipped: int
    difference: ShownDifference | None
    explanation: ShownSettings | None
    reading: list[ReadRow]  # of a long list, the merges around the difference


def homework(
    corpus: OpenCorpus, form: Form, files: Sequence[NamedBytes], merges: int | None = None
) -> Work[ShownVerdict]:
    theirs = read_submission([(file["name"], file["data"]) for file in files])
    marking = yield from mark(corpus.held, theirs, read_settings(form, merges))
    return {
        "outcome": marking.outcome,
        "headline": headline(marking),
        "advice": advice(marking),
        "total": marking.total,
        "skipped": len(marking.skipped),
        "difference": _difference(marking),
        "explanation": _explanation(marking),
        "reading": _reading(marking),
    }


def _difference(marking: Marking) -> ShownDifference | None:
    if not (mismatch := marking.mismatch):
        return None
    return {
        "ours": _shown(mismatch.ours) if mismatch.ours else None,
        "ourCount": mismatch.our_count,
        "theirs": _shown(mismatch.theirs),
        "theirCount": mismatch.their_count,
    }


def _explanation(marking: Marking) -> ShownSettings | None:
    if not (other := marking.other_settings):
        return None
    return {
        "split": other.split,
        "tieBreak": other.tie_break,
        "matched": other.matched,
        "convention": other.convention,
        "conventionTitle": CONVENTIONS[other.convention].title if other.convention else None,
        "needsConvention": other.needs_convention,
    }


def _reading(marking: Marking) -> list[ReadRow]:
    differing = fault.number if (fault := marking.mismatch or marking.slip) else 0
    first = max(min(differing - _MOST_ROWS // 2, marking.total - _MOST_ROWS), 0)
    rows = [
        ReadRow(
            line=merge.line,
            written=_short(merge.source),
            number=number,
            pair=_shown(pair),
            differs=number == differing,
        )
        for number, (merge, pair) in enumerate(marking.reading[first:][:_MOST_ROWS], first + 1)
    ]
    skipped = [
        ReadRow(line=line, written=_short(text), number=None, pair=None, differs=False)
        for line, text in marking.skipped[:_MOST_ROWS]
    ]
    return sorted([*skipped, *rows], key=lambda row: row["line"])


def _shown(pair: ReadPair) -> ShownPair:
    left, right = (part if isinstance(part, int) else visible_token(part) for part in pair)
    return left, right


def _short(text: str) -> str:
    text = " ".join(text.split("\n"))
    return text[:_LONGEST_TEXT] + "…" * (len(text) > _LONGEST_TEXT)
