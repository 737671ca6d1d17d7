"""Tokens as HTML that needs no style sheet and no script."""

from collections.abc import Iterator, Sequence
from html import escape

from bpe.display.cells import Cell, colours
from bpe.display.labels import SYMBOLS, Parts
from bpe.display.palette import EDGE, FAINT_INK, FILLS, FONT, INK

_TEXT = (
    f"font:16px/2 {FONT};color:{INK};background:#fff;padding:8px;white-space:pre-wrap;"
    "overflow-wrap:anywhere;unicode-bidi:plaintext"
)
_CLUSTER = "display:inline-block;text-align:center;line-height:1.4;margin:0 1px;direction:ltr"


def to_html(ids: Sequence[int], cells: Sequence[Cell]) -> str:
    tokens = zip(ids, colours(ids), strict=True)
    body = "".join(_cell(cell, tokens) for cell in cells)
    # The class keeps a notebook from typesetting text between dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_TEXT}">{body}</div>'


def _cell(cell: Cell, tokens: Iterator[tuple[int, int]]) -> str:
    if isinstance(cell, tuple):
        return _token(cell, *next(tokens), breaks=True)
    pieces = "".join(_token(piece, *next(tokens), breaks=False) for piece in cell["pieces"])
    direction = "&rlm;" * cell["rightToLeft"]
    return (
        f'{direction}<span style="{_CLUSTER}"><bdi>{_parts(cell["whole"], breaks=False)}</bdi>'
        f'<span style="display:block;font-size:11px">{pieces}</span></span>{direction}'
    )


def _token(parts: Parts, id: int, colour: int, *, breaks: bool) -> str:
    style = f"background:{FILLS[colour]};box-shadow:inset 0 0 0 1px {EDGE};border-radius:4px"
    style += ";padding:3px 0" if breaks else ";padding:0 2px;unicode-bidi:isolate"
    return f'<span title="{id}" style="{style}">{_parts(parts, breaks=breaks)}</span>'


def _parts(parts: Parts, *, breaks: bool) -> str:
    return "".join(
        _mark(part, breaks=breaks) if index % 2 else escape(part)
        for index, part in enumerate(parts)
    )


def _mark(mark: str, *, breaks: bool) -> str:
    size = ";font-size:11px;padding:0 1px" if len(mark) > 1 else ""
    before = "<wbr>" if mark == " " else ""
    after = "<br>" if mark == "\n" and breaks else ""
    return f'{before}<span style="color:{FAINT_INK}{size}">{SYMBOLS.get(mark, mark)}</span>{after}'
