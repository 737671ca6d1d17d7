"""A corpus that can be read more than once, as the analyses need."""

from collections.abc import Mapping
from itertools import chain, starmap

from bpe import limits
from bpe.training.counting import Corpus, weighted_documents
from bpe.training.settings import Settings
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

    def count(self, settings: Settings) -> Work[Mapping[bytes, int]]:
        """The distinct chunks. The last answer is kept, since only a new split changes it."""
        counter = settings.counter(self._most_bytes)
        cutting = (counter.splitter, counter.special_texts, counter.normalizer)
        if self._counted[0] != cutting:
            slices = chain.from_iterable(starmap(counter.add_document, self.documents))
            yield from reporting("Splitting", chain(slices, counter.flush()), self.length)
            self._counted = (cutting, counter.result().chunks)
        return self._counted[1]
