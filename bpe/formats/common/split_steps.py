"""Makes a splitter of the steps that a file lists."""

from collections.abc import Iterable
from itertools import islice

from bpe.errors import BpeError
from bpe.splitting import PreTokenizer, Splitter

MOST_STAGES = 16


def splitter_of(stages: Iterable[PreTokenizer]) -> Splitter:
    """`stages` should be lazy, so that those past the limit are never compiled."""
    taken = tuple(islice(stages, MOST_STAGES + 1))
    if len(taken) > MOST_STAGES:
        raise BpeError(f"The split has more steps than the limit of {MOST_STAGES}. Use fewer.")
    splitter = Splitter(taken)
    return Splitter.choose(splitter.name) if splitter.name else splitter
