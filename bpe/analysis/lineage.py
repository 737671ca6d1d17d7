"""What a text's tokens were before the later merges made them.

A token's symbols merge just as they do inside any text. So each token's past is worked out once,
and an encoding under the first k merges is the full encoding with its younger tokens taken apart.
"""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from bpe.errors import BpeError, quoted
from bpe.models import MergingModel
from bpe.models.bpe import Bpe
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.segments import Special

_FOREVER = 1 << 31


class Life(NamedTuple):
    """A token within a token: it is there with `born` merges, and gone with `died`."""

    born: int
    died: int
    id: int


class Lineage:
    def __init__(self, tokenizer: Tokenizer) -> None:
        model, added = merging_model(tokenizer), definition_of(tokenizer).added
        assert isinstance(model, Bpe)
        self._model = model
        self._indivisible = {token.id for token in added if not model.merge_making(token.id)}
        if model.unknown:
            self._indivisible.add(model.unknown.id)
        self._lives: dict[int, list[Life]] = {}

    def rewind(self, ids: Sequence[int], merges: int) -> list[int]:
        """`ids` as they would be with only the first `merges` merges."""
        if merges >= self._model.merge_count:
            return list(ids)
        parts = {
            id: [part for born, died, part in self.lives(id) if born <= merges < died]
            for id in set(ids)
        }
        return list(chain.from_iterable(map(parts.__getitem__, ids)))

    def lives(self, id: int) -> list[Life]:
        """Every token that the token is ever made of, from left to right."""
        if id not in self._lives:
            self._lives[id] = (
                [Life(0, _FOREVER, id)] if id in self._indivisible else self._replay(id)
            )
        return self._lives[id]

    def _replay(self, id: int) -> list[Life]:
        symbols = self._model.symbols_of(id)
        living = {start: (0, symbol) for start, symbol in enumerate(symbols)}
        past: list[tuple[int, Life]] = []

        def join(starts: Sequence[int], now: int, result: int) -> None:
            for start in starts:
                born, part = living.pop(start)
                past.append((start, Life(born, now, part)))
            living[min(starts, default=0)] = (now, result)

        now = 0
        for number, left, right, made in self._model.replay(symbols)[1]:
            now = max(now, number)
            join((left, right), now, made)
        if len(living) != 1:  # no merging reaches this token: only the whole-chunk rule gives it
            join(list(living), self._model.merge_count, id)
        join([0], _FOREVER, id)
        return [life for _, life in sorted(past, key=itemgetter(0))]


def merging_model(tokenizer: Tokenizer) -> MergingModel:
    model = definition_of(tokenizer).model
    if not isinstance(model, MergingModel):
        raise BpeError("This tokenizer has no merges. Choose a BPE tokenizer, or train one.")
    return model


def checked_merges(merges: int) -> int:
    if not isinstance(merges, int) or merges < 0:
        raise BpeError(
            f"{quoted(merges)} is not a number of merges. Give a whole number from 0 up."
        )
    return merges


def encode_with_merges(
    tokenizer: Tokenizer, text: str | bytes, merges: int, special: Special = "allow"
) -> list[int]:
    """The ids of `text` when only the first `merges` merges are used."""
    return Lineage(tokenizer).rewind(tokenizer.encode(text, special), checked_merges(merges))
