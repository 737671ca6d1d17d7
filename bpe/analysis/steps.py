"""A training run that can be looked at afterwards, at any step."""

from collections.abc import Mapping
from itertools import accumulate, islice
from typing import NamedTuple

from bpe.analysis.corpus import HeldCorpus
from bpe.analysis.passages import Passage, PassageReader
from bpe.errors import BpeError, quoted
from bpe.models.bpe.trainer import EDGE, Candidate, swallowed_by
from bpe.tokenizer.definition import SpecialTokens
from bpe.training.counting import Corpus
from bpe.training.run import Run
from bpe.training.settings import Settings, merges_wanted, settings_for
from bpe.work import Progress, Work, finish

_LEADERS = 8


class PairCount(NamedTuple):
    pair: tuple[int, int]
    frequency: int


class TrainingStep(NamedTuple):
    merges: int  # done so far
    leaders: list[PairCount]  # the first is merged next, if a merge follows
    tied: int  # how many of the leaders share the highest count
    more_tied: bool  # whether pairs beyond the leaders share it too
    new_id: int | None  # that the next merge makes; None at the end
    corpus_tokens: int
    passages: list[Passage]
    is_whole_corpus: bool


class History:
    """Get one from `history`."""

    def __init__(
        self, run: Run, leaders: list[list[Candidate]], lengths: list[int], reader: PassageReader
    ) -> None:
        self.tokenizer = run.tokenizer()
        self._ids = run.ids
        self._leaders = leaders
        self._lengths = lengths
        self._reader = reader

    def __len__(self) -> int:
        """The number of merges."""
        return len(self._leaders) - 1

    def step(self, merges: int) -> TrainingStep:
        """How things stood after `merges` merges."""
        if not isinstance(merges, int) or not 0 <= merges <= len(self):
            raise BpeError(f"There is no step {quoted(merges)}. Choose from 0 to {len(self):,}.")
        leaders, ids = self._leaders[merges], self._ids
        tied = sum(pair.frequency == leaders[0].frequency for pair in leaders)
        passages, is_whole = self._reader.around(merges, leaders[0].place if leaders else 1)
        return TrainingStep(
            merges,
            [PairCount((ids[a], ids[b]), count) for a, b, count, _ in leaders[:_LEADERS]],
            min(tied, _LEADERS),
            tied > _LEADERS,
            ids[256 + merges] if merges < len(self) else None,
            self._lengths[merges],
            passages,
            is_whole,
        )


def history(
    text: Corpus,
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    split: str | None = None,
    pattern: str | None = None,
    special_tokens: SpecialTokens | None = None,
    tie_break: str = "first",
    min_count: int = 1,
) -> History:
    """Train as `bpe.train` does, and keep what is needed to look at any step.

    >>> history("aaabdaaabac", merges=3, split="none").step(1).leaders[:2]
    [PairCount(pair=(256, 97), frequency=2), PairCount(pair=(97, 98), frequency=2)]
    """
    wanted = merges_wanted(vocab_size, merges)
    settings = settings_for(text, wanted, split, pattern, special_tokens, tie_break, min_count)
    return finish(record(HeldCorpus(text), settings))


def record(corpus: HeldCorpus, settings: Settings) -> Work[History]:
    chunks = yield from corpus.count(settings.splitter, settings.special_texts)
    run = Run(chunks, settings)
    leaders = []
    for step in run.steps(all_pairs=True):
        if step:
            leaders.append(run.trainer.leaders(_LEADERS + 1))
        yield Progress("Recording the merges", len(leaders) / max(settings.merges, 1))
    leaders.append(run.trainer.leaders(_LEADERS + 1))
    lengths = yield from _corpus_lengths(run, chunks)
    reader = PassageReader(corpus, chunks, run)
    yield from reader.read_opening()
    return History(run, leaders, lengths, reader)


def _corpus_lengths(run: Run, chunks: Mapping[bytes, int]) -> Work[list[int]]:
    """The corpus's length in tokens after each number of merges."""
    changes = [sum(len(chunk) * weight for chunk, weight in chunks.items()), *[0] * len(run.chosen)]
    cells = zip(run.trainer.cells, run.trainer.weights, strict=True)
    while batch := list(islice(cells, 1 << 15)):
        for cell, weight in batch:
            if cell < EDGE:
                changes[swallowed_by(0) - cell + 1] -= weight
        yield Progress("Recording the merges", 1.0)
    return list(accumulate(changes))
