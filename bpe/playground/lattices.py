"""Unigram's lattice, laid out in rows for Trace."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypedDict

from bpe import display
from bpe.models.unigram import Edge, Lattice
from bpe.playground.drawing import Chip, chip
from bpe.tokenizer import Tokenizer


class ShownEdge(TypedDict):
    """A token that fits from character `start` up to `end`. Row 0 is the winning path."""

    start: int
    end: int
    row: int
    token: Chip | None  # None for a character that has no token
    score: float


class ShownLattice(TypedDict):
    characters: list[display.MarkedText]
    edges: list[ShownEdge]
    best: list[float]  # the score of the best path to the end of each character


def lattices(tokenizer: Tokenizer, chunk: str, lattice: Lattice) -> Iterator[ShownLattice]:
    """One for each word, if the chunk has several and no token spans them."""
    spanned = {at for edge in lattice.edges for at in range(edge.start + 1, edge.end)}
    starts = [at for at in range(1, len(chunk)) if chunk[at] in "▁ " and at not in spanned]
    winners = {(edge.start, edge.end) for edge in lattice.path}
    for first, last in pairwise([0, *starts, len(chunk)]):
        edges = [edge for edge in lattice.edges if first <= edge.start < last]
        yield {
            "characters": [display.visible(letter) for letter in chunk[first:last]],
            "edges": [
                {
                    "start": edge.start - first,
                    "end": edge.end - first,
                    "row": row,
                    "token": None if edge.id is None else chip(tokenizer, edge.id),
                    "score": edge.score,
                }
                for edge, row in zip(edges, _rows(edges, winners), strict=True)
            ],
            "best": [score - lattice.best[first] for score in lattice.best[first + 1 : last + 1]],
        }


def _rows(edges: list[Edge], winners: set[tuple[int, int]]) -> Iterator[int]:
    """Each other edge takes the first row that is free. They come in order of their starts."""
    ends: list[int] = []
    for edge in edges:
        if (edge.start, edge.end) in winners:
            yield 0
            continue
        row = next((row for row, end in enumerate(ends) if end <= edge.start), len(ends))
        ends[row : row + 1] = [edge.end]
        yield row + 1
