"""The WordPiece model: with the tokens "hug", "h" and "##s", "hugs" is "hug", "##s"."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from bpe.models.model import ChunkExplanation, Model, check_tokens, no_unknown_token
from bpe.utf8 import as_text


class Match(NamedTuple):
    """The longest token that fits at `start`. Offsets are in code points of the chunk."""

    id: int
    start: int
    end: int


class LongestMatches(NamedTuple):
    """The `steps` of WordPiece's explanation. Either fault makes the whole chunk unknown."""

    matches: list[Match]
    stuck_at: int | None  # where no token fits
    is_too_long: bool


class _Table(NamedTuple):
    ids: dict[str, int]
    longest: dict[str, int]  # the length of the longest token that starts with two given letters


class WordPiece(Model):
    stored_name = "wordpiece"

    def __init__(
        self,
        tokens: Mapping[int, bytes],
        unknown_id: int | None,
        *,
        prefix: str = "##",
        longest_chunk: int = 100,
    ) -> None:
        """`prefix` marks the tokens that continue a chunk. A longer chunk is unknown."""
        check_tokens(tokens)
        self.tokens = tokens
        self.prefix = prefix
        self.longest_chunk = longest_chunk
        self._unknown_id = unknown_id

    @property
    def unknown_id(self) -> int | None:
        return self._unknown_id

    def encode(self, chunk: str) -> tuple[int, ...]:
        if len(chunk) <= self.longest_chunk and (id := self._first.ids.get(chunk)) is not None:
            return (id,)
        ids, edges = self._matches(chunk)
        return tuple(ids) if edges[-1] == len(chunk) else (self._unknown(chunk),)

    def explain(self, chunk: str) -> ChunkExplanation:
        ids, edges = self._matches(chunk)
        matches = [*map(Match, ids, edges, edges[1:])]
        if edges[-1] == len(chunk):
            return ChunkExplanation(ids, [*pairwise(edges)], LongestMatches(matches, None, False))
        is_too_long = len(chunk) > self.longest_chunk
        steps = LongestMatches(matches, None if is_too_long else edges[-1], is_too_long)
        return ChunkExplanation([self._unknown(chunk)], [(0, len(chunk))], steps)

    def notes(self) -> Iterator[str]:
        yield "A word that this vocabulary cannot spell becomes one unknown token."

    def _matches(self, chunk: str) -> tuple[list[int], list[int]]:
        """The ids, as far as tokens fit, and the edges of those tokens."""
        found: list[int] = []
        edges, start, size, (ids, longest) = [0], 0, len(chunk), self._first
        while start < size <= self.longest_chunk:
            last = min(start + longest.get(chunk[start : start + 2], 1), size)
            for end in range(last, start, -1):
                if (id := ids.get(chunk[start:end])) is not None:
                    break
            else:
                break
            found.append(id)
            edges.append(end)
            start, (ids, longest) = end, self._continuing
        return found, edges

    def _unknown(self, chunk: str) -> int:
        if self._unknown_id is None:
            raise no_unknown_token(chunk)
        return self._unknown_id

    @cached_property
    def _first(self) -> _Table:
        return self._table("")

    @cached_property
    def _continuing(self) -> _Table:
        return self._table(self.prefix)

    def _table(self, prefix: str) -> _Table:
        texts = zip(map(as_text, self.ids), self.ids.values(), strict=True)
        ids = {text[len(prefix) :]: id for text, id in texts if text.startswith(prefix)}
        return _Table(ids, {text[:2]: len(text) for text in sorted(ids, key=len)})
