"""How much of a text a tokenizer loses. A count of tokens means little without this."""

from collections.abc import Iterator
from itertools import compress, pairwise
from typing import NamedTuple
from unicodedata import normalize

from bpe.errors import BpeError
from bpe.memo import Memo
from bpe.tokenizer import Token, Tokenizer, definition_of, pipeline_of
from bpe.tokenizer.segments import Special
from bpe.training.held_corpus import boundaries_of

_BLOCK_CHARACTERS = 1000  # few, since only a block that loses something is traced
_NEGLIGIBLE = 0.01


class Loss(NamedTuple):
    """Of the characters that are not whitespace."""

    lost: int = 0  # dropped, or unknown
    characters: int = 0
    changed: int = 0  # into others, as é into e; another case or Unicode form is no change

    @property
    def share(self) -> float:
        return self.lost / self.characters if self.lost else 0.0

    @property
    def changed_share(self) -> float:
        return self.changed / self.characters if self.changed else 0.0

    def plus(self, other: "Loss", times: int = 1) -> "Loss":
        return Loss(*(own + times * more for own, more in zip(self, other, strict=True)))


class LossCounter:
    def __init__(self, tokenizer: Tokenizer, special: Special) -> None:
        definition = definition_of(tokenizer)
        self._pipeline, self._special = pipeline_of(tokenizer), special
        self._boundaries = boundaries_of(tokenizer, special) if definition.notes() else None
        # A model with byte fallback has an unknown token, but never gives it.
        self._unknown = definition.model.unknown_id if any(definition.model.notes()) else None
        self._is_dropped = Memo(self._vanishes).__getitem__
        self._normalizer, self._is_changed = definition.normalizer, Memo(self._changes).__getitem__

    def in_slices(self, text: str) -> Iterator[Loss]:
        """Of the parts of admitted text. Nothing, for a tokenizer that gives every text back."""
        if self._boundaries:
            for block, has_spare_space in self._boundaries.cut(text, _BLOCK_CHARACTERS):
                changed = sum(map(block.count, filter(self._is_changed, set(block))))
                yield Loss(
                    self._lost(block[has_spare_space:]), len("".join(block.split())), changed
                )

    def of(self, text: str) -> Loss:
        return Loss(*map(sum, zip(*self.in_slices(text), strict=True)))

    def _lost(self, text: str) -> int:
        pipeline, unknown = self._pipeline, self._unknown
        has_unknown = unknown is not None and unknown in pipeline.encode_whole(text, self._special)
        if not has_unknown and not any(map(self._is_dropped, set(text))):
            return 0
        is_lost, tokens = list(map(self._is_dropped, text)), list[Token]()
        for chunk in pipeline.explain(text, self._special):
            if chunk.explanation:
                tokens += chunk.tokens
            else:  # an added token is kept, even if it is the unknown token typed out
                _, start, end = chunk.tokens[0]
                tokens.append(Token(-1, start, end))
                is_lost[start:end] = [False] * (end - start)
        for (id, start, end), following in pairwise([*tokens, Token(-1, len(text), len(text))]):
            if id == unknown:
                end = max(end, following.start)  # offsets skip a mark that joined its letter
                is_lost[start:end] = [True] * (end - start)
        return sum(not letter.isspace() for letter in compress(text, is_lost))

    def _vanishes(self, letter: str) -> bool:
        """Whether nothing is left of it but, at most, the marks of a word."""
        if letter.isspace():
            return False
        try:
            ids = self._pipeline.encode_whole(letter, "text")
        except BpeError:  # this model refuses what it cannot spell, and so drops nothing
            return False
        return self._unknown not in ids and not b"".join(self._pipeline.decode(ids)).strip()

    def _changes(self, letter: str) -> bool:
        if not self._normalizer or self._is_dropped(letter):
            return False
        return _folded(letter) not in _folded(self._normalizer.apply(letter))


def _folded(text: str) -> str:
    return normalize("NFKD", normalize("NFKD", text).casefold()).strip()


def is_destroyed(lost: float, changed: float = 0.0) -> bool:
    """Whether such shares of a text are gone that the count of tokens is no longer the text's."""
    return max(lost, changed) >= _NEGLIGIBLE


def described(lost: float, changed: float = 0.0) -> str:
    """The larger harm. Empty if there is none worth telling.

    >>> [described(0), described(0.001), described(0.93), described(0.02, 0.3)]
    ['', '<1% lost', '93% lost', '30% changed']
    """
    if not is_destroyed(lost, changed):
        return "<1% lost" * bool(lost)
    return f"{lost:.0%} lost" if lost >= changed else f"{changed:.0%} changed"


def beside(figure: str, share: float) -> str:
    """A figure that was counted in tokens, with what those tokens lose."""
    return f"{figure} ({described(share)})" if share else figure
