"""The simplest model: a chunk is one token, or else it is unknown."""

from collections.abc import Iterator, Mapping

from bpe.models.model import ChunkExplanation, Model, check_tokens, no_unknown_token
from bpe.utf8 import as_bytes


class WordLevel(Model):
    stored_name = "word-level"

    def __init__(self, tokens: Mapping[int, bytes], unknown_id: int | None) -> None:
        check_tokens(tokens)
        self.tokens = tokens
        self._unknown_id = unknown_id

    @property
    def unknown_id(self) -> int | None:
        return self._unknown_id

    def encode(self, chunk: str) -> tuple[int, ...]:
        if (id := self.ids.get(as_bytes(chunk), self._unknown_id)) is None:
            raise no_unknown_token(chunk)
        return (id,)

    def explain(self, chunk: str) -> ChunkExplanation:
        return ChunkExplanation(list(self.encode(chunk)), [(0, len(chunk))])

    def notes(self) -> Iterator[str]:
        yield "A word that this vocabulary lacks becomes the unknown token."
