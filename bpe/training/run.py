"""One training run: from counts and settings, merge by merge, to a tokenizer."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bpe import limits
from bpe.models.bpe import BYTE_TOKENS, MergeListBpe
from bpe.models.bpe.trainer import Candidate, Trainer
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import Definition, Training
from bpe.training.settings import Settings


class Step(NamedTuple):
    """One merge, as reported to `progress`."""

    number: int  # from 1
    total: int  # of merges asked for
    pair: tuple[int, int]
    id: int
    token: bytes
    frequency: int  # of the pair, overlaps included


class Run:
    def __init__(self, chunks: Mapping[bytes, int], settings: Settings) -> None:
        self.settings = settings
        self.trainer = Trainer(chunks, settings.tie_break)
        self.ids = settings.token_ids(settings.merges)  # by the trainer's own numbering
        self.chosen: list[Candidate] = []
        self.stop_reason: str | None = None

    def steps(self, *, all_pairs: bool = False) -> Iterator[Step | None]:
        """Train as this is iterated. Yields None for a slice of other work, so a caller can pause.

        A step comes just before it is made. `all_pairs` keeps even the pairs that occur once, so
        that the trainer's leaders are complete.
        """
        trainer, ids, total = self.trainer, self.ids, self.settings.merges
        yield from trainer.prepare()
        if all_pairs:
            yield from trainer.widen()
        while len(self.chosen) < total:
            if not (best := trainer.best()):
                yield from trainer.refill()
                best = trainer.best()
            if (
                not best
                or best.frequency < self.settings.min_count
                or not trainer.has_room_for(best)
            ):
                self.stop_reason = self._explain_stop(best)
                return
            self.chosen.append(best)
            left, right, frequency, _ = best
            id, token = ids[len(trainer.tokens)], trainer.tokens[left] + trainer.tokens[right]
            yield Step(len(self.chosen), total, (ids[left], ids[right]), id, token, frequency)
            trainer.merge()

    def tokenizer(self) -> Tokenizer:
        ids, settings = self.ids, self.settings
        merges = [
            (ids[pair.left], ids[pair.right], ids[new])
            for new, pair in enumerate(self.chosen, start=256)
        ]
        counts = tuple(pair.frequency for pair in self.chosen)
        definition = Definition(
            MergeListBpe(BYTE_TOKENS, merges),
            settings.splitter,
            added=settings.added_tokens(ids[255 + len(merges)] + 1),
            training=Training(settings.tie_break, settings.min_count, counts, self.stop_reason),
        )
        return Tokenizer(definition)

    def _explain_stop(self, best: Candidate | None) -> str:
        if not best:
            why = "no pair is left to merge. More text would give more"
        elif best.frequency < self.settings.min_count:
            why = (
                f"the most frequent pair has a count of {best.frequency:,}, under the minimum "
                f"count of {self.settings.min_count:,}"
            )
        else:
            why = (
                f"the tokens would pass the limit of {limits.TOTAL_TOKEN_BYTES // limits.MB} MB. "
                "A split keeps them short"
            )
        done, wanted = len(self.chosen), self.settings.merges
        return f"Training stopped after {done:,} of {wanted:,} merges: {why}."
