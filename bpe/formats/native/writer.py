"""Writes our format. Whatever has its default value is left out."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from bpe.formats.common import capabilities
from bpe.formats.common.json_text import block, finished, inline, members
from bpe.formats.native.notation import NAME, VERSION, token_text
from bpe.models.bpe import BYTE_TOKENS, Bpe, RankBpe
from bpe.splitting import Pattern, Splitter
from bpe.tokenizer.definition import Definition, Template

_LABEL_BYTES = 48


def write(definition: Definition) -> tuple[str]:
    return (finished(members(dict(_fields(definition)), 0)),)


def _fields(definition: Definition) -> Iterator[tuple[str, str]]:
    vocabulary, training = capabilities.byte_level_model(definition), definition.training
    yield "format", inline(NAME)
    yield "version", inline(VERSION)
    yield "split", _split(definition.splitter)
    if capabilities.normalization(definition):
        yield "normalization", inline(capabilities.normalization(definition))
    if definition.added:
        yield "added_tokens", block(map(_record, definition.added), "[]", 1)
    if definition.template != Template():
        yield "template", _record(definition.template)
    if training:
        yield "training", _record(training, without="counts")
    if isinstance(vocabulary, RankBpe):
        yield "ranks", _token_rows(vocabulary.tokens)
        return
    if vocabulary.whole_chunks:
        yield "whole_chunks", inline(True)
    if vocabulary.unknown:
        yield "unknown", _record(vocabulary.unknown)
    if (given := _given_tokens(vocabulary)) != BYTE_TOKENS:
        yield "tokens", _token_rows(given)
    counts = [f"{count}," for count in training.counts] if training else None
    rows = (
        f"[{left},{right},{id},{counts[at] if counts else ''}{_label(vocabulary.tokens[id])}]"
        for at, (left, right, id) in enumerate(vocabulary.merges)
    )
    yield "merges", block(rows, "[]", 1)


def _split(splitter: Splitter) -> str:
    if splitter.name:
        return inline(splitter.name)
    stages = (
        _record(stage).replace('"source"', '"pattern"', 1)
        if isinstance(stage, Pattern)
        else inline("prefix-space")
        for stage in splitter.pre_tokenizers
    )
    return block(stages, "[]", 1)


def _record(record: Any, without: str = "") -> str:
    kept = (field for field in fields(record) if field.init and field.name != without)
    values = ((field, getattr(record, field.name)) for field in kept)
    return inline({field.name: value for field, value in values if value != field.default})


def _given_tokens(vocabulary: Bpe) -> dict[int, bytes]:
    """The tokens that no merge makes, or that one uses before another makes them."""
    made: set[int] = set()
    used_early: set[int] = set()
    for left, right, id in vocabulary.merges:
        used_early |= {left, right} - made
        made.add(id)
    derived = made - used_early
    return {id: token for id, token in vocabulary.tokens.items() if id not in derived}


def _token_rows(tokens: Mapping[int, bytes]) -> str:
    return block((f"[{id},{inline(token_text(tokens[id]))}]" for id in sorted(tokens)), "[]", 1)


def _label(token: bytes) -> str:
    if len(token) > _LABEL_BYTES:
        return inline(token[:_LABEL_BYTES].decode("utf-8", "ignore") + "…")
    return inline(token_text(token))
