"""How a comparison names a text and its cost, on the page and in the command."""

from bpe.measuring.measures import Evaluation

_OPENING_CHARACTERS = 24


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
