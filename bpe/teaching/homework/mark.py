"""The verdict on a list: right, incomplete, or where it first differs and why."""

from dataclasses import replace
from typing import Literal, NamedTuple

from bpe.errors import BpeError
from bpe.teaching.homework.lists.lookup import ReadPair, Slip
from bpe.teaching.homework.lists.written import MergeList, SkippedLine, WrittenMerge
from bpe.teaching.homework.missing_lines import Gap, find_gap
from bpe.teaching.homework.other_settings import OtherSettings, best_convention, best_other_settings
from bpe.teaching.homework.replay import MOST_MERGES, Mismatch, Replay, start_replay
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import Settings
from bpe.work import Progress, Work

Outcome = Literal["right", "too-few", "too-many", "missing", "different", "misprinted"]
"""Only "right" is a pass."""


class Marking(NamedTuple):
    outcome: Outcome
    settings: Settings
    reading: list[tuple[WrittenMerge, ReadPair]]  # in the order in which they were checked
    skipped: tuple[SkippedLine, ...]
    wanted: int | None  # how many merges were asked for, if anything says so
    first_ids: tuple[int, int]  # that its first merge makes, and ours
    expected: int | None = None  # how many of those there are; None after a difference
    next_count: int | None = None  # of the first merge that a list with too few lacks
    mismatch: Mismatch | None = None
    gap: Gap | None = None
    slip: Slip | None = None
    other_settings: OtherSettings | None = None

    @property
    def total(self) -> int:
        return len(self.reading)


def mark(
    corpus: HeldCorpus, theirs: MergeList, settings: Settings, *, is_sized: bool = True
) -> Work[Marking]:
    """Unless `is_sized`, the size is not that of `settings` but the total that a log states."""
    if not corpus.length:
        raise BpeError("The corpus is empty. Give the text that these merges were learned from.")
    if not is_sized:
        settings = replace(settings, merges=min(theirs.total or 0, MOST_MERGES))
    replay = yield from start_replay(corpus, theirs, settings)
    wanted = replay.wanted if is_sized or theirs.total else None
    mismatch = yield from replay.first_mismatch()
    lookup = replay.lookup()
    reading = list(zip(lookup.merges, lookup.take_rest(), strict=True))
    marking = Marking("right", settings, reading, theirs.skipped, wanted, lookup.first_ids)
    yield Progress("Reading the list", 1.0)
    if (slip := lookup.first_slip()) and (not mismatch or slip.number < mismatch.number):
        return marking._replace(outcome="misprinted", slip=slip)
    if mismatch:
        return (yield from _explained(marking, corpus, replay, mismatch))
    expected = yield from replay.merges_there_are(marking.total if wanted is None else wanted)
    if marking.total < expected:
        marking = marking._replace(outcome="too-few", next_count=replay.counts[marking.total])
    elif marking.total > expected:
        marking = marking._replace(outcome="too-many")
    return marking._replace(expected=expected)


def _explained(
    marking: Marking, corpus: HeldCorpus, replay: Replay, mismatch: Mismatch
) -> Work[Marking]:
    """Other settings are the cause only if they explain more of the list than missing lines do."""
    gap = yield from find_gap(replay, mismatch, marking.wanted)
    other = None
    if not gap or len(gap.places) < marking.total:
        other = yield from best_other_settings(corpus, replay, mismatch)
    elif mismatch.unmade is None:
        other = yield from best_convention(corpus, replay)
    if not gap or (other and _explains_more(other, gap, marking.total)):
        return marking._replace(outcome="different", mismatch=mismatch, other_settings=other)
    return marking._replace(
        outcome="missing",
        reading=[
            (merge, pair) for (merge, _), pair in zip(marking.reading, gap.pairs, strict=True)
        ],
        mismatch=mismatch._replace(theirs=gap.pairs[mismatch.number - 1]),
        gap=gap,
    )


def _explains_more(other: OtherSettings, gap: Gap, total: int) -> bool:
    """Another course's list can look like ours with gaps: it lacks each merge that adds </w>."""
    return other.matched > len(gap.places) or (other.needs_convention and other.matched == total)
