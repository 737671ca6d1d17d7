"""How tokens look, decided once for the page, notebooks, slides and the terminal. Internal."""

from bpe.display.cells import Cell, Cluster, block_starts, cells, colours
from bpe.display.labels import Parts, label, plain, token_parts, visible
from bpe.display.tokenized import TokenizedText

__all__ = [
    "Cell",
    "Cluster",
    "Parts",
    "TokenizedText",
    "block_starts",
    "cells",
    "colours",
    "label",
    "plain",
    "token_parts",
    "visible",
]
