"""Requests of the Compare view."""

from collections.abc import Sequence
from typing import TypedDict

from bpe import analysis
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.encoding import SpecialMode
from bpe.playground.session import OpenTokenizer
from bpe.work import Progress, Work

_COMPARED_CHARACTERS = 2000


class ComparedRow(Drawing):
    disputed: list[int]


class Comparison(TypedDict):
    isCut: bool
    rows: list[ComparedRow]


def compare(tokenizers: Sequence[OpenTokenizer], text: str, special: SpecialMode) -> Comparison:
    cores = [tokenizer.tokenizer for tokenizer in tokenizers]
    compared = analysis.compare(cores, text[:_COMPARED_CHARACTERS], special)
    return {
        "isCut": len(text) > _COMPARED_CHARACTERS,
        "rows": [
            {**drawing(core, ids), "disputed": disputed}
            for core, (ids, disputed) in zip(cores, compared, strict=True)
        ],
    }


def costs(tokenizers: Sequence[OpenTokenizer], texts: Sequence[str]) -> Work[list[list[int]]]:
    """The length in tokens of each text under each tokenizer."""
    rows = []
    for done, text in enumerate(texts):
        yield Progress("Encoding", done / len(texts))
        rows.append([len(tokenizer.tokenizer.encode(text, "text")) for tokenizer in tokenizers])
    return rows
