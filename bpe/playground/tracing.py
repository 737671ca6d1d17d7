"""The request of the Trace view."""

from typing import TypedDict

from bpe import analysis, display
from bpe.analysis.tracing import ChunkTrace
from bpe.playground.drawing import Chip, chip
from bpe.playground.encoding import SpecialMode
from bpe.playground.session import OpenTokenizer
from bpe.tokenizer import Tokenizer

_TRACED_CHARACTERS = 240


class TracedCharacter(TypedDict):
    text: display.MarkedText
    codePoint: int
    utf8: list[int]


class Firing(TypedDict):
    number: int
    position: int
    made: Chip


class TracedChunk(TypedDict):
    text: display.MarkedText
    isAdded: bool
    symbols: list[Chip]
    firings: list[Firing]
    tokens: list[Chip]


class Trace(TypedDict):
    isCut: bool
    characters: list[TracedCharacter]
    chunks: list[TracedChunk]
    ids: list[int]


def trace(tokenizer: OpenTokenizer, text: str, special: SpecialMode) -> Trace:
    core = tokenizer.tokenizer
    traced = analysis.trace(core, text[:_TRACED_CHARACTERS], special)
    return {
        "isCut": len(text) > _TRACED_CHARACTERS,
        "characters": [
            {"text": display.visible(letter), "codePoint": code, "utf8": list(utf8)}
            for letter, code, utf8 in traced.characters
        ],
        "chunks": [_chunk(core, chunk) for chunk in traced.chunks],
        "ids": traced.ids,
    }


def _chunk(tokenizer: Tokenizer, chunk: ChunkTrace) -> TracedChunk:
    return {
        "text": display.visible(chunk.text),
        "isAdded": chunk.is_added,
        "symbols": [chip(tokenizer, id) for id in chunk.byte_ids],
        "firings": [
            {"number": number, "position": position, "made": chip(tokenizer, ids[position])}
            for number, _, position, ids in chunk.firings
        ],
        "tokens": [chip(tokenizer, id) for id in chunk.ids],
    }
