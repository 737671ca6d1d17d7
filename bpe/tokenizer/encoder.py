"""Text to ids, through two caches: one of words, one of chunks."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from bpe.memo import Memo
from bpe.splitting import Splitter, words
from bpe.tokenizer.vocabulary import Vocabulary

Ids = tuple[int, ...]


class Encoder:
    def __init__(self, vocabulary: Vocabulary, splitter: Splitter) -> None:
        self._splitter = splitter
        self._chunk_ids = chunk_ids = Memo(_chunk_encoder(vocabulary)).__getitem__
        split, word_text = splitter.split, words.word_text

        def encode_word(word: str) -> Ids:
            chunks = split(word_text(word))
            if len(chunks) == 1:
                return chunk_ids(chunks[0])
            return tuple(chain.from_iterable(map(chunk_ids, chunks)))

        self._word_ids = Memo(encode_word).__getitem__

    def slices(self, text: str) -> Iterator[Iterable[int]]:
        """The ids of `text`, which holds no added token, a slice at a time."""
        if self._splitter.has_words:
            for block in words.blocks(text):
                yield chain.from_iterable(map(self._word_ids, words.words(block)))
        else:
            for chunks in self._splitter.batches(text):
                yield chain.from_iterable(map(self._chunk_ids, chunks))


def _chunk_encoder(vocabulary: Vocabulary) -> Callable[[str], Ids]:
    tables = vocabulary.tables
    merge, id_of_part = tables.merger.merge, tables.id_of_part.__getitem__
    part_of_byte, has_every_byte = tables.part_of_byte, not vocabulary.missing_bytes
    whole_chunk_id = (vocabulary.ids if vocabulary.whole_chunks else {}).get

    def encode_chunk(chunk: str) -> Ids:
        data = chunk.encode("utf-8", "surrogateescape")
        if (id := whole_chunk_id(data)) is not None:
            return (id,)
        if has_every_byte:
            parts = [part_of_byte[value] for value in data]
        else:
            parts = first_parts(vocabulary, data)[0]
        return tuple(map(id_of_part, merge(parts)))

    return encode_chunk


def first_parts(vocabulary: Vocabulary, data: bytes) -> tuple[list[bytes], list[int]]:
    """The parts that merging starts from, and the byte offset of each.

    A byte that has no token becomes the unknown token, or is dropped, as in Hugging Face.
    """
    tables = vocabulary.tables
    parts, offsets = [], []
    fusing = False
    for offset, value in enumerate(data):
        known = tables.part_of_byte[value]
        if part := known or (b"" if fusing else tables.unknown_part):
            parts.append(part)
            offsets.append(offset)
        fusing = not known and bool(vocabulary.unknown and vocabulary.unknown.fuse)
    return parts, offsets
