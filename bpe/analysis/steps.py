"""A training run that can be looked at afterwards, at any step."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Any, Generic, NamedTuple, TypeVar, Unpack

from bpe.analysis.passages import Passage, PassageReader
from bpe.errors import BpeError, quoted
from bpe.tokenizer import Tokenizer
from bpe.training.all_options import takes_options
from bpe.training.counting import Corpus
from bpe.training.held_corpus import HeldCorpus
from bpe.training.merging.pairs import Candidate
from bpe.training.merging.trainer import MergeTrainer
from bpe.training.options import Keywords
from bpe.training.settings import Settings, settings_for
from bpe.work import Progress, Work, finish

AnyStep = TypeVar("AnyStep")

_LEADERS = 8


class PairCount(NamedTuple):
    pair: tuple[int, int]
    frequency: int


class Score(NamedTuple):
    """WordPiece's score of a pair: its frequency over the product of its parts' frequencies."""

    value: Fraction
    frequency: int
    left_frequency: int
    right_frequency: int


class TrainingStep(NamedTuple):
    merges: int  # done so far
    leaders: list[PairCount]  # the first is merged next, if a merge follows
    tied: int  # how many of the leaders share the highest count, or WordPiece's highest score
    more_tied: bool  # whether pairs beyond the leaders share it too
    new_id: int | None  # that the next merge makes; None at the end
    corpus_tokens: int
    passages: list[Passage]
    is_whole_corpus: bool


class Rounds(Generic[AnyStep]):
    """The history of a trainer that does not merge: the steps that it reported."""

    def __init__(self, tokenizer: Tokenizer, steps: Sequence[AnyStep]) -> None:
        self.tokenizer = tokenizer
        self._steps = steps

    def __len__(self) -> int:
        return len(self._steps)

    def step(self, done: int) -> AnyStep:
        """The step that follows the first `done`."""
        return self._steps[_checked_step(done, len(self) - 1)]


@dataclass(eq=False, repr=False)
class History:
    """Shows the corpus and the leading pairs at each merge. Get one from `history`."""

    tokenizer: Tokenizer
    new_ids: list[int]
    _leaders: list[list[Candidate]]
    _lengths: list[int]
    _reader: PassageReader

    def __len__(self) -> int:
        """The number of merges."""
        return len(self.new_ids)

    def step(self, merges: int) -> TrainingStep:
        """How things stood after `merges` merges."""
        leaders = self._leaders_after(merges)
        tied = sum(_worth(pair) == _worth(leaders[0]) for pair in leaders)
        passages, is_whole = self._reader.around(merges, _place(leaders))
        return TrainingStep(
            merges,
            [PairCount((pair.left, pair.right), pair.frequency) for pair in leaders[:_LEADERS]],
            min(tied, _LEADERS),
            tied > _LEADERS,
            self.new_ids[merges] if merges < len(self) else None,
            self._lengths[merges],
            passages,
            is_whole,
        )

    def scores(self, merges: int) -> list[Score]:
        """For WordPiece, the score of each of the step's leaders. For BPE, nothing."""
        return [
            Score(_worth(pair), pair.frequency, *pair.part_frequencies)
            for pair in self._leaders_after(merges)[:_LEADERS]
            if pair.part_frequencies
        ]

    def word_table(self, merges: int) -> tuple[list[Passage], bool]:
        """The distinct chunks with their counts, as the books print them, and whether that is all.

        Of a long table, this is the page on which the next merge first occurs.
        """
        return self._reader.word_table(merges, _place(self._leaders_after(merges)))

    def _leaders_after(self, merges: int) -> list[Candidate]:
        return self._leaders[_checked_step(merges, len(self))]


@takes_options
def history(
    text: Corpus,
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    **options: Unpack[Keywords],
) -> History | Rounds[Any]:
    """Train as `bpe.train` does, and keep what is needed to look at any step.

    >>> history("aaabdaaabac", merges=3, split="none").step(1).leaders[:2]
    [PairCount(pair=(256, 97), frequency=2), PairCount(pair=(97, 98), frequency=2)]
    """
    settings = settings_for(text, vocab_size, merges, options)
    corpus = HeldCorpus(text)
    if issubclass(settings.trainer_class, MergeTrainer):
        return finish(record(corpus, settings))
    trainer = settings.trainer(finish(corpus.count(settings)))
    steps = [step for step in trainer.train() if step is not None]
    return Rounds(trainer.tokenizer(), steps)


def record(corpus: HeldCorpus, settings: Settings) -> Work[History]:
    trainer = settings.merge_trainer((yield from corpus.count(settings)))
    leaders = []
    for step in trainer.train(all_pairs=True):
        if step:
            leaders.append(trainer.leaders(_LEADERS + 1))
        yield Progress("Recording the merges", len(leaders) / max(trainer.total, 1))
    leaders.append(trainer.leaders(_LEADERS + 1))
    past = trainer.history()
    lengths = yield from past.sizes()
    reader = PassageReader(corpus, past, settings)
    yield from reader.read_opening()
    new_ids = [merge.id for merge in trainer.merges]
    return History(trainer.tokenizer(), new_ids, leaders, lengths, reader)


def _checked_step(number: int, last: int) -> int:
    if not isinstance(number, int) or not 0 <= number <= last:
        raise BpeError(f"There is no step {quoted(number)}. Choose from 0 to {last:,}.")
    return number


def _worth(pair: Candidate) -> Fraction:
    return Fraction(pair.frequency, prod(pair.part_frequencies or ()))


def _place(leaders: list[Candidate]) -> int:
    return leaders[0].place if leaders else 1
