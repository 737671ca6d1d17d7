"""The request of the Trace view."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Literal, TypedDict

from bpe import display
from bpe.analysis.tracing import trace_chunk
from bpe.display.direction import Direction, Order, direction_of
from bpe.display.labels import BYTE_TOKEN
from bpe.display.layout import reading_order
from bpe.errors import quoted
from bpe.models import Model
from bpe.models.bpe import Bpe, Merging
from bpe.models.unigram import Lattice
from bpe.models.wordpiece import LongestMatches, WordPiece
from bpe.playground.changes import Change, changes
from bpe.playground.drawing import Chip, chip, text_of
from bpe.playground.encoding import SpecialMode
from bpe.playground.held import OpenTokenizer
from bpe.playground.lattices import ShownLattice, lattices
from bpe.tokenizer import Tokenizer, definition_of, pipeline_of
from bpe.tokenizer.normalizers import steps_of
from bpe.tokenizer.pipeline import ExplainedChunk
from bpe.utf8 import as_bytes, as_text

Method = Literal["merges", "matches", "lattice", "other"]

_TRACED_CHARACTERS = 240
_METHODS: dict[type, Method] = {Merging: "merges", LongestMatches: "matches", Lattice: "lattice"}


class TracedCharacter(TypedDict):
    text: display.MarkedText
    codePoint: int
    utf8: list[int]


class ShownFiring(TypedDict):
    number: int
    position: int
    made: Chip


class ShownMatch(TypedDict):
    """WordPiece's longest token at one place, and the text that is left after it."""

    token: Chip
    rest: display.MarkedText | None


class ShownStage(TypedDict):
    description: str
    changes: list[Change]  # empty if it changes nothing in this text


class TracedChunk(TypedDict):
    """It has no `symbols` if it is an added token, or if the model does not encode by merging."""

    text: display.MarkedText
    direction: Direction
    symbols: list[Chip]
    firings: list[ShownFiring]
    matches: list[ShownMatch]
    lattices: list[ShownLattice]
    note: str  # on text that has no token
    tokens: list[Chip]


class ShownTrace(TypedDict):
    isCut: bool
    characters: list[TracedCharacter]
    characterOrder: Order | None
    normalizers: list[ShownStage]
    preTokenizers: list[str]
    method: Method
    chunks: list[TracedChunk]
    chunkOrder: Order | None
    alphabet: Literal["bytes", "characters"]
    ids: list[int]
    template: tuple[list[Chip], list[Chip]]
    decoder: ShownStage | None


def trace(
    tokenizer: OpenTokenizer, text: str, special: SpecialMode, merges: int | None = None
) -> ShownTrace:
    core, start = tokenizer.tokenizer, as_text(text[:_TRACED_CHARACTERS])
    definition, explained = definition_of(core), list(pipeline_of(core).explain(start, special))
    chunks = [_chunk(tokenizer, chunk, merges) for chunk in explained]
    ids = [token["id"] for chunk in chunks for token in chunk["tokens"]]
    template, decoder, decoded = definition.post_processor, definition.decoder, core.decode(ids)
    steps = {type(chunk.explanation.steps) for chunk in explained if chunk.explanation}
    return {
        "isCut": len(text) > _TRACED_CHARACTERS,
        "characters": [
            {"text": display.visible(letter), "codePoint": ord(letter), "utf8": [*as_bytes(letter)]}
            for letter in start
        ],
        "characterOrder": reading_order(list(start)),
        "normalizers": list(_normalizers(core, start, special)),
        "preTokenizers": [stage.description for stage in definition.splitter.pre_tokenizers],
        "method": next((_METHODS[kind] for kind in _METHODS if kind in steps), "other"),
        "chunks": chunks,
        "chunkOrder": reading_order(
            [text_of(core, [token.id for token in chunk.tokens]) for chunk in explained]
        ),
        "alphabet": "bytes" if tokenizer.is_byte_level else "characters",
        "ids": ids,
        "template": (_chips(core, template.prefix), _chips(core, template.suffix)),
        "decoder": ShownStage(
            description=decoder.description if decoder else "Join the tokens",
            changes=changes(start, decoded),
        )
        if decoder or decoded != start
        else None,
    }


