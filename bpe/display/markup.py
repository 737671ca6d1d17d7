"""Tokens as HTML that needs no style sheet and no script."""

from collections.abc import Iterator, Sequence
from html import escape

from bpe.display.clusters import Cluster, colours
from bpe.display.labels import SYMBOLS, MarkedText
from bpe.display.palette import EDGE, FAINT_INK, FILLS, FONT, INK

_TEXT = (
    f"font:16px/2 {FONT};color:{INK};background:#fff;padding:8px;white-space:pre-wrap;"
    "overflow-wrap:anywhere;unicode-bidi:plaintext"
)
_CUT_CLUSTER = "display:inline-block;text-align:center;line-height:1.4;margin:0 1px;direction:ltr"


def to_html(ids: Sequence[int], clusters: Sequence[Cluster]) -> str:
    tokens = zip(ids, colours(ids), strict=True)
    body = "".join(_cluster(cluster, tokens) for cluster in clusters)
    # The class keeps a notebook from typesetting text between dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{_TEXT}">{body}</div>'


def _cluster(cluster: Cluster, tokens: Iterator[tuple[int, int]]) -> str:
    if isinstance(cluster, tuple):
        return _token(cluster, *next(tokens), breaks=True)
    pieces = "".join(_token(piece, *next(tokens), breaks=False) for piece in cluster["tokens"])
    whole = _marked(cluster["whole"], breaks=False)
    direction = "&rlm;" * cluster["rightToLeft"]
    return (
        f'{direction}<span style="{_CUT_CLUSTER}"><bdi>{whole}</bdi>'
        f'<span style="display:block;font-size:11px">{pieces}</span></span>{direction}'
    )


def _token(marked: MarkedText, id: int, colour: int, *, breaks: bool) -> str:
    style = f"background:{FILLS[colour]};box-shadow:inset 0 0 0 1px {EDGE};border-radius:4px"
    style += ";padding:3px 0" if breaks else ";padding:0 2px;unicode-bidi:isolate"
    return f'<span title="{id}" style="{style}">{_marked(marked, breaks=breaks)}</span>'


def _marked(marked: MarkedText, *, breaks: bool) -> str:
    return "".join(
        _mark(run, breaks=breaks) if index % 2 else escape(run) for index, run in enumerate(marked)
    )


def _mark(mark: str, *, breaks: bool) -> str:
    size = ";font-size:11px;padding:0 1px" if len(mark) > 1 else ""
    before = "<wbr>" if mark == " " else ""
    after = "<br>" if mark == "\n" and breaks else ""
    return f'{before}<span style="color:{FAINT_INK}{size}">{SYMBOLS.get(mark, mark)}</span>{after}'
