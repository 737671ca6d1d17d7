"""What the package raises and warns of."""


class BpeError(ValueError):
    """Base of every error that input can cause. The message names the cause and the way forward."""


class BpeWarning(UserWarning):
    """The work was done, but not quite as asked: training ended early, or a split was assumed."""


def quoted(value: object, limit: int = 60) -> str:
    """`value` for a message: quoted, short, and with control characters escaped."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print a number of thousands of digits
        return "a huge number"
    return text if len(text) <= limit else text[: limit - 1] + "…"
