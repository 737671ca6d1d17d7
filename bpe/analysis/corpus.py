"""A corpus that can be read more than once, as the analyses need."""

from collections.abc import Mapping
from itertools import chain, starmap

from bpe import limits
from bpe.splitting import Splitter
from bpe.training.counting import ChunkCounter, Corpus, weighted_documents
from bpe.utf8 import as_bytes
from bpe.work import Work, reporting


class HeldCorpus:
    def __init__(self, corpus: Corpus, most_bytes: int = limits.DISTINCT_CHUNK_BYTES) -> None:
        self._most_bytes = most_bytes
        self.is_word_counts = isinstance(corpus, Mapping)
        self.documents = list(weighted_documents(corpus))
        self.length = sum(len(document) for document, _ in self.documents)
        self._counted: tuple[object, Mapping[bytes, int]] = (None, {})

    def size(self) -> int:
        """In bytes, with each word as often as its count says."""
        return sum(len(as_bytes(text)) * weight for text, weight in self.documents)

    def count(self, splitter: Splitter, specials: tuple[str, ...]) -> Work[Mapping[bytes, int]]:
        """The distinct chunks. The last answer is kept, since only a new split changes it."""
        if self._counted[0] != (splitter, specials):
            counter = ChunkCounter(splitter, specials, self._most_bytes)
            slices = chain.from_iterable(starmap(counter.add_document, self.documents))
            yield from reporting("Splitting", chain(slices, counter.flush()), self.length)
            self._counted = ((splitter, specials), counter.result().chunks)
        return self._counted[1]
