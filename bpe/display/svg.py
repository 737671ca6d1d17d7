"""Tokens as a picture for slides. With no font to measure, widths come from counting columns."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple
from unicodedata import category, east_asian_width

from bpe.display.clusters import Cluster, colours, is_right_to_left
from bpe.display.labels import SYMBOLS, MarkedText
from bpe.display.palette import EDGE, FILLS, FONT, INK

_SIZE, _SMALL_SIZE = 18, 11
_COLUMN = 0.61  # of the font size
_PADDING = 3
_MARGIN = 6
_LINE_WIDTH = 880
_TOKEN_HEIGHT, _PIECE_HEIGHT = 28, 16


class _Box(NamedTuple):
    text: str
    width: float
    fill: str | None  # None for a cluster, whose pieces have the colours
    pieces: list["_Box"]


def to_svg(ids: Sequence[int], clusters: Sequence[Cluster]) -> str:
    fills = (FILLS[colour] for colour in colours(ids))
    shapes: list[str] = []
    y, width = _MARGIN, 0.0
    for line in _lines([_box(cluster, fills) for cluster in clusters]):
        x = float(_MARGIN)
        for box in _in_visual_order(line):
            shapes += _draw(box, x, y)
            x += box.width
        y += _TOKEN_HEIGHT + _MARGIN + _PIECE_HEIGHT * any(box.pieces for box in line)
        width = max(width, x)
    size = f"{width + _MARGIN:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{y}" '
        f'viewBox="0 0 {size} {y}" font-family="{FONT}" text-anchor="middle" fill="{INK}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(shapes)}</svg>'
    )


def _box(cluster: Cluster, fills: Iterator[str], size: int = _SIZE) -> _Box:
    if isinstance(cluster, tuple):
        text = _text(cluster)
        return _Box(text, _width(text, size), next(fills), [])
    text = _text(cluster["whole"])
    pieces = [_box(piece, fills, _SMALL_SIZE) for piece in cluster["tokens"]]
    width = max(_width(text, size), sum(piece.width for piece in pieces)) + _PADDING
    return _Box(text, width, None, pieces)


def _text(marked: MarkedText) -> str:
    words = (
        SYMBOLS.get(run, f" {run} " if len(run) > 1 else run) if index % 2 else run
        for index, run in enumerate(marked)
    )
    # XML cannot hold these two, even escaped.
    return " ".join("".join(words).split()).replace("\ufffe", "U+FFFE").replace("\uffff", "U+FFFF")


def _width(text: str, size: int) -> float:
    columns = sum(
        2 if east_asian_width(character) in "WF" else category(character) not in ("Mn", "Cf")
        for character in text
    )
    return columns * size * _COLUMN + 2 * _PADDING


def _lines(boxes: list[_Box]) -> Iterator[list[_Box]]:
    line: list[_Box] = []
    width = 0.0
    for box in boxes:
        if line and (width + box.width > _LINE_WIDTH or SYMBOLS["\n"] in line[-1].text):
            yield line
            line, width = [], 0.0
        line.append(box)
        width += box.width
    yield line


def _in_visual_order(line: list[_Box]) -> Iterator[_Box]:
    backwards = False

    def direction(box: _Box) -> bool:
        nonlocal backwards
        if any(map(str.isalpha, box.text)):  # spaces and punctuation go with what came before
            backwards = is_right_to_left(box.text)
        return backwards

    for is_backwards, run in groupby(line, direction):
        yield from list(run)[:: -1 if is_backwards else 1]


def _draw(box: _Box, x: float, y: int, size: int = _SIZE) -> Iterator[str]:
    height = _TOKEN_HEIGHT if size == _SIZE else _PIECE_HEIGHT
    if box.fill:
        yield (
            f'<rect x="{x:.1f}" y="{y}" width="{box.width:.1f}" height="{height}" rx="4" '
            f'fill="{box.fill}" stroke="{EDGE[:7]}" stroke-opacity=".35"/>'
        )
    baseline = y + height / 2 + size * 0.35
    direction = ' direction="rtl"' * is_right_to_left(box.text)  # a leading space is on the right
    yield (
        f'<text x="{x + box.width / 2:.1f}" y="{baseline:.1f}" font-size="{size}"{direction}>'
        f"{escape(box.text)}</text>"
    )
    x += (box.width - sum(piece.width for piece in box.pieces)) / 2
    for piece in box.pieces:
        yield from _draw(piece, x, y + _TOKEN_HEIGHT, _SMALL_SIZE)
        x += piece.width
