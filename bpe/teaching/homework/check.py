"""Finds where somebody's merges leave ours, and a setting that would explain it."""

from collections.abc import Iterable
from typing import NamedTuple, Unpack

from bpe.errors import BpeError
from bpe.teaching.homework.missing_lines import find_gap
from bpe.teaching.homework.other_settings import best_split_and_ties
from bpe.teaching.homework.replay import start_replay
from bpe.teaching.homework.submission import merges_in
from bpe.tokenizer import Tokenizer
from bpe.training.all_options import takes_options
from bpe.training.counting import Corpus
from bpe.training.held_corpus import HeldCorpus
from bpe.training.options import Keywords
from bpe.training.settings import settings_for
from bpe.work import finish


class Difference(NamedTuple):
    """The first merge that differs. Both counts are taken in the corpus as it stands by then."""

    number: int  # from 1
    ours: tuple[bytes, bytes] | None  # None when no pair is left
    our_count: int
    theirs: tuple[bytes, bytes]
    their_count: int


class Explanation(NamedTuple):
    split: str
    tie_break: str
    matched: int  # merges, from the first on


class Verdict(NamedTuple):
    total: int  # of their merges
    difference: Difference | None  # None when they all agree
    explanation: Explanation | None  # the other setting that agrees furthest, if further than ours


@takes_options
def check_merges(
    text: Corpus,
    theirs: Tokenizer | Iterable[tuple[int | str | bytes, int | str | bytes]],
    **options: Unpack[Keywords],
) -> Verdict:
    """Compare a tokenizer's merges, or pairs of ids, bytes or text, with those of `text`.

    >>> theirs = [(b"a", b"a"), (b"a", b"b")]
    >>> check_merges("aaabdaaabac", theirs, split="none").explanation
    Explanation(split='none', tie_break='lowest-ids', matched=2)
    """
    settings, merges = settings_for(text, None, 0, options), merges_in(theirs)
    corpus, total = HeldCorpus(text), len(merges.merges)
    replay = finish(start_replay(corpus, merges, settings))
    if not (mismatch := finish(replay.first_mismatch())):
        return Verdict(total, None, None)
    number, ours, our_count, (left, right), their_count, _ = mismatch
    if int in (type(left), type(right)) and (gap := finish(find_gap(replay, mismatch, None))):
        left, right = gap.pairs[number - 1]
    if isinstance(left, int) or isinstance(right, int):
        raise BpeError(
            f"Merge {number:,} uses the id {left if isinstance(left, int) else right!r}, which no "
            "earlier merge makes. The first merge makes the id after the alphabet's last, unless "
            "it names its id."
        )
    other = finish(best_split_and_ties(corpus, replay, mismatch))
    return Verdict(
        total,
        Difference(number, ours, our_count, (left, right), their_count),
        Explanation(*other[:3]) if other else None,
    )
