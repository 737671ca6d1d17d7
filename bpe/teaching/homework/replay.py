"""Somebody's list, held against one training run. The run goes only as far as it is needed."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from bpe import limits
from bpe.models.bpe import BYTES
from bpe.teaching.homework.lists.lookup import ReadPair, Start, TokenLookup
from bpe.teaching.homework.lists.written import MergeList
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import Settings
from bpe.work import Progress, Work

BytePair = tuple[bytes, bytes]
MOST_MERGES = limits.VOCAB_SIZE - len(BYTES)


class Mismatch(NamedTuple):
    """The first merge that differs. Both counts are taken in the corpus as it stands by then."""

    number: int  # from 1
    ours: BytePair | None  # None when no pair is left
    our_count: int
    theirs: ReadPair
    their_count: int
    unmade: bytes | int | None  # a part of theirs that is no token by then


class Replay:
    def __init__(self, chunks: Mapping[bytes, int], theirs: MergeList, settings: Settings) -> None:
        self.theirs = theirs
        self.settings = settings
        self.wanted = settings.merge_trainer(chunks).total
        self._stage = f"Trying {settings.splitter.name or 'the pattern'} with {settings.tie_break}"
        self.ours: list[BytePair] = []
        self.counts: list[int] = []
        steps = (merge.step or 0 for merge in theirs.merges)
        # A log that goes from "merge 1" to "merge 500" says how far to look for its next line.
        self.longest_gap = 10 + max(0, max(steps) - len(theirs.merges))
        most = max(self.wanted, len(theirs.merges) + 2 * self.longest_gap)
        most = min(most, MOST_MERGES)
        self._trainer = replace(settings, merges=most, min_count=1).merge_trainer(chunks)
        self._steps = self._trainer.train()
        first_tokens = dict(self._trainer.tokens)
        self._start = Start(settings.symbols, first_tokens, max(first_tokens, default=-1) + 1)

    def lookup(self) -> TokenLookup:
        return TokenLookup(self.theirs.merges, self._start)

    def has_merge(self, index: int) -> Work[bool]:
        """Trains until just before that merge is made."""
        while len(self.ours) <= index:
            step = next(self._steps, False)
            if step is False:
                return False
            if isinstance(step, tuple):
                left, right = step.pair
                self.ours.append((self._trainer.tokens[left], self._trainer.tokens[right]))
                self.counts.append(step.frequency)
            yield Progress(self._stage, len(self.ours) / (index + 1))
        return True

    def first_mismatch(self) -> Work[Mismatch | None]:
        """Ask this first, since it counts pairs where the run stands."""
        lookup = self.lookup()
        for index in range(len(lookup.merges)):
            is_left = yield from self.has_merge(index)
            left, right = theirs = lookup.peek()
            if is_left and theirs == self.ours[index]:
                lookup.take()
                continue
            made = {*self._start.tokens.values(), *map(self._joined, self.ours[:index])}
            unmade = next((part for part in theirs if part not in made), None)
            count = 0
            if isinstance(left, bytes) and isinstance(right, bytes):
                count = self._trainer.count_of(left, right)
            ours, our_count = (self.ours[index], self.counts[index]) if is_left else (None, 0)
            return Mismatch(index + 1, ours, our_count, theirs, count, unmade)
        return None

    def merges_there_are(self, most: int) -> Work[int]:
        """Up to `most`: fewer if the pairs run out, or fall under the least count."""
        for index in range(most):
            is_left = yield from self.has_merge(index)
            if not is_left or self.counts[index] < self.settings.min_count:
                return index
        return most

    def release(self) -> Work[None]:
        """Ends the run, which takes long to free at once."""
        yield Progress(self._stage, 1.0)
        for _ in self._trainer.release():
            yield Progress(self._stage, 1.0)

    def _joined(self, pair: BytePair) -> bytes:
        return self._start.alphabet.join(*pair)


def start_replay(corpus: HeldCorpus, theirs: MergeList, settings: Settings) -> Work[Replay]:
    yield Progress("Splitting", 0.0)
    chunks = yield from corpus.count(settings)
    yield Progress("Splitting", 1.0)
    replay = Replay(chunks, theirs, settings)
    yield Progress("Splitting", 1.0)
    return replay
