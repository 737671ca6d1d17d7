"""Tokens, ready for the page to draw."""

from collections.abc import Sequence
from typing import TypedDict

from bpe import display
from bpe.display.direction import Direction
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.utf8 import as_text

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
    layout: display.Layout


def chip(tokenizer: Tokenizer, id: int) -> Chip:
    (token,) = pipeline_of(tokenizer).look_up([id])
    text = display.text_lookup(tokenizer)(id)
    shown = display.visible_spelling(token[:_CHIP_BYTES], text[:_CHIP_BYTES])
    return {"id": id, "colour": display.colours([id])[0], "text": shown}


def drawing(tokenizer: Tokenizer, ids: Sequence[int], opening: Direction | None = None) -> Drawing:
    layout = display.lay_out(tokenizer, ids, opening)
    return {"ids": list(ids), "colours": list(display.colours(ids)), "layout": layout}


def text_of(tokenizer: Tokenizer, ids: Sequence[int]) -> str:
    """What the tokens stand for, as part of a longer text."""
    return as_text(b"".join(map(display.text_lookup(tokenizer), ids)))
