"""Whole numbers, such as sizes and counts, as people type and paste them."""

import re

from bpe.errors import BpeError, quoted

_SIZE = re.compile(
    r"\+?(\d{1,18}|[1-9]\d{0,2}([, _'’\xa0\u2009\u202f])\d{3}(?:\2\d{3}){0,4})(?:\.00?)?"
)
_SCIENTIFIC = re.compile(r"(\d)(?:\.(\d{1,30}))?[eE]\+?([01]?\d)")


def parse_size(text: str) -> int:
    """A whole number, with or without separators of thousands.

    >>> parse_size("4,096"), parse_size("4 096"), parse_size("4_096")
    (4096, 4096, 4096)
    """
    if (size := whole_number(text)) is not None:
        return size
    text = text.strip()
    if thousands := re.fullmatch(r"(\d{1,9}) ?[kK]", text):
        count = int(thousands[1])
        raise BpeError(
            f"{quoted(text)} could mean {count * 1000} or {count * 1024}. Write the one you mean."
        )
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3}){1,4}", text):
        raise BpeError(
            f"{quoted(text)} could be a fraction. If you mean {text.replace('.', '')}, write that."
        )
    raise BpeError(f"{quoted(text)} is not a whole number, 0 or more. Write one such as 4096.")


def whole_number(text: str) -> int | None:
    text = text.strip(" \t\r\n\xa0\ufeff")
    if not (found := _SIZE.fullmatch(text)):
        return scientific_number(text)
    return int(found[1].replace(found[2], "") if found[2] else found[1])


def scientific_number(text: str) -> int | None:
    """As NumPy saves whole numbers. A spreadsheet's 1.2E+11 has lost digits, and is none."""
    if not (found := _SCIENTIFIC.fullmatch(text)):
        return None
    digits, length = found[1] + (found[2] or ""), 1 + int(found[3])
    return (
        int(digits[:length]) if length <= len(digits) and not digits[length:].strip("0") else None
    )
