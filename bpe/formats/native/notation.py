"""How our file spells tokens, and refuses what it does not know."""

import re
from typing import Any

from bpe.errors import BpeError, quoted


def token_text(token: bytes) -> str:
    r"""The token as text, with \xNN for a backslash and for bytes outside whole characters."""
    return token.replace(b"\\", rb"\x5c").decode("utf-8", "backslashreplace")


def token_bytes(text: str) -> bytes:
    try:
        data = text.encode()
        return re.sub(rb"\\(?:x([0-9a-fA-F]{2}))?", _escaped_byte, data) if "\\" in text else data
    except ValueError:
        raise BpeError(
            rf"The token {quoted(text)} is misspelled. Write whole characters, or \xNN for a byte."
        ) from None


def _escaped_byte(escape: re.Match[bytes]) -> bytes:
    return bytes([int(escape[1] or b"", 16)])


def only(fields: dict[str, Any], known: str) -> dict[str, Any]:
    """An unknown field is refused: a misspelled one would silently change ids."""
    if unknown := fields.keys() - known.split():
        advice = f", or use one of: {', '.join(known.split())}" if known else ""
        raise BpeError(f"The field {quoted(min(unknown))} is not known here. Remove it{advice}.")
    return fields
