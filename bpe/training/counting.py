"""The first half of training: how often each distinct chunk occurs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, count, islice, pairwise
from operator import itemgetter
from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting import AddedToken, Splitter, boundaries, words
from bpe.splitting.added import any_of
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.segments import Segmenter
from bpe.tokenizer.streams import Boundaries
from bpe.utf8 import as_text

Document = str | bytes
Corpus = Document | Iterable[Document] | Mapping[str, int] | Mapping[bytes, int]

_MOST_PENDING_WORDS = 500_000
_BATCH = 4096
_FEW_CHUNKS = 16  # for fewer, a loop costs less than a call of Counter.update
# Counting words first saves time only once most of them are repeats.
_CHARACTERS_BEFORE_WORDS = 2_000_000


@dataclass(frozen=True)
class ChunkCounts:
    """A corpus reduced to its distinct chunks, in order of first occurrence.

    Counts of parts of a corpus add up with `+`. Add them in the corpus's order, since the "first"
    tie rule depends on it.
    """

    chunks: Mapping[bytes, int] = field(repr=False)
    _splitter: Splitter = field(repr=False)
    _special_texts: tuple[str, ...] = field(repr=False)
    _normalizer: Normalizer | None = field(default=None, repr=False)

    def __add__(self, other: "ChunkCounts") -> "ChunkCounts":
        if not isinstance(other, ChunkCounts):
            return NotImplemented
        counter = ChunkCounter(self._splitter, self._special_texts, normalizer=self._normalizer)
        counter.check_compatible(other)
        total = dict(self.chunks)
        for chunk, weight in other.chunks.items():
            total[chunk] = total.get(chunk, 0) + weight
        _check_size(sum(map(len, total)), limits.DISTINCT_CHUNK_BYTES)
        return replace(self, chunks=total)

    def __radd__(self, other: int) -> "ChunkCounts":
        return self if other == 0 else NotImplemented  # so that sum() works

    def __reduce__(self) -> tuple[Any, ...]:
        from bpe.pickles.writing import reduce_counts  # a layer above this one

        return reduce_counts(self.chunks, self._splitter, self._special_texts, self._normalizer)


class ChunkCounter:
    """Counts a corpus a slice at a time. Special tokens are cut out: they are never merged."""

    def __init__(
        self,
        splitter: Splitter,
        special_texts: Iterable[str] = (),
        most_bytes: int = limits.DISTINCT_CHUNK_BYTES,
        normalizer: Normalizer | None = None,
        by_lines: bool = False,
    ) -> None:
        """With `by_lines`, each line of a document is a text of its own, without its end."""
        self.by_lines = by_lines
        self.normalizer = normalizer
        self.splitter = splitter
        self.special_texts = tuple(special_texts)
        added = tuple(map(AddedToken, self.special_texts, count()))
        self._segmenter = Segmenter(added, normalizer)
        self._specials = any_of(self.special_texts)
        self._most_bytes = most_bytes
        self._bytes = 0
        self._characters = 0
        self._chunks: Counter[str] = Counter()
        self._encoded: list[bytes] = []  # the same chunks, in the same order
        self._pending_words: Counter[str] = Counter()
        self._pending_part_ends: list[int] = []  # among those words
        self.part_ends: list[int] = []

    def add(self, corpus: Corpus) -> Iterator[int]:
        """Count `corpus` as this is iterated. Yields the characters done since the last yield."""
        if isinstance(corpus, str | list):  # its length is known, so words may pay from the start
            documents = [corpus] if isinstance(corpus, str) else corpus
            if sum(len(each) for each in documents if type(each) is str) > _CHARACTERS_BEFORE_WORDS:
                self._characters += _CHARACTERS_BEFORE_WORDS
        for document, weight in weighted_documents(corpus):
            yield from self.add_document(document, weight)

    def add_all(self, corpus: Corpus) -> None:
        _run(self.add(corpus))

    def check_compatible(self, counts: ChunkCounts) -> None:
        theirs = (counts._splitter, {*counts._special_texts}, counts._normalizer)
        if theirs != (self.splitter, {*self.special_texts}, self.normalizer):
            raise BpeError(
                "These counts were made with another split or other special tokens, or were "
                "normalized otherwise. Use the same in every call of bpe.count and in bpe.train."
            )

    def end_part(self) -> None:
        """After the next flush, `part_ends` says how many distinct chunks came before this call."""
        self._pending_part_ends.append(len(self._pending_words))
        if not self._pending_words:
            _run(self.flush())

    def self_contained(self, parts: Iterable[str]) -> Iterator[str]:
        """Re-cut the parts of one long document so that each counts alone as it would in place.

        A split without safe boundaries holds the document from one special token to the next.
        """
        if self.by_lines:
            return _whole_lines(parts)
        return Boundaries(self._segmenter, self.splitter, "allow").blocks(parts)

    def segments(self, document: str) -> list[str]:
        """The normalized text between special tokens. Faster than `Segmenter`, as flags are off."""
        texts = self._specials.split(document) if self.special_texts else [document]
        if self.by_lines:
            texts = [line for text in texts for line in text.split("\n")]
        return list(map(self.normalizer.apply, filter(None, texts))) if self.normalizer else texts

    def flush(self) -> Iterator[int]:
        """Split the words counted so far into chunks, a slice at a time."""
        pending = iter(self._pending_words.items())
        for start, end in pairwise([0, *self._pending_part_ends]):
            yield from self._add_words(islice(pending, end - start))
            self.part_ends.append(len(self._chunks))
        yield from self._add_words(pending)
        self._pending_words.clear()
        self._pending_part_ends.clear()

    def result(self) -> ChunkCounts:
        _run(self.flush())
        chunks = dict(zip(self._encoded, self._chunks.values(), strict=True))
        return ChunkCounts(chunks, self.splitter, self.special_texts, self.normalizer)

    def add_document(self, document: str, weight: int) -> Iterator[int]:
        if self.by_lines and weight == 1:
            yield from self._add_lines(document)
            return
        for text in self.segments(document):
            if self.splitter.has_words and weight == 1:
                for block in boundaries.blocks(text):
                    yield from self._add_block(block)
            elif weight:
                yield from self.flush()
                for batch in self.splitter.batches(text):
                    self._add_weighted([batch], [weight])
                    yield sum(map(len, batch))

    def _add_lines(self, document: str) -> Iterator[int]:
        """Many at once, since a call for each would cost more than the counting."""
        step = boundaries.BLOCK_LENGTH
        for block in _whole_lines(document[at : at + step] for at in range(0, len(document), step)):
            self._chunks.update(chain.from_iterable(self.splitter.split_each(self.segments(block))))
            self._encode_new_chunks()
            yield len(block)

    def _add_block(self, block: str) -> Iterator[int]:
        self._characters += len(block)
        if self._characters <= _CHARACTERS_BEFORE_WORDS:
            self._chunks.update(self.splitter.split(block))
            self._encode_new_chunks()
        else:
            self._pending_words.update(words.words(block))
            if len(self._pending_words) > _MOST_PENDING_WORDS:
                yield from self.flush()
        yield len(block)

    def _add_words(self, pending: Iterator[tuple[str, int]]) -> Iterator[int]:
        while batch := list(islice(pending, _BATCH)):
            # Each word counts once, in order. Then words with as many repeats are split together.
            self._chunks.update(self._split_words(map(itemgetter(0), batch)))
            repeated = defaultdict[int, list[str]](list)
            for word, weight in batch:
                if weight > 1:
                    repeated[weight - 1].append(word)
            self._add_weighted(map(self._split_words, repeated.values()), repeated)
            yield 0

    def _split_words(self, spelled: Iterable[str]) -> list[str]:
        return [*chain.from_iterable(map(self.splitter.split, words.texts_of(spelled)))]

    def _add_weighted(self, groups: Iterable[list[str]], weights: Iterable[int]) -> None:
        counts, count_of = self._chunks, self._chunks.get
        for chunks, weight in zip(groups, weights, strict=True):
            if weight == 1 and len(chunks) > _FEW_CHUNKS:
                counts.update(chunks)
                continue
            for chunk in chunks:
                counts[chunk] = count_of(chunk, 0) + weight
        self._encode_new_chunks()

    def _encode_new_chunks(self) -> None:
        newest_first = islice(reversed(self._chunks), len(self._chunks) - len(self._encoded))
        new = [chunk.encode("utf-8", "surrogateescape") for chunk in newest_first]
        self._encoded += reversed(new)
        self._bytes += sum(map(len, new))
        _check_size(self._bytes, self._most_bytes)


def weighted_documents(corpus: Corpus) -> Iterator[tuple[str, int]]:
    """Each document of any kind of corpus, with how often it occurs."""
    if isinstance(corpus, Mapping):
        return ((as_text(word), _checked_weight(word, times)) for word, times in corpus.items())
    if isinstance(corpus, str | bytes | bytearray):
        return iter([(as_text(corpus), 1)])
    if isinstance(corpus, Iterable):
        return ((as_text(document), 1) for document in corpus)
    raise BpeError(
        f"A {type(corpus).__name__} is no corpus. Give text, bytes, an iterable of "
        "documents, or {word: count}."
    )


def _whole_lines(parts: Iterable[str]) -> Iterator[str]:
    held: list[str] = []
    for part in parts:
        if cut := part.rfind("\n") + 1:
            yield "".join([*held, part[:cut]])
            held.clear()
        held.append(part[cut:])
    yield "".join(held)


def _check_size(size: int, most_bytes: int) -> None:
    if size > most_bytes:
        raise BpeError(
            f"The corpus's distinct chunks pass the limit of {most_bytes // limits.MB} MB. "
            "Train on a sample, or choose a split that cuts the text into words."
        )


def _checked_weight(word: Document, weight: int) -> int:
    if not isinstance(weight, int) or weight < 0:
        raise BpeError(
            f"The count of {quoted(word)} is {quoted(weight)}. Give a whole number, 0 or more."
        )
    return weight


def _run(slices: Iterator[int]) -> None:
    for _ in slices:
        pass
