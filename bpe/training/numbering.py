"""Which id each token of a training run gets.

Over bytes: the bytes, the merges, then the special tokens. Over characters, as in Hugging Face and
SentencePiece: the special tokens, any fallback bytes, the symbols, then the merges. A special
token may also choose its id, which all else then skips.
"""

from itertools import count, islice

from bpe.models.bpe import Alphabet, Bytes
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import check_added

RequestedSpecials = tuple[tuple[str, int | None], ...]  # None: the next free id


class Numbering:
    """`ids` are those of the symbols, then of the merges. `first_tokens` are there before any."""

    def __init__(
        self, alphabet: Alphabet, symbols: list[bytes], merges: int, specials: RequestedSpecials
    ) -> None:
        self._specials = specials
        self._chosen = {id for _, id in specials if isinstance(id, int)}
        fallbacks = alphabet.fallback(bytes(range(256)))
        if isinstance(alphabet, Bytes):  # a byte's id is its value, so no special token may have it
            self._leading = None
            free = self._free_from(len(symbols), merges)
            self.ids = [*range(len(symbols)), *free]
            self.first_tokens = dict(enumerate(symbols))
        else:
            unnumbered = sum(id is None for _, id in specials)
            free = self._free_from(0, unnumbered + len(fallbacks) + len(symbols) + merges)
            self._leading = free[:unnumbered]
            self.ids = free[unnumbered + len(fallbacks) :]

            self.first_tokens = dict(zip(free[unnumbered:], [*fallbacks, *symbols], strict=False))
        self._symbol_count = len(symbols)

    def added_tokens(self, merges: int) -> tuple[AddedToken, ...]:
        """The special tokens, once training has ended after `merges` merges."""
        leading = self._leading
        if leading is None:
            last = self.ids[self._symbol_count + merges - 1]
            leading = self._free_from(last + 1, len(self._specials))
        free = iter(leading)
        added = tuple(
            AddedToken(text, next(free) if id is None else id) for text, id in self._specials
        )
        check_added(added, self.first_tokens)
        return added

    def _free_from(self, first: int, amount: int) -> list[int]:
        return list(islice((id for id in count(first) if id not in self._chosen), amount))
