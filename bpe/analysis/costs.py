"""Bytes per token of several texts under several tokenizers, for the page and the command."""

from collections.abc import Sequence
from typing import NamedTuple

from bpe.display.spreadsheet import to_csv
from bpe.measuring.measures import Evaluation

_OPENING_CHARACTERS = 24


class CostTable(NamedTuple):
    """The names of the tokenizers, and each text's name with an evaluation for each of those."""

    tokenizers: Sequence[str]
    texts: Sequence[tuple[str, Sequence[Evaluation]]]

    def cells(self) -> list[list[str]]:
        """The headings, then a row for each text."""
        rows = [[name, f"{row[0].bytes:,}", *map(cost_cell, row)] for name, row in self.texts]
        return [["Text", "Bytes", *self.tokenizers], *rows]

    def csv(self) -> bytes:
        """With more digits than `cells`, and with the counts of tokens too."""
        units = ("bytes per token", "tokens", "lost")
        headings = (f"{name} {unit}" for unit in units for name in self.tokenizers)
        rows: list[list[str | float]] = [["text", "bytes", *headings]]
        for name, row in self.texts:
            ratios = (round(each.bytes_per_token or 0, 4) or "" for each in row)
            shares = (float(f"{each.lost:.4g}") for each in row)
            rows.append([name, row[0].bytes, *ratios, *(each.tokens for each in row), *shares])
        return to_csv(rows)


def cost_cell(found: Evaluation) -> str:
    if found.bytes_per_token is None:
        return found.loss or "-"
    return f"{found.bytes_per_token:.2f}" + (found.loss and f" ({found.loss})")


def opening(text: str) -> str:
    r"""A name for a typed text.

    >>> opening("Call me\nIshmael. Some years ago")
    'Call me Ishmael. Some ye…'
    """
    line = " ".join(text.split())
    return line[:_OPENING_CHARACTERS] + "…" * (len(line) > _OPENING_CHARACTERS)
