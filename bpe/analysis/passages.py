"""The corpus as it stood at any step of a finished training run.

No step keeps a copy. The trainer marks each boundary with the merge that removed it, and that one
list says where the tokens were at every step.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain
from typing import NamedTuple

from bpe.analysis.corpus import HeldCorpus
from bpe.models.bpe.trainer import EDGE, swallowed_by
from bpe.training.counting import ChunkCounter
from bpe.training.run import Run
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work

_READING_CHUNKS = 500_000  # how far into the corpus a passage can be shown in its context
_WHOLE_CORPUS_BYTES = 1200
_BYTES_BEFORE, _BYTES_AFTER = 120, 480
_MOST_WORDS = 24


class Passage(NamedTuple):
    """Part of the corpus as it stands. The next merge joins each of `marks` to the id after it."""

    ids: list[int]
    marks: list[int]
    weight: int  # how often it occurs, in a corpus of word counts


class PassageReader:
    def __init__(self, corpus: HeldCorpus, chunks: Mapping[bytes, int], run: Run) -> None:
        self._corpus, self._settings = corpus, run.settings
        self._chunks, self._weights = list(chunks), list(chunks.values())
        self._size = sum(len(chunk) * weight for chunk, weight in chunks.items())
        self._starts = list(accumulate((len(chunk) + 1 for chunk in chunks), initial=1))
        self._cells = run.trainer.cells
        self._id_of = dict(zip(run.trainer.tokens, run.ids, strict=False))
        self._reading_order = array("i")

    def read_opening(self) -> Work[None]:
        """Note the order of the chunks in the opening of the corpus, which counting forgot."""
        if self._corpus.is_word_counts:
            return
        splitter, order = self._settings.splitter, self._reading_order
        number_of = {chunk: number for number, chunk in enumerate(self._chunks)}
        segments = ChunkCounter(splitter, self._settings.special_texts).segments
        texts = chain.from_iterable(segments(text) for text, _ in self._corpus.documents)
        for batch in chain.from_iterable(map(splitter.batches, texts)):
            order.extend(map(number_of.__getitem__, map(as_bytes, batch)))
            if len(order) > _READING_CHUNKS:
                return
            yield Progress("Recording the merges", 1.0)

    def around(self, merges: int, place: int) -> tuple[list[Passage], bool]:
        """The corpus near the cell `place` after `merges` merges, and whether that is all of it."""
        if not self._chunks:
            return [], True
        focus = bisect_right(self._starts, place) - 1
        if self._corpus.is_word_counts:
            first = focus // _MOST_WORDS * _MOST_WORDS
            shown = range(len(self._chunks))[first : first + _MOST_WORDS]
            windows = [([chunk], 0, _WHOLE_CORPUS_BYTES, self._weights[chunk]) for chunk in shown]
            is_whole = len(shown) == len(self._chunks)
        elif is_whole := self._size <= _WHOLE_CORPUS_BYTES:
            windows = [(list(self._reading_order), 0, _WHOLE_CORPUS_BYTES, 1)]
        else:
            before, rest = self._context(focus)
            middle = sum(len(self._chunks[chunk]) for chunk in before) + place - self._starts[focus]
            windows = [(before + rest, middle - _BYTES_BEFORE, middle + _BYTES_AFTER, 1)]
        return [self._passage(merges, *window) for window in windows], is_whole

    def _context(self, chunk: int) -> tuple[list[int], list[int]]:
        """The chunks before the first occurrence of `chunk`, and those from it on."""
        order = self._reading_order
        try:
            at = order.index(chunk)
        except ValueError:
            return [], [chunk]
        return list(order[max(at - _BYTES_BEFORE, 0) : at]), list(order[at : at + _BYTES_AFTER])

    def _passage(
        self, merges: int, chunks: list[int], first: int, last: int, weight: int
    ) -> Passage:
        """The tokens of `chunks`, laid end to end, that reach into the bytes `first` to `last`."""
        passage = Passage([], [], weight)
        for chunk in chunks:
            for token, joins_previous in self._tokens(chunk, merges, first, last):
                if joins_previous and passage.ids:
                    passage.marks.append(len(passage.ids) - 1)
                passage.ids.append(self._id_of[token])
            first, last = first - len(self._chunks[chunk]), last - len(self._chunks[chunk])
        return passage

    def _tokens(
        self, chunk: int, merges: int, first: int, last: int
    ) -> Iterator[tuple[bytes, bool]]:
        data, base, next_merge = self._chunks[chunk], self._starts[chunk], swallowed_by(merges)

        def is_inside_token(offset: int) -> bool:
            return next_merge < self._cells[base + offset] < EDGE

        start = min(max(first, 0), len(data))
        while is_inside_token(start):
            start -= 1
        while start < min(last, len(data)):
            end = start + 1
            while is_inside_token(end):
                end += 1
            yield data[start:end], self._cells[base + start] == next_merge
            start = end
