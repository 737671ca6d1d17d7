"""What a training run is asked to do, checked before any work starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count, islice

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.models.bpe import BYTE_TOKENS
from bpe.models.ties import TIE_RULES
from bpe.splitting import AddedToken, Splitter
from bpe.tokenizer.definition import SpecialTokens, check_added, special_tokens_from
from bpe.training.counting import ChunkCounts


@dataclass(frozen=True)
class Settings:
    merges: int
    splitter: Splitter
    tie_break: str = "first"
    min_count: int = 1
    special_tokens: tuple[tuple[str, int | None], ...] = ()  # None: the next id after training

    def __post_init__(self) -> None:
        if not isinstance(self.tie_break, str) or self.tie_break not in TIE_RULES:
            raise BpeError(
                f"Unknown tie rule {quoted(self.tie_break)}. Use one of: {', '.join(TIE_RULES)}."
            )
        if not _is_whole(self.min_count) or self.min_count < 1:
            raise BpeError(f"min_count is {quoted(self.min_count)}. Give a whole number from 1 up.")
        self.added_tokens(256)  # a clash shows now, not after the work

    @property
    def special_texts(self) -> tuple[str, ...]:
        return tuple(text for text, _ in self.special_tokens)

    def token_ids(self, merges: int) -> list[int]:
        """The ids of the bytes and of the first `merges` merges, which skip the chosen ids."""
        chosen = {id for _, id in self.special_tokens}
        return [*range(256), *islice((id for id in count(256) if id not in chosen), merges)]

    def added_tokens(self, first_free_id: int) -> tuple[AddedToken, ...]:
        chosen = {id for _, id in self.special_tokens if isinstance(id, int)}
        free = (id for id in count(first_free_id) if id not in chosen)
        added = tuple(
            AddedToken(text, next(free) if id is None else id) for text, id in self.special_tokens
        )
        check_added(added, BYTE_TOKENS)
        return added


def settings_for(
    corpus: object,
    merges: int,
    split: str | None,
    pattern: str | None,
    special_tokens: SpecialTokens | None,
    tie_break: str = "first",
    min_count: int = 1,
) -> Settings:
    """Settings from a caller's arguments. What they leave out follows from the kind of corpus."""
    splitter = Splitter.choose(split, pattern)
    if isinstance(corpus, bytes | bytearray) and split is pattern is None:
        splitter = Splitter.choose("none")
    if isinstance(corpus, ChunkCounts):
        splitter = corpus._splitter if split is pattern is None else splitter
        special_tokens = corpus._special_texts if special_tokens is None else special_tokens
    return Settings(merges, splitter, tie_break, min_count, _requested_specials(special_tokens))


def merges_wanted(vocab_size: int | None, merges: int | None) -> int:
    if (vocab_size is None) == (merges is None):
        raise BpeError("Give either vocab_size or merges: vocab_size is 256 + merges.")
    name, value, least = ("vocabulary size", vocab_size, 256)
    if vocab_size is None:
        name, value, least = ("number of merges", merges, 0)
    most = limits.VOCAB_SIZE - 256 + least
    if value is None or not _is_whole(value) or not least <= value <= most:
        why = ", since the 256 bytes are always tokens" if least else ""
        raise BpeError(
            f"The {name} is {quoted(value)}. Give a whole number from {least} to {most:,}{why}."
        )
    return value - least


def _requested_specials(given: SpecialTokens | None) -> tuple[tuple[str, int | None], ...]:
    added = special_tokens_from(() if given is None else given, 0)
    return tuple((token.text, token.id if isinstance(given, Mapping) else None) for token in added)


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)
