"""One string type for text and for raw bytes.

Patterns run on `str`, yet any bytes must round-trip. Inside the package a byte that is not valid
UTF-8 is therefore a lone surrogate from U+DC80 to U+DCFF (Python's "surrogateescape"). No other
surrogate gets in, which leaves the rest free to serve as markers.
"""

from bpe.errors import BpeError

Span = tuple[int, int]
"""A start and an end in code points, which slice the text."""


def as_text(data: str | bytes) -> str:
    """Admit a caller's text or bytes. Like tiktoken, join surrogate pairs and replace lone ones."""
    if isinstance(data, bytes | bytearray):
        return data.decode("utf-8", "surrogateescape")
    if not isinstance(data, str):
        raise BpeError(f"Expected text or bytes, not {type(data).__name__}.")
    if not data.isascii():
        try:
            data.encode("utf-16-le")
        except UnicodeEncodeError:
            return data.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return data


def as_bytes(text: str) -> bytes:
    """The bytes of text that `as_text` admitted."""
    return text.encode("utf-8", "surrogateescape")


def is_continuation(byte: int) -> bool:
    """Whether `byte` continues a character rather than starting one."""
    return byte & 0xC0 == 0x80
