"""Scores as Hugging Face's tokenizers reads them, which is not always the nearest double."""

from math import inf, nextafter

from bpe.errors import BpeError, quoted

_MOST_DIGITS = 2**64 - 1


def library_score(number: str) -> float:
    """The library takes "-9.25" as 925, makes that a double, and divides it by 100."""
    mantissa, _, power = number.lower().removeprefix("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits, exponent = int(whole + fraction), int(power or 0) - len(fraction)
    while digits > _MOST_DIGITS:
        digits, exponent = digits // 10, exponent + 1
    value = float(digits)
    while exponent < -308 and value:
        value, exponent = value / 1e308, exponent + 308
    scale = float(f"1e{min(abs(exponent), 308)}")
    value = value * scale if exponent >= 0 else value / scale
    return -value if number.startswith("-") else value


def written_score(number: str) -> float:
    """A float that, written out by Python, gives the library the same score as `number` does.

    For JSON's `parse_float`. It is `float(number)` unless the file has needless digits.
    """
    nearest = float(number)
    if repr(nearest) == number or not 0 < abs(nearest) < inf or len(number) > 400:
        return nearest
    wanted = library_score(number)
    for value in (nearest, wanted, nextafter(wanted, inf), nextafter(wanted, -inf)):
        if library_score(repr(value)) == wanted:
            return value
    raise BpeError(
        f"The score {quoted(number)} has more digits than can be kept exactly. Open the file in "
        "Hugging Face's tokenizers, and save it again."
    )
