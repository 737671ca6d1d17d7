"""Draws tokens in a terminal, in the page's colours."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import dist

from bpe.display import colours, plain
from bpe.display.layout import clusters_of
from bpe.display.palette import FILLS
from bpe.tokenizer import Tokenizer

_RESET = "\x1b[0m"


@cache
def _paints() -> list[str]:
    """Black on the nearest of a terminal's 256 colours that no other fill has taken."""
    free = dict(enumerate(product((0, 95, 135, 175, 215, 255), repeat=3), start=16))
    paints = []
    for fill in FILLS:
        _, nearest = min((dist(rgb, bytes.fromhex(fill[1:])), code) for code, rgb in free.items())
        del free[nearest]
        paints.append(f"\x1b[38;5;16;48;5;{nearest}m")
    return paints


def drawn(ids: Sequence[int], tokenizer: Tokenizer, *, coloured: bool) -> Iterator[str]:
    """Each token in its colour, or else in brackets. A cut character stands before its tokens.

    They come in logical order, since it is the terminal that orders right-to-left text.
    """
    hues = iter(colours(ids))

    def token(label: str) -> str:
        return f"{_paints()[next(hues)]}{label}{_RESET}" if coloured else f"[{label}]"

    line_is_open = not ids
    for cluster, text in clusters_of(tokenizer, ids):
        if isinstance(cluster, tuple):
            yield token(plain(cluster))
        else:
            beneath = "".join(token(plain(own)) for own in cluster["tokens"])
            yield f"{plain(cluster['whole'])}({beneath})"
        line_is_open = not text.endswith(b"\n")
        if not line_is_open:
            yield "\n"
    if line_is_open:
        yield "\n"
