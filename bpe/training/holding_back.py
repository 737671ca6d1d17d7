"""Keeps a share of a corpus out of training, so that the result can be measured on unseen text."""

import re
from collections.abc import Iterator, Mapping

from bpe.errors import BpeError, quoted
from bpe.training.counting import ChunkCounts, Corpus, Document, weighted_documents
from bpe.utf8 import as_bytes

USUAL_SHARE = 0.1
_SHORTEST_PASSAGE = 200
_PASSAGES = 200  # a passage is at most about this fraction of what has been read
_LONGEST_LINE = 10_000
_SAMPLE_CHARACTERS = 1_000_000
_CUTS = (re.compile(r"(?<=\n)\S"), re.compile(r"(?<=\S) \S"))  # a line's start, or else a word's


class HeldBack:
    """Takes passages from all over the corpus as it goes by. The same corpus gives the same."""

    def __init__(self, share: float) -> None:
        if not isinstance(share, int | float) or not 0 <= share < 1:
            raise BpeError(
                f"The share to hold back is {quoted(share)}. Give one from 0 to below 1, such as "
                "0.1 for a tenth."
            )
        self.share = share
        self.passages: list[Document] = []
        self.training_sample: list[Document] = []  # the start of the rest
        self._read = self._held = self._sampled = 0

    def rest_of(self, corpus: Corpus | ChunkCounts) -> Iterator[Document]:
        """The documents to train on. One that loses a passage becomes two."""
        if isinstance(corpus, Mapping | ChunkCounts):
            raise BpeError("Counts have no passages to hold back. Give the text itself.")
        for text in filter(None, self._rest(corpus)):
            if sample := text[: _SAMPLE_CHARACTERS - self._sampled]:
                self.training_sample.append(_as_document(sample))
                self._sampled += len(sample)
            yield _as_document(text)

    def _rest(self, corpus: Corpus) -> Iterator[str]:
        for document, _ in weighted_documents(corpus):
            start = at = 0
            while at < len(document):
                usual = max(_SHORTEST_PASSAGE, self._read // _PASSAGES)
                end = _cut(document, at + usual)
                room = max(usual, end - at)  # or the shortest documents would always fit first
                fits = self._held + room <= self.share * (self._read + room)
                self._read += end - at
                if fits:
                    self._held += end - at
                    self.passages.append(_as_document(document[at:end]))
                    yield document[start:at]
                    start = end
                at = end
            yield document[start:]


def _as_document(text: str) -> Document:
    """A byte that is not UTF-8 survives only in bytes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return as_bytes(text)
    return text


def _cut(document: str, at: int) -> int:
    found = (cut.search(document, at, at + _LONGEST_LINE) for cut in _CUTS)
    anywhere = at if at + _LONGEST_LINE < len(document) else len(document)
    return next((each.start() for each in found if each), anywhere)
