"""Unigram as SentencePiece 0.2.3 runs it: one search of the whole text, with sums in float32.

The running sum grows along the text, and rounds ever more coarsely, so the same word may be cut
differently in two places. Yet most words have a winner whose lead no rounding can undo. Those are
searched once, and only the others are searched again in each place.
"""

import re
from array import array
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from bpe.memo import Memo
from bpe.models.model import ChunkExplanation
from bpe.models.scored import SPACE_MARK, SentencePieceModel
from bpe.models.unigram.lattice import UNKNOWN, UNKNOWN_PENALTY, Search, Viterbi
from bpe.utf8 import as_bytes

_RESET_BEYOND = 100_000.0
# A float32 below 131,072 is rounded by at most this much.
_ROUNDING = 2.0**-8
_LONGEST_CACHED = 200

_WORD = re.compile(f"{SPACE_MARK}*[^{SPACE_MARK}]+|{SPACE_MARK}+")

Path = list[tuple[int, int, int]]


def exact_score(score: float) -> float:
    """The nearest multiple of 1/128. Sums of these are exact in float32, so all tools agree."""
    return round(score / (2 * _ROUNDING)) * (2 * _ROUNDING)


class _Word(NamedTuple):
    ids: tuple[int, ...]
    path: Path
    scores: tuple[float, ...]  # of each edge of `path`
    room: float  # `path` is sure to win if the running sum is nearer to 0 than this


class SentencePieceUnigram(SentencePieceModel):
    stored_name = "sentencepiece-unigram"

    def encode(self, chunk: str) -> tuple[int, ...]:
        ids: list[int] = []
        for word in self._words(chunk):
            ids += word.ids
        return tuple(ids)

    def explain(self, chunk: str) -> ChunkExplanation:
        ids, spans, at = [], [], 0
        for word in self._words(chunk):
            end = at + word.path[-1][1]
            for start, stop, id in self._resolved(chunk[at:end], word.path):
                ids.append(id)
                spans.append((at + start, at + stop))
            at = end
        return ChunkExplanation(ids, spans, self._viterbi.lattice(chunk, self.search))

    @cached_property
    def has_exact_sums(self) -> bool:
        is_plain = not self.texts_of("user-defined")
        return is_plain and all(-100 < score == exact_score(score) <= 0 for score in self.scores)

    def search(self, chunk: str, score: float = 0.0) -> Search:
        """The plain search, which `encode` equals."""
        return self._viterbi.search_in_singles(chunk, score, _RESET_BEYOND)

    def _words(self, chunk: str) -> Iterator[_Word]:
        running, cached = array("f", [0.0]), self._cached
        for text in _WORD.findall(chunk) if self.keeps_words_apart or not chunk else [chunk]:
            word = cached[text]
            if word and abs(running[0]) < word.room:
                for score in word.scores:
                    running[0] += score
            else:
                found = self.search(text, running[0])
                word, running[0] = self._word(text, found.path(), 0.0), found.best[-1]
            yield word

    @cached_property
    def _cached(self) -> Memo[_Word | None]:
        return Memo(self._clear_winner)

    def _clear_winner(self, text: str) -> _Word | None:
        if len(text) > _LONGEST_CACHED:
            return None
        # Each of two rival paths is rounded at most once for each character.
        error = 2 * _ROUNDING * len(text)
        found = self._viterbi.search(text)
        path = found.path()
        for _, end, _ in path:
            if found.best[end] - found.runner_up[end] <= error:
                return None
        return self._word(text, path, _RESET_BEYOND - len(text) * self._largest_score - error)

    @cached_property
    def _largest_score(self) -> float:
        """The furthest from 0."""
        scores = self._viterbi.scores
        return max(-scores[UNKNOWN], *scores)

    def _word(self, text: str, path: Path, room: float) -> _Word:
        ids = tuple([id for _, _, id in path])
        scores = tuple(map(self._viterbi.scores.__getitem__, ids))
        if UNKNOWN in ids:
            ids = tuple(id for _, _, id in self._resolved(text, path))
        return _Word(ids, path, scores, room)

    def _resolved(self, text: str, path: Path) -> Path:
        """`path`, with each unknown edge as its bytes, or each run of them as one token."""
        edges: Path = []
        for start, end, id in path:
            if id != UNKNOWN:
                edges.append((start, end, id))
            elif self.byte_ids or self.unknown_id is None:
                edges += ((start, end, self.byte_ids[value]) for value in as_bytes(text[start]))
            elif edges and edges[-1][2] == self.unknown_id:
                edges[-1] = (edges[-1][0], end, self.unknown_id)
            else:
                edges.append((start, end, self.unknown_id))
        return edges

    @cached_property
    def _viterbi(self) -> Viterbi:
        normal = (score for id, score in enumerate(self.scores) if id not in self.kinds)
        scores = [*self.scores, min(normal, default=0.0) - UNKNOWN_PENALTY]  # UNKNOWN is -1
        for id, kind in self.kinds.items():
            if kind == "user-defined":
                scores[id] = 0.1 * (len(self.texts[id].encode()) - 1)  # above any normal token's
        return Viterbi(self.findable, array("f", scores).tolist())
