"""Times several contestants in turn, so that a change in the machine's load falls on all."""

import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

Result = TypeVar("Result")

Entrant = Callable[[], Callable[[], Result]]
"""Makes a fresh start, off the clock, and returns the work to be timed."""


class Timed(NamedTuple, Generic[Result]):
    seconds: float  # the median
    result: Result


class Disagreement(Exception):
    """Results differ where they must be equal, so their times mean nothing."""


def race(*entrants: Entrant[Result], rounds: int) -> list[Timed[Result]]:
    times: list[list[float]] = [[] for _ in entrants]
    results: dict[int, Result] = {}
    for _ in range(rounds):
        for lane, entrant in enumerate(entrants):
            work = entrant()
            results.pop(lane, None)  # or this round would pay for freeing it
            gc.collect()
            start = perf_counter()
            results[lane] = work()
            times[lane].append(perf_counter() - start)
    return [Timed(median(seconds), results[lane]) for lane, seconds in enumerate(times)]


def check_equal(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Disagreement(f"The results differ: {what}.")
