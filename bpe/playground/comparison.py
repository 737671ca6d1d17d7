"""Requests of the Compare view. `merges` limits the first tokenizer, which is the one in use."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import TypedDict

from bpe.analysis.comparison import disagreements, token_ends
from bpe.analysis.costs import cost_cell, opening
from bpe.measuring.losses import described
from bpe.measuring.measures import Evaluation
from bpe.measuring.table import MeasureTable
from bpe.playground.counted_texts import count_text, evaluate_corpus, evaluate_text
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.encoding import SpecialMode, admitted
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.wire import NamedBytes
from bpe.utf8 import as_bytes
from bpe.work import Work

_DRAWN_CHARACTERS = 2000


class ComparedRow(Drawing):
    """`total` and `loss` are of the whole text, though only its start may be drawn."""

    total: int
    loss: str  # in words; empty for none
    disputed: list[int]


class Comparison(TypedDict):
    """`drawnCharacters` is null when the whole text is drawn. `opening` can serve as its name."""

    drawnCharacters: int | None
    opening: str
    bytes: int
    rows: list[ComparedRow]


class MeasuredText(TypedDict):
    """With an item for each tokenizer in both lists."""

    name: str
    evaluations: list[str]
    isTrainingText: list[bool]


class Bars(TypedDict):
    """A row of a chart. A figure whose text is destroyed has no value, so it is never ranked."""

    values: list[float | None]
    written: list[str]


class ShownMeasures(TypedDict):
    """`cells` has the headings first. `bars` has the bytes per token of each text."""

    cells: list[list[str]]
    meanings: list[tuple[str, str]]
    bars: list[Bars]
    csv: NamedBytes


def compare(
    tokenizers: Sequence[OpenTokenizer],
    special: SpecialMode,
    text: str = "",
    corpus: OpenCorpus | None = None,
    merges: int | None = None,
) -> Work[Comparison]:
    """Of `corpus` if there is one, and else of `text`."""
    documents = corpus.held.documents if corpus else [(admitted(text), 1)]
    first = documents[0][0] if documents else ""
    size = (yield from corpus.size()) if corpus else len(as_bytes(first))
    drawn, totals, ends = first[:_DRAWN_CHARACTERS], list[tuple[int, str]](), []
    for tokenizer, used in _with_merges(tokenizers, merges):
        if corpus:
            found = yield from evaluate_corpus(tokenizer, corpus, special, used)
            totals.append((found.tokens, found.loss))
        else:
            total, loss = yield from count_text(tokenizer, first, special, used)
            totals.append((total, described(loss.share, loss.changed_share)))
        rewind = partial(tokenizer.rewind, merges=used)
        ends.append(token_ends(tokenizer.tokenizer, drawn, special, rewind))
    compared = zip(tokenizers, totals, disagreements(ends), strict=True)
    return {
        "drawnCharacters": len(drawn) if len(as_bytes(drawn)) < size else None,
        "opening": opening(drawn),
        "bytes": size,
        "rows": [
            {
                **drawing(tokenizer.tokenizer, ids),
                "total": total,
                "loss": loss,
                "disputed": disputed,
            }
            for tokenizer, (total, loss), (ids, disputed) in compared
        ],
    }


def measure(
    tokenizers: Sequence[OpenTokenizer],
    special: SpecialMode,
    text: str = "",
    corpus: OpenCorpus | None = None,
    merges: int | None = None,
) -> Work[list[str]]:
    """An `Evaluation` for each tokenizer, to give back to `measure_table`.

    It is JSON, since JavaScript would turn 1.0 into 1, and the CSV would not be the command's.
    """
    rows = []
    for tokenizer, used in _with_merges(tokenizers, merges):
        if corpus:
            found = yield from evaluate_corpus(tokenizer, corpus, special, used)
        else:
            found = yield from evaluate_text(tokenizer, admitted(text), special, used)
        size = len(tokenizer.tokenizer.tokens)
        unused = 0 if used is None else max(tokenizer.lineage.merge_count - used, 0)
        share = found.vocabulary_used * (size / (size - unused))
        rows.append(json.dumps(found._replace(vocabulary_used=share)))
    return rows


def measure_table(
    names: Sequence[str], texts: Sequence[MeasuredText], is_parallel: bool
) -> ShownMeasures:
    """`names` are those of the tokenizers."""
    rows = [
        (text["name"], [Evaluation(*json.loads(each)) for each in text["evaluations"]])
        for text in texts
    ]
    trained = {
        (place, at)
        for place, text in enumerate(texts)
        for at, is_trained in enumerate(text["isTrainingText"])
        if is_trained
    }
    table = MeasureTable(names, rows, is_parallel, trained)
    return {
        "cells": table.cells(),
        "meanings": table.meanings(),
        "bars": [
            _bars(row, text["isTrainingText"]) for (_, row), text in zip(rows, texts, strict=True)
        ],
        "csv": NamedBytes(name="measures.csv", data=table.csv()),
    }


def _bars(row: Sequence[Evaluation], is_training_text: Sequence[bool]) -> Bars:
    marked = zip(map(cost_cell, row), is_training_text, strict=True)
    return {
        "values": [each.bytes_per_token for each in row],
        "written": [cell + " (trained on)" * is_marked for cell, is_marked in marked],
    }


def _with_merges(
    tokenizers: Sequence[OpenTokenizer], merges: int | None
) -> Iterator[tuple[OpenTokenizer, int | None]]:
    return zip(tokenizers, chain([merges], repeat(None)), strict=False)
