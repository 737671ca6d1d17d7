"""Tokens, ready for the page to draw."""

from collections.abc import Sequence
from typing import TypedDict

from bpe import display
from bpe.tokenizer import Tokenizer

_CHIP_BYTES = 400  # more than a chip shows before its ellipsis; a token may have millions


class Chip(TypedDict):
    """One token on its own."""

    id: int
    colour: int
    text: display.MarkedText


class Drawing(TypedDict):
    """A short row of tokens."""

    ids: list[int]
    colours: list[int]
    clusters: list[display.Cluster]


def chip(tokenizer: Tokenizer, id: int) -> Chip:
    text = display.visible_token(tokenizer.decode_bytes([id])[:_CHIP_BYTES])
    return {"id": id, "colour": display.colours([id])[0], "text": text}


def drawing(tokenizer: Tokenizer, ids: Sequence[int]) -> Drawing:
    colours = list(display.colours(ids))
    return {"ids": list(ids), "colours": colours, "clusters": clusters(tokenizer, ids)}


def clusters(tokenizer: Tokenizer, ids: Sequence[int]) -> list[display.Cluster]:
    return display.clusters(map(tokenizer.tokens.__getitem__, ids))