def _normalizers(tokenizer: Tokenizer, text: str, special: SpecialMode) -> Iterator[ShownStage]:
    """Each runs on the text between the added tokens that are found before normalizing."""
    segments = pipeline_of(tokenizer).segmenter.segments(text, special)
    sources = {each.source: not each.token or each.token.normalized for each in segments}
    texts = [text[start:end] for start, end in sources]
    for normalizer in steps_of(definition_of(tokenizer).normalizer):
        before = "".join(texts)
        texts = [
            normalizer.apply(text) if is_normalized else text
            for text, is_normalized in zip(texts, sources.values(), strict=True)
        ]
        yield {"description": normalizer.description, "changes": changes(before, "".join(texts))}


def _chunk(tokenizer: OpenTokenizer, chunk: ExplainedChunk, merges: int | None) -> TracedChunk:
    core, merged = tokenizer.tokenizer, trace_chunk(chunk)
    steps, ids = chunk.explanation and chunk.explanation.steps, tokenizer.rewind(merged.ids, merges)
    # The earliest merge that fits always fires next, so once one is too late, so are all that fit.
    firings = takewhile(lambda firing: merges is None or firing.number <= merges, merged.firings)
    return {
        "text": display.visible(chunk.text),
        "direction": direction_of(chunk.text.lstrip()),
        "symbols": _chips(core, merged.byte_ids),
        "firings": [
            {"number": number, "position": position, "made": chip(core, ids[position])}
            for number, _, position, ids in firings
        ],
        "matches": list(_matches(core, chunk.text, steps, ids))
        if isinstance(steps, LongestMatches)
        else [],
        "lattices": list(lattices(core, chunk.text, steps)) if isinstance(steps, Lattice) else [],
        "note": _note(tokenizer.model, chunk),
        "tokens": _chips(core, ids),
    }


def _matches(
    tokenizer: Tokenizer, chunk: str, steps: LongestMatches, ids: list[int]
) -> Iterator[ShownMatch]:
    """From `ids`, which follow the merge slider, unless the chunk turned out unknown."""
    if steps.is_too_long or steps.stuck_at is not None:
        ids = [match.id for match in steps.matches]
    model, rest = definition_of(tokenizer).model, chunk
    prefix = model.prefix if isinstance(model, WordPiece) else ""
    for place, id in enumerate(ids):
        rest = rest[len(as_text(model.tokens[id])) - len(prefix) * bool(place) :]
        yield {"token": chip(tokenizer, id), "rest": display.visible(rest) if rest else None}


def _note(model: Model, chunk: ExplainedChunk) -> str:
    if not (explanation := chunk.explanation):
        return ""
    if isinstance(steps := explanation.steps, LongestMatches):
        if steps.is_too_long:
            return "The word is too long, so it is unknown."
        if steps.stuck_at is None:
            return ""
        return f"No token fits at {quoted(chunk.text[steps.stuck_at])}, so the word is unknown."
    is_fallback = isinstance(steps, Lattice) or (
        isinstance(model, Bpe) and bool(model.alphabet.fallback(b" "))
    )
    covered = [
        (id, chunk.text[start:end]) for id, (start, end) in zip(*explanation[:2], strict=True)
    ]
    if missing := [text for id, text in covered if id == model.unknown_id and text]:
        return f"The vocabulary lacks {_listed(missing)}, so the unknown token stands in."
    if is_fallback and (
        missing := [text for id, text in covered if BYTE_TOKEN.fullmatch(model.tokens[id])]
    ):
        return f"The vocabulary lacks {_listed(missing)}, so it falls back to bytes."
    return ""


def _listed(texts: list[str]) -> str:
    return ", ".join(map(quoted, dict.fromkeys(texts)))


def _chips(tokenizer: Tokenizer, ids: Iterable[int]) -> list[Chip]:
    return [chip(tokenizer, id) for id in ids]
