"""What the reader and the writer of our format agree on."""

import re

from bpe.errors import BpeError, quoted

NAME = "bpe-playground"
VERSION = 1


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
