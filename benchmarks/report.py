"""Figures as rows of a Markdown table, each with its target and whether that is met."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: str
    against: str = ""
    theirs: str = ""
    ratio: str = ""
    target: str = ""


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def compared(
    work: str, ours: float, against: str, theirs: float, at_most: float | None = None
) -> Row:
    """Our time as a multiple of theirs."""
    ratio = ours / theirs
    target = verdict(f"at most {at_most:g}×", ratio <= at_most) if at_most else ""
    return Row(work, duration(ours), against, duration(theirs), f"{ratio:.2f}×", target)


def faster(work: str, ours: float, against: str, theirs: float, at_least: float) -> Row:
    """Their time as a multiple of ours."""
    ratio = theirs / ours
    target = verdict(f"{at_least:g}× faster", ratio >= at_least)
    return Row(work, duration(ours), against, duration(theirs), f"{ratio:.0f}× faster", target)


def within(work: str, seconds: float, limit: float) -> Row:
    target = verdict(f"at most {duration(limit)}", seconds <= limit)
    return Row(work, duration(seconds), target=target)


def table(rows: Iterable[Row]) -> Iterator[str]:
    """A line at a time, since a row can take a minute."""
    yield _line(Row._fields)
    yield _line(["---", "---:", "---", "---:", "---:", "---"])
    yield from map(_line, rows)


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
