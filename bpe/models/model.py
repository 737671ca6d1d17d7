"""What the pipeline asks of every model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.utf8 import Span, as_bytes

TokenKind = Literal["normal", "unknown", "control", "user-defined", "unused", "byte"]


class ChunkExplanation(NamedTuple):
    """How a model encodes one chunk."""

    ids: list[int]
    spans: list[Span]  # the code points of the chunk that each id covers, in whole or in part
    steps: object = None  # a named tuple of plain data, whose type is the model's own


class Model(ABC):
    # A token keeps its marks: b"est</w>", b"##ing", b"<0x0A>". The decoder removes them.
    tokens: Mapping[int, bytes]

    @abstractmethod
    def encode(self, chunk: str) -> tuple[int, ...]:
        """The pipeline caches the result, so a model needs no cache of its own."""

    def encode_many(self, chunks: list[str]) -> list[tuple[int, ...]]:
        """`encode` of each chunk. A model overrides this if it is faster on many at once."""
        return [*map(self.encode, chunks)]

    @abstractmethod
    def explain(self, chunk: str) -> ChunkExplanation:
        """The same ids as `encode`, in time that is about linear in the chunk's length."""

    @cached_property
    def ids(self) -> Mapping[bytes, int]:
        """The id of each token's bytes; the lowest where two tokens are alike."""
        return {token: id for id, token in sorted(self.tokens.items(), reverse=True)}

    @property
    def unknown_id(self) -> int | None:
        """The id that stands for text which the model has no token for."""
        return None

    def kind(self, id: int) -> TokenKind:
        """The kinds are SentencePiece's. A "byte" is a token such as <0x0A>."""
        return "unknown" if id == self.unknown_id else "normal"

    def score(self, id: int) -> float | None:
        """The token's score, if the model chooses tokens by their scores."""
        return None

    def spell(self, id: int) -> str:
        """The token as a vocabulary file spells it."""
        return self.tokens[id].decode("utf-8", "backslashreplace")

    def unspell(self, text: str) -> bytes:
        """The token that `text` spells, whether or not the model has it."""
        return as_bytes(text)

    def notes(self) -> Iterable[str]:
        """A sentence for each way in which the model loses text."""
        return ()


def check_token_count(count: int) -> None:
    if count > limits.VOCAB_SIZE:
        raise BpeError(
            f"The vocabulary has {count:,} entries; the limit is {limits.VOCAB_SIZE:,}. "
            "Use a smaller one."
        )


def check_token_bytes(total: int) -> None:
    if total > limits.TOTAL_TOKEN_BYTES:
        raise BpeError(
            f"The tokens add up to more than the limit of {limits.TOTAL_TOKEN_BYTES // limits.MB} "
            "MB, far above any real vocabulary. Look for merges that keep doubling one token."
        )


def check_tokens(tokens: Mapping[int, bytes]) -> None:
    """Hold a vocabulary to the limits."""
    check_token_count(len(tokens))
    for id in (min(tokens, default=0), max(tokens, default=0)):
        if not 0 <= id <= limits.TOKEN_ID:
            raise BpeError(f"The id {quoted(id)} is out of range. Use 0 to {limits.TOKEN_ID:,}.")
    check_token_bytes(sum(map(len, tokens.values())))


def no_unknown_token(chunk: str) -> BpeError:
    return BpeError(
        f"This vocabulary cannot spell {quoted(chunk)}, and has no unknown token. "
        "Add the missing tokens to it, or an unknown token such as [UNK]."
    )
