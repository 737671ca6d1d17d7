"""Whether a list is ours with lines left out."""

from typing import NamedTuple

from bpe.teaching.homework.lists.lookup import ReadPair
from bpe.teaching.homework.replay import Mismatch, Replay
from bpe.work import Work

_ENOUGH_AGREEING = 3


class Gap(NamedTuple):
    size: int  # how many merges are missing at the first difference
    places: list[int]  # of each of their merges among ours, as far as they are found there
    pairs: list[ReadPair]  # all their merges, as they read once the missing lines are supplied


def find_gap(replay: Replay, mismatch: Mismatch, wanted: int | None) -> Work[Gap | None]:
    index, total = mismatch.number - 1, len(replay.theirs.merges)
    if mismatch.ours is None or mismatch.ours in replay.lookup().take_rest()[index:]:
        return None  # the merge is there, but late
    places = yield from _places_among_ours(replay)
    if len(places) == index:
        return None
    size, agreeing = places[index] - index, len(places) - index
    step = replay.lookup().merges[index].step
    is_certain = mismatch.unmade is not None or (step == places[index] + 1 and size > 1)
    # Any wrong merge is likely to be some later one of ours, so each missing line needs evidence.
    is_likely = places[-1] + 1 - len(places) <= agreeing and (
        agreeing >= _ENOUGH_AGREEING
        or (len(places) == total and (agreeing > 1 or wanted is None or total < wanted))
    )
    return Gap(size, places, _read_with_gaps(replay, places)) if is_certain or is_likely else None


def _places_among_ours(replay: Replay) -> Work[list[int]]:
    lookup, places, place = replay.lookup(), list[int](), 0
    for _ in lookup.merges:
        for _ in range(replay.longest_gap + 1):
            if not (yield from replay.has_merge(place)):
                return places
            ours, place = replay.ours[place], place + 1
            if lookup.peek() == ours:
                lookup.take()
                places.append(place - 1)
                break
            lookup.supply(ours)
        else:
            break
    return places


def _read_with_gaps(replay: Replay, places: list[int]) -> list[ReadPair]:
    lookup = replay.lookup()
    for before, place in zip([-1, *places], places, strict=False):
        for missing in replay.ours[before + 1 : place]:
            lookup.supply(missing)
        lookup.take()
    return lookup.take_rest()
