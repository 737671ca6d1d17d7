"""Which encoding a file has. chardet tells: a Unicode encoding is taken, and any other offered."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bpe.errors import BpeError, quoted

UTF8_REPAIRED = "utf-8-repaired"
"""Our one addition to Python's encodings: UTF-8, with U+FFFD for each damaged character."""

_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_MOST_CHOICES = 8
_CONTROLS = bytes([*range(0x07), *range(0x0E, 0x1A), *range(0x1C, 0x20)])
# The first two may be valid UTF-8, and chardet takes some short gzip files for UTF-16.
_SIGNATURES = {b"%PDF-": "pdf", b"{\\rtf1": "rtf", b"\x1f\x8b": "gzip"}


class Guess(NamedTuple):
    encoding: str | None  # None for a file that is not text
    media_type: str


class LikelyEncoding(NamedTuple):
    encoding: str  # to pass back as `encoding`
    label: str
    preview: str  # an excerpt that shows the difference


class AmbiguousEncoding(BpeError):
    """The file is not UTF-8 and does not say what it is. `choices` are the likely encodings."""

    def __init__(self, message: str, choices: Sequence[LikelyEncoding] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


def guess(head: bytes) -> Guess:
    """What a file is, by its start. UTF-8 is the default, and so needs no download on the page."""
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature):
            return Guess(None, f"application/{kind}")
    is_utf8 = b"\0" not in head and _decoded(head, "utf-8") is not None
    found = Guess("utf-8", "text/plain") if is_utf8 else _guesses(head)[0]
    is_wide = (found.encoding or "").lower().startswith(("utf-16", "utf-32"))
    # Text may have a stray control byte. In UTF-16, "Привет" is valid UTF-8 that is full of them.
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if found.encoding and not is_wide and controls > 1 + len(head) // 25:
        return Guess(None, "application/octet-stream")
    return found


def _guesses(sample: bytes) -> list[Guess]:
    import chardet

    era = chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME
    found = chardet.detect_all(
        sample, ignore_threshold=True, encoding_era=era, prefer_superset=not sample.isascii()
    )
    return [Guess(each["encoding"], each["mime_type"] or "") for each in found]


def decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    if encoding == UTF8_REPAIRED:
        return codecs.getincrementaldecoder("utf-8")("replace")
    try:
        "".encode(encoding)  # unlike a look-up, this refuses "zip" and "hex"
        name = codecs.lookup(encoding).name
    except (LookupError, ValueError):
        name = ""
    if not name or name in _NOT_FOR_FILES:
        raise BpeError(
            f"Unknown encoding {quoted(encoding)}. Use a name such as utf-8 or windows-1252."
        )
    return codecs.getincrementaldecoder(name)()


def choices(block: bytes) -> list[LikelyEncoding]:
    """The likeliest readings of bytes that are not UTF-8."""
    # chardet reads only the start of what it is given, which must not be plain ASCII.
    sample = b"\n".join(line for line in block.split(b"\n") if not line.isascii())
    readings: dict[str, LikelyEncoding] = {}
    for text, choice in _readings(sample):
        readings.setdefault(text, choice)
        if len(readings) == _MOST_CHOICES:
            break
    return list(readings.values())


def _readings(sample: bytes) -> Iterator[tuple[str, LikelyEncoding]]:
    text = sample.decode("utf-8", "replace")
    if len(text) - len(text.encode("ascii", "ignore")) > 2 * text.count("\ufffd"):
        # More of its characters are sound UTF-8 than not, so any other encoding would garble it.
        label = "UTF-8, replacing what is damaged"
        yield text, LikelyEncoding(UTF8_REPAIRED, label, _around("\ufffd", text))
    for name, _ in _guesses(sample):
        if name and name != "utf-8" and (text := _decoded(sample, name) or ""):
            yield text, LikelyEncoding(name.lower(), name, _around("[^\x00-\x7f]", text))


def _decoded(sample: bytes, encoding: str) -> str | None:
    try:
        return decoder_for(encoding).decode(sample)
    except ValueError:  # not in that encoding, or this Python lacks it
        return None


def _around(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    start = max(found.start() - 20, 0) if found else 0
    return "".join(c if c.isprintable() else " " for c in text[start : start + 60]).strip()
