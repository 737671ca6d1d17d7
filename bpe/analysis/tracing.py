"""One encoding, taken step by step."""

from typing import NamedTuple

from bpe.tokenizer import Tokenizer
from bpe.tokenizer.encoder import first_parts
from bpe.tokenizer.merging import Join
from bpe.tokenizer.stretches import Special
from bpe.tokenizer.vocabulary import Vocabulary
from bpe.utf8 import as_bytes, as_text


class Character(NamedTuple):
    text: str
    code_point: int
    utf8: bytes


class Firing(NamedTuple):
    """A merge that fired, and the chunk just after."""

    number: int  # of the merge in the tokenizer, from 1
    pair: tuple[int, int]
    position: int  # of the new token in `ids`
    ids: list[int]


class ChunkTrace(NamedTuple):
    text: str
    is_added: bool  # a special token or its kin: matched whole, never merged
    byte_ids: list[int]
    firings: list[Firing]
    ids: list[int]  # past the last firing only if the vocabulary takes a whole chunk as one token


class Trace(NamedTuple):
    characters: list[Character]
    chunks: list[ChunkTrace]
    ids: list[int]


def trace(tokenizer: Tokenizer, text: str | bytes, special: Special = "allow") -> Trace:
    """Characters, bytes, chunks, each merge that fires, and ids. Meant for a sentence or two."""
    text = as_text(text)
    definition = tokenizer._definition
    chunks: list[ChunkTrace] = []
    for stretch in tokenizer._cutter.cut(text, special):
        if stretch.token:
            chunks.append(ChunkTrace(stretch.text, True, [], [], [stretch.token.id]))
        else:
            pieces = definition.splitter.split(stretch.text)
            chunks += (_trace_chunk(piece, definition.vocabulary) for piece in pieces)
    characters = [Character(letter, ord(letter), as_bytes(letter)) for letter in text]
    return Trace(characters, chunks, [id for chunk in chunks for id in chunk.ids])


def _trace_chunk(chunk: str, vocabulary: Vocabulary) -> ChunkTrace:
    data, id_of_part = as_bytes(chunk), vocabulary.tables.id_of_part
    parts = first_parts(vocabulary, data)[0]
    ids = byte_ids = [id_of_part[part] for part in parts]
    starts = list(range(len(parts)))
    log: list[Join] = []
    vocabulary.tables.merger.merge_in_place(parts, log)
    firings = []
    for rank, left, _, part in log:
        at = starts.index(left)
        del starts[at + 1]
        pair, ids = (ids[at], ids[at + 1]), [*ids[:at], id_of_part[part], *ids[at + 2 :]]
        firings.append(Firing(vocabulary.merge_index(rank) + 1, pair, at, ids))
    if vocabulary.whole_chunks and data in vocabulary.ids:
        ids = [vocabulary.ids[data]]
    return ChunkTrace(chunk, False, byte_ids, firings, ids)
