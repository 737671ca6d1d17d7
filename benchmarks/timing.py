"""Times several contestants in turn, so that a change in the machine's load falls on all."""

import gc
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Generic, NamedTuple, TypeVar

Result = TypeVar("Result")


class Timed(NamedTuple, Generic[Result]):
    seconds: float  # the median
    result: Result


def race(*entrants: Callable[[], Callable[[], Result]], rounds: int) -> list[Timed[Result]]:
    """An entrant makes a fresh start, off the clock, and returns the work to be timed."""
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
        raise RuntimeError(f"The results differ, so their times mean nothing: {what}.")
