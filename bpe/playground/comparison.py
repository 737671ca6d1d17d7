"""Requests of the Compare view. `merges` limits the first tokenizer, which is the one in use."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import TypedDict

from bpe.analysis.comparison import disagreements, token_ends
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.encoding import SpecialMode, admitted, full_encoding
from bpe.playground.session import OpenTokenizer
from bpe.work import Progress, Work

_DRAWN_CHARACTERS = 2000


class ComparedRow(Drawing):
    """`total` counts the tokens of the whole text, though only its start may be drawn."""

    total: int
    disputed: list[int]


class Comparison(TypedDict):
    """`drawnCharacters` is null when the whole text is drawn."""

    drawnCharacters: int | None
    rows: list[ComparedRow]


def compare(
    tokenizers: Sequence[OpenTokenizer], text: str, special: SpecialMode, merges: int | None = None
) -> Work[Comparison]:
    text, totals, ends = admitted(text), [], []
    for tokenizer, used in _with_merges(tokenizers, merges):
        ids = yield from full_encoding(tokenizer, text, special)
        rewind = partial(tokenizer.rewind, merges=used)
        totals.append(len(rewind(ids)))
        ends.append(token_ends(tokenizer.tokenizer, text[:_DRAWN_CHARACTERS], special, rewind))
    compared = zip(tokenizers, totals, disagreements(ends), strict=True)
    return {
        "drawnCharacters": _DRAWN_CHARACTERS if len(text) > _DRAWN_CHARACTERS else None,
        "rows": [
            {**drawing(tokenizer.tokenizer, ids), "total": total, "disputed": disputed}
            for tokenizer, total, (ids, disputed) in compared
        ],
    }


def costs(
    tokenizers: Sequence[OpenTokenizer], texts: Sequence[str], merges: int | None = None
) -> Work[list[list[int]]]:
    """The length in tokens of each text under each tokenizer."""
    rows = []
    for done, text in enumerate(texts):
        yield Progress("Encoding", done / len(texts))
        rows.append(
            [
                len(tokenizer.rewind(tokenizer.tokenizer.encode(text, "text"), used))
                for tokenizer, used in _with_merges(tokenizers, merges)
            ]
        )
    return rows


def _with_merges(
    tokenizers: Sequence[OpenTokenizer], merges: int | None
) -> Iterator[tuple[OpenTokenizer, int | None]]:
    return zip(tokenizers, chain([merges], repeat(None)), strict=False)
