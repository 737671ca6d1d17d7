"""The request of the Trace view."""

from itertools import takewhile
from typing import Literal, TypedDict

from bpe import display
from bpe.analysis import tracing
from bpe.display.direction import Direction, Order, direction_of, reading_order
from bpe.playground.drawing import Chip, chip, text_of
from bpe.playground.encoding import SpecialMode
from bpe.playground.session import OpenTokenizer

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
    """It has no `symbols` if it is an added token, or if the model does not encode by merging."""

    text: display.MarkedText
    direction: Direction
    symbols: list[Chip]
    firings: list[Firing]
    tokens: list[Chip]


class Trace(TypedDict):
    isCut: bool
    characters: list[TracedCharacter]
    characterOrder: Order | None
    chunks: list[TracedChunk]
    chunkOrder: Order | None
    alphabet: Literal["bytes", "characters"]
    ids: list[int]


def trace(
    tokenizer: OpenTokenizer, text: str, special: SpecialMode, merges: int | None = None
) -> Trace:
    core = tokenizer.tokenizer
    traced = tracing.trace(core, text[:_TRACED_CHARACTERS], special)
    return {
        "isCut": len(text) > _TRACED_CHARACTERS,
        "characters": [
            {"text": display.visible(letter), "codePoint": code, "utf8": list(utf8)}
            for letter, code, utf8 in traced.characters
        ],
        "characterOrder": reading_order([character.text for character in traced.characters]),
        "chunks": [_chunk(tokenizer, chunk, merges) for chunk in traced.chunks],
        "chunkOrder": reading_order([text_of(core, chunk.ids) for chunk in traced.chunks]),
        "alphabet": "bytes" if tokenizer.is_byte_level else "characters",
        "ids": tokenizer.rewind(traced.ids, merges),
    }


def _chunk(tokenizer: OpenTokenizer, chunk: tracing.ChunkTrace, merges: int | None) -> TracedChunk:
    core = tokenizer.tokenizer
    # The earliest merge that fits always fires next, so once one is too late, so are all that fit.
    firings = takewhile(lambda firing: merges is None or firing.number <= merges, chunk.firings)
    return {
        "text": display.visible(chunk.text),
        "direction": direction_of(chunk.text.lstrip()),
        "symbols": [chip(core, id) for id in chunk.byte_ids],
        "firings": [
            {"number": number, "position": position, "made": chip(core, ids[position])}
            for number, _, position, ids in firings
        ],
        "tokens": [chip(core, id) for id in tokenizer.rewind(chunk.ids, merges)],
    }
