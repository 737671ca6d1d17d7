"""Finds where somebody's merges leave ours, and a setting that would explain it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Unpack

from bpe.analysis.corpus import HeldCorpus
from bpe.errors import BpeError
from bpe.inputs.pasted.merge_list import read_pairs
from bpe.inputs.pasted.merge_spellings import Part
from bpe.splitting import Splitter, named
from bpe.tokenizer import Tokenizer
from bpe.training.counting import Corpus
from bpe.training.options import Options, takes_options
from bpe.training.run import Run
from bpe.training.settings import Settings, settings_for
from bpe.work import Progress, Work, finish

BytePair = tuple[bytes, bytes]
Merges = Tokenizer | Iterable[tuple[Part, Part]]


class Difference(NamedTuple):
    """The first merge that differs. Both counts are taken in the corpus as it stands by then."""

    number: int  # from 1
    ours: BytePair | None  # None when no pair is left
    our_count: int
    theirs: BytePair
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
def check_merges(text: Corpus, theirs: Merges, **options: Unpack[Options]) -> Verdict:
    """Compare a tokenizer's merges, or pairs of ids, bytes or text, with those of `text`.

    >>> theirs = [(b"a", b"a"), (b"a", b"b")]
    >>> check_merges("aaabdaaabac", theirs, split="none").explanation
    Explanation(split='none', tie_break='lowest-ids', matched=2)
    """
    settings = settings_for(text, None, 0, options)
    return finish(check(HeldCorpus(text), theirs, settings))


def check(corpus: HeldCorpus, theirs: Merges, settings: Settings) -> Work[Verdict]:
    pairs = _byte_pairs(theirs)
    settings = replace(settings, merges=len(pairs), min_count=1)
    difference = yield from _first_difference(corpus, pairs, settings)
    if not difference:
        return Verdict(len(pairs), None, None)
    best = Explanation("", "", difference.number - 1)
    splitters = [settings.splitter, *map(Splitter.choose, named.NAMES)]
    for splitter in dict.fromkeys(splitters):
        for tie_break in dict.fromkeys(
            [settings.tie_break, "first", "lowest-ids", "greatest-bytes"]
        ):
            other = replace(settings, splitter=splitter, tie_break=tie_break)
            found: Difference | None = difference
            if other != settings:
                found = yield from _first_difference(corpus, pairs, other)
            matched = found.number - 1 if found else len(pairs)
            if matched > best.matched:
                best = Explanation(splitter.name or "custom", tie_break, matched)
            if not found:
                return Verdict(len(pairs), difference, best)
            if found.their_count != found.our_count:
                break  # their pair is not the most frequent, so no tie rule picks it
    return Verdict(len(pairs), difference, best if best.split else None)


def _byte_pairs(theirs: Merges) -> list[BytePair]:
    if isinstance(theirs, Tokenizer):
        pairs = [(theirs.tokens[left], theirs.tokens[right]) for left, right in theirs.merges]
    else:
        pairs = read_pairs(theirs)
    if not pairs:
        raise BpeError("There are no merges to check. Give a trained tokenizer, or its merges.")
    return pairs


def _first_difference(
    corpus: HeldCorpus, pairs: Sequence[BytePair], settings: Settings
) -> Work[Difference | None]:
    chunks = yield from corpus.count(settings)
    run = Run(chunks, settings)
    stage = f"Trying {settings.splitter.name or 'the pattern'} with {settings.tie_break}"
    matched, ours, our_count = 0, None, 0
    for step in run.steps():
        if step:
            pair = (run.tokens[step.pair[0]], run.tokens[step.pair[1]])
            if pair != pairs[matched]:
                ours, our_count = pair, step.frequency
                break
            matched += 1
        yield Progress(stage, matched / len(pairs))
    if matched == len(pairs):
        return None
    their_count = run.count_of(*pairs[matched])
    return Difference(matched + 1, ours, our_count, pairs[matched], their_count)
