"""Draws tokens in a terminal, in the page's colours."""

from collections.abc import Iterator, Mapping, Sequence

from bpe.display import cells, colours, plain
from bpe.display.labels import SYMBOLS
from bpe.display.palette import FILLS

_RESET = "\x1b[0m"


def _paint(fill: str) -> str:
    """Black on the nearest of the 256 colours that every terminal has."""
    levels = (0, 95, 135, 175, 215, 255)
    red, green, blue = (
        min(range(6), key=lambda level: abs(levels[level] - value))
        for value in bytes.fromhex(fill[1:])
    )
    return f"\x1b[38;5;16;48;5;{16 + 36 * red + 6 * green + blue}m"


_PAINTS = [_paint(fill) for fill in FILLS]


def drawn(ids: Sequence[int], tokens: Mapping[int, bytes], *, coloured: bool) -> Iterator[str]:
    """Each token in its colour, or else in brackets. A cut character stands before its pieces."""
    hues = iter(colours(ids))

    def token(label: str) -> str:
        paint = _PAINTS[next(hues)]
        return f"{paint}{label}{_RESET}" if coloured else f"[{label}]"

    line_is_open = not ids
    for cell in cells(map(tokens.__getitem__, ids)):
        if isinstance(cell, tuple):
            label = plain(cell)
            yield token(label)
        else:
            label = plain(cell["whole"])
            yield f"{label}({''.join(token(plain(piece)) for piece in cell['pieces'])})"
        line_is_open = not label.endswith(SYMBOLS["\n"])
        if not line_is_open:
            yield "\n"
    if line_is_open:
        yield "\n"
