"""Draws tokens in a terminal, in the page's colours."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import dist

from bpe.display import clusters, colours, plain
from bpe.display.labels import SYMBOLS
from bpe.display.palette import FILLS

_RESET = "\x1b[0m"


def _paints() -> Iterator[str]:
    """Black on the nearest of a terminal's 256 colours that no other fill has taken."""
    free = dict(enumerate(product((0, 95, 135, 175, 215, 255), repeat=3), start=16))
    for fill in FILLS:
        _, nearest = min((dist(rgb, bytes.fromhex(fill[1:])), code) for code, rgb in free.items())
        del free[nearest]
        yield f"\x1b[38;5;16;48;5;{nearest}m"


def drawn(ids: Sequence[int], tokens: Mapping[int, bytes], *, coloured: bool) -> Iterator[str]:
    """Each token in its colour, or else in brackets. A cut character stands before its pieces."""
    hues, paints = iter(colours(ids)), list(_paints())

    def token(label: str) -> str:
        paint = paints[next(hues)]
        return f"{paint}{label}{_RESET}" if coloured else f"[{label}]"

    line_is_open = not ids
    for cluster in clusters(map(tokens.__getitem__, ids)):
        if isinstance(cluster, tuple):
            label = plain(cluster)
            yield token(label)
        else:
            label = plain(cluster["whole"])
            yield f"{label}({''.join(token(plain(piece)) for piece in cluster['tokens'])})"
        line_is_open = not label.endswith(SYMBOLS["\n"])
        if not line_is_open:
            yield "\n"
    if line_is_open:
        yield "\n"
