"""The request of the Homework view."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from bpe.analysis.homework import BytePair, check
from bpe.analysis.submission import read_submission
from bpe.display import MarkedText, visible_token
from bpe.playground.form import Form, read_settings
from bpe.playground.session import OpenCorpus
from bpe.playground.wire import NamedBytes
from bpe.work import Work


class Difference(TypedDict):
    number: int
    ours: tuple[MarkedText, MarkedText] | None
    ourCount: int
    theirs: tuple[MarkedText, MarkedText]
    theirCount: int


class Explanation(TypedDict):
    split: str
    tieBreak: str
    matched: int


class Verdict(TypedDict):
    total: int
    wanted: int
    difference: Difference | None
    explanation: Explanation | None


def homework(
    corpus: OpenCorpus, form: Form, files: Sequence[NamedBytes], merges: int | None = None
) -> Work[Verdict]:
    """`merges` is the place of the merge slider, which stops the training there."""
    theirs = read_submission([(file["name"], file["data"]) for file in files])
    settings = read_settings(form)
    if merges is not None:
        settings = replace(settings, merges=merges)
    verdict = yield from check(corpus.held, theirs, settings)
    reply = Verdict(
        total=verdict.total,
        wanted=settings.merges_after(len(settings.symbols.inventory({}))),
        difference=None,
        explanation=None,
    )
    if difference := verdict.difference:
        reply["difference"] = {
            "number": difference.number,
            "ours": _visible(difference.ours) if difference.ours else None,
            "ourCount": difference.our_count,
            "theirs": _visible(difference.theirs),
            "theirCount": difference.their_count,
        }
    if found := verdict.explanation:
        reply["explanation"] = {
            "split": found.split,
            "tieBreak": found.tie_break,
            "matched": found.matched,
        }
    return reply


def _visible(pair: BytePair) -> tuple[MarkedText, MarkedText]:
    return visible_token(pair[0]), visible_token(pair[1])
