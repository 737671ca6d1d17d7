"""Unigram as Hugging Face's tokenizers runs it: in doubles, and afresh for each chunk."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from bpe.errors import BpeError, quoted
from bpe.memo import LazyTable, Memo
from bpe.models.model import ChunkExplanation, TokenKind
from bpe.models.scored import BYTE_TEXTS, LOSES_CHARACTERS, ScoredModel
from bpe.models.unigram.lattice import UNKNOWN, UNKNOWN_PENALTY, Viterbi
from bpe.models.unigram.scores import library_score
from bpe.utf8 import as_bytes


@dataclass(eq=False, repr=False)
class Unigram(ScoredModel):
    """`scores` are as the file writes them. Of two tokens that are alike, the later one counts."""

    stored_name = "unigram"
    unknown: int | None = None
    byte_fallback: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.unknown is not None and self.unknown not in range(len(self.texts)):
            raise BpeError(
                f"The unknown token has the id {quoted(self.unknown)}, which is not in the "
                f"vocabulary. Give an id from 0 to {len(self.texts) - 1}."
            )

    @property
    def unknown_id(self) -> int | None:
        return self.unknown

    def encode(self, chunk: str) -> tuple[int, ...]:
        # No token ends in "e,", so every path through "▁whale," is one through "▁whale", and ",".
        end, last = len(chunk), self._last_letters
        while end > 1 and chunk[end - 1] in last and chunk[end - 2 : end] not in self._endings:
            end -= 1
        return self._searched[chunk[:end]] + tuple(map(last.__getitem__, chunk[end:]))

    def _search(self, chunk: str) -> tuple[int, ...]:
        path = self._viterbi.search(chunk).path()
        ids = tuple([id for _, _, id in path])
        if UNKNOWN in ids or self.unknown in ids:
            return tuple(id for _, _, id in self._resolved(chunk, path))
        return ids

    def explain(self, chunk: str) -> ChunkExplanation:
        viterbi = self._viterbi
        path = list(self._resolved(chunk, viterbi.search(chunk).path()))
        lattice = viterbi.lattice(chunk, viterbi.search)
        return ChunkExplanation([id for _, _, id in path], [edge[:2] for edge in path], lattice)

    def kind(self, id: int) -> TokenKind:
        if id == self.unknown:
            return "unknown"
        return "byte" if self.byte_fallback and self.texts[id] in BYTE_TEXTS else "normal"

    def notes(self) -> Iterator[str]:
        if self.unknown is None:
            yield "This vocabulary has no unknown token, so a character that it lacks is an error."
        elif not (self.byte_fallback and all(text in self._ids for text in BYTE_TEXTS)):
            yield LOSES_CHARACTERS

    @cached_property
    def _ids(self) -> dict[str, int]:
        return dict(zip(self.texts, range(len(self.texts)), strict=True))

    @cached_property
    def _last_letters(self) -> dict[str, int]:
        return {text: id for text, id in self._ids.items() if len(text) == 1 and id != self.unknown}

    @cached_property
    def _endings(self) -> set[str]:
        return {text[-2:] for text in self.texts}

    @cached_property
    def _searched(self) -> Memo[tuple[int, ...]]:
        return Memo(self._search)

    @cached_property
    def _viterbi(self) -> Viterbi:
        def score(id: int) -> float:
            if id == UNKNOWN:
                return library_score(repr(min(self.scores))) - UNKNOWN_PENALTY
            return library_score(repr(self.scores[id]))

        return Viterbi(self._ids, LazyTable(score))

    def _resolved(
        self, chunk: str, path: list[tuple[int, int, int]]
    ) -> Iterator[tuple[int, int, int]]:
        """`path`, with each run of unknown edges as one token or as its bytes."""
        for is_unknown, group in groupby(path, lambda edge: edge[2] in (UNKNOWN, self.unknown)):
            if not is_unknown:
                yield from group
                continue
            edges = list(group)
            start, end = edges[0][0], edges[-1][1]
            if self.unknown is None:
                raise BpeError(
                    f"This tokenizer has no token for {quoted(chunk[start:end])}, and no unknown "
                    "token. Take that out of the text, or use another tokenizer."
                )
            bytes_ = [
                (at, at + 1, self._ids.get(BYTE_TEXTS[value], UNKNOWN))
                for at in range(start, end if self.byte_fallback else start)
                for value in as_bytes(chunk[at])
            ]
            if chunk[start:end] not in self._ids and bytes_ and all(e[2] >= 0 for e in bytes_):
                yield from bytes_
            else:
                yield start, end, self._ids.get(chunk[start:end], self.unknown)
