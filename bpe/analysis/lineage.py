"""What a text's tokens were before the later merges made them.

A token's own bytes merge just as they do inside any text. So each token's past is worked out once,
and an encoding under the first k merges is the full encoding with its younger tokens taken apart.
"""

from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from bpe.errors import BpeError, quoted
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.encoder import first_parts
from bpe.tokenizer.merging import Join
from bpe.tokenizer.stretches import Special

_FOREVER = 1 << 31


class Life(NamedTuple):
    """A part of a token: it is there with `born` merges, and gone with `died`."""

    born: int
    died: int
    id: int


class Lineage:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._vocabulary = vocabulary = tokenizer._definition.vocabulary
        added = tokenizer._definition.added
        self._indivisible = {token.id for token in added if not vocabulary.merge_making(token.id)}
        if vocabulary.unknown:
            self._indivisible.add(vocabulary.unknown.id)
        self._lives: dict[int, list[Life]] = {}

    def rewind(self, ids: Sequence[int], merges: int) -> list[int]:
        """`ids` as they would be with only the first `merges` merges."""
        if merges >= self._vocabulary.merge_count:
            return list(ids)
        parts = {
            id: [part for born, died, part in self.lives(id) if born <= merges < died]
            for id in set(ids)
        }
        return list(chain.from_iterable(map(parts.__getitem__, ids)))

    def lives(self, id: int) -> list[Life]:
        """Every part that the token ever has, from left to right."""
        if id not in self._lives:
            self._lives[id] = (
                [Life(0, _FOREVER, id)] if id in self._indivisible else self._replay(id)
            )
        return self._lives[id]

    def _replay(self, id: int) -> list[Life]:
        vocabulary, id_of_part = self._vocabulary, self._vocabulary.tables.id_of_part
        parts = first_parts(vocabulary, vocabulary.tokens[id])[0]
        living = {start: (0, id_of_part[part]) for start, part in enumerate(parts)}
        log: list[Join] = []
        vocabulary.tables.merger.merge_in_place(parts, log)
        past: list[tuple[int, Life]] = []

        def join(starts: Sequence[int], now: int, result: int) -> None:
            for start in starts:
                born, part = living.pop(start)
                past.append((start, Life(born, now, part)))
            living[min(starts, default=0)] = (now, result)

        now = 0
        for rank, left, right, part in log:
            now = max(now, vocabulary.merge_index(rank) + 1)
            join((left, right), now, id_of_part[part])
        if len(living) != 1:  # no merging reaches this token: only the whole-chunk rule gives it
            join(list(living), vocabulary.merge_count, id)
        join([0], _FOREVER, id)
        return [life for _, life in sorted(past, key=itemgetter(0))]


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
