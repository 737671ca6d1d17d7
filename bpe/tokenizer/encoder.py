"""Text to ids, through a cache of chunks."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import iadd

from bpe.memo import Memo
from bpe.splitting import Splitter
from bpe.tokenizer.vocabulary import Vocabulary

Ids = tuple[int, ...]


class Encoder:
    def __init__(self, vocabulary: Vocabulary, splitter: Splitter) -> None:
        self._splitter = splitter
        self._chunk_ids = Memo(_chunk_encoder(vocabulary)).__getitem__

    def slices(self, text: str) -> Iterator[list[int]]:
        """The ids of `text`, which holds no added token, a slice at a time."""
        for chunks in self._splitter.batches(text):
            # Unlike `chain`, this makes no iterator for each chunk's ids.
            yield reduce(iadd, map(self._chunk_ids, chunks), [])


def _chunk_encoder(vocabulary: Vocabulary) -> Callable[[str], Ids]:
    merger, id_of_part = vocabulary.tables.merger, vocabulary.tables.id_of_part.__getitem__
    has_every_byte = not vocabulary.missing_bytes
    whole_chunk_id = (vocabulary.ids if vocabulary.whole_chunks else {}).get

    def encode_chunk(chunk: str) -> Ids:
        data = chunk.encode("utf-8", "surrogateescape")
        if (id := whole_chunk_id(data)) is not None:
            return (id,)
        if has_every_byte:
            parts = merger.merge_bytes(data)
        else:
            parts = merger.merge_in_windows(first_parts(vocabulary, data)[0])
        return tuple(map(id_of_part, parts))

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
