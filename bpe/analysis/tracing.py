"""One encoding, taken step by step."""

from typing import NamedTuple

from bpe.models.bpe import Merging
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.tokenizer.pipeline import ExplainedChunk
from bpe.tokenizer.segments import Special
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
    byte_ids: list[int]  # of the symbols that merging starts from
    firings: list[Firing]  # none for a model that does not encode by merging
    ids: list[int]  # past the last firing only if the vocabulary takes a whole chunk as one token


class Trace(NamedTuple):
    characters: list[Character]
    chunks: list[ChunkTrace]
    ids: list[int]


def trace(tokenizer: Tokenizer, text: str | bytes, special: Special = "allow") -> Trace:
    """Characters, bytes, chunks, each merge that fires, and ids. Meant for a sentence or two."""
    text = as_text(text)
    chunks = list(map(trace_chunk, pipeline_of(tokenizer).explain(text, special)))
    characters = [Character(letter, ord(letter), as_bytes(letter)) for letter in text]
    return Trace(characters, chunks, [id for chunk in chunks for id in chunk.ids])


def trace_chunk(chunk: ExplainedChunk) -> ChunkTrace:
    final_ids = [token.id for token in chunk.tokens]
    merging = chunk.explanation and chunk.explanation.steps
    if not isinstance(merging, Merging):
        return ChunkTrace(chunk.text, not chunk.explanation, [], [], final_ids)
    ids, starts, firings = merging.symbols, list(range(len(merging.symbols))), []
    for number, left, _, made in merging.steps:
        at = starts.index(left)
        del starts[at + 1]
        pair, ids = (ids[at], ids[at + 1]), [*ids[:at], made, *ids[at + 2 :]]
        firings.append(Firing(number, pair, at, ids))
    return ChunkTrace(chunk.text, False, list(merging.symbols), firings, final_ids)
