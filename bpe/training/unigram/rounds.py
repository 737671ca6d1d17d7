"""What the ways of pruning share."""

from collections.abc import Generator, Iterable, Mapping
from itertools import islice, takewhile
from operator import eq
from typing import Literal, NamedTuple, TypeVar

Item = TypeVar("Item")
Pausing = Generator[None, None, Item]
Scores = dict[str, float]
Reason = Literal["rare", "loss", "score"]

LONGEST_PIECE = 16
LONGEST_WORD = 64  # training takes a longer chunk in parts
_AT_ONCE = 1000


class Round(NamedTuple):
    """One round of pruning, as reported to `progress`."""

    number: int  # from 1
    loss: float  # of the corpus: minus the logarithm of the probability of its best cuts
    scores: Mapping[str, float]  # the logarithm of each piece's probability
    counts: Mapping[str, int]  # how often the best cuts use each piece
    losses: Mapping[str, float]  # how far the loss would rise without each; characters have none
    # "rare": EM expects it less than half a time, so it is in none of the three above.
    # "loss": its loss is among the lowest. "score": it fell in the last cut, which is by score.
    dropped: Mapping[str, Reason]


Pruning = Generator[Round | None, None, Scores]


def corpus_loss(scores: Scores, counts: Mapping[str, int]) -> float:
    return -sum(count * scores[piece] for piece, count in counts.items())


def shared_length(one: str, other: str) -> int:
    """Of the start that they have in common."""
    return len(one) if one == other else sum(takewhile(bool, map(eq, one, other)))


def batches(items: Iterable[Item]) -> Iterable[list[Item]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _AT_ONCE)), [])


def gathered(pairs: Iterable[tuple[str, Item]]) -> Pausing[dict[str, Item]]:
    """`dict(pairs)`, with pauses."""
    found: dict[str, Item] = {}
    for batch in batches(pairs):
        found.update(batch)
        yield
    return found
