"""Which encoding a file has: what can be told for sure, and the choices when it cannot."""

import codecs
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bpe.errors import BpeError, quoted

UTF8_REPAIRED = "utf-8-repaired"
"""Our one addition to Python's encodings: UTF-8, with U+FFFD for each damaged character."""

# UTF-32 comes first, since its mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_UTF16 = {"utf-16-le": "UTF-16", "utf-16-be": "UTF-16, big-endian"}
_LEGACY = {
    "windows-1252": "Western (Windows-1252)",
    "windows-1250": "Central European (Windows-1250)",
    "windows-1251": "Cyrillic (Windows-1251)",
    "mac-roman": "Western (Mac Roman)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp949": "Korean (EUC-KR)",
}
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7"}
_SAMPLE_BYTES = 1 << 20
# A word or two tell chardet too little: it would put Mac Roman's "cafÈ" before "café".
_LEAST_CONFIDENCE = 0.05
_NOT_TEXT = "[\x00-\x06\x0e-\x19\x1c-\x1f\ufffe\uffff]"


class Choice(NamedTuple):
    encoding: str  # to pass back as `encoding`
    label: str
    preview: str  # an excerpt that shows the difference


class AmbiguousEncoding(BpeError):
    """The file is not UTF-8 and does not say what it is. `choices` are the likely encodings."""

    def __init__(self, message: str, choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.choices = list(choices)


def marked_encoding(head: bytes) -> str | None:
    """The encoding that a byte order mark declares."""
    return next((encoding for mark, encoding in _MARKS if head.startswith(mark)), None)


def unmarked_utf16(head: bytes) -> str | None:
    """UTF-16 with no mark shows in its ASCII characters, each of which has a zero byte."""
    for encoding in _UTF16 if b"\0" in head else ():
        text = _as_plain_text(head, encoding) or ""
        ascii_count = len(text.encode("ascii", "ignore"))
        if ascii_count * 2 > len(text) or len(re.findall("[ \n]", text)) > 2 + len(text) // 200:
            return encoding
    return None


def looks_like_utf8(head: bytes) -> bool:
    """Text in another encoding is hardly ever valid UTF-8 by chance, unless it is ASCII."""
    return not (_decoded(head, "utf-8") or "").isascii()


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
    # Without a mark these mean what Windows writes.
    return codecs.getincrementaldecoder(f"{name}-le" if name in ("utf-16", "utf-32") else name)()


def ambiguity(name: str, line: int, data: bytes, fault: int) -> AmbiguousEncoding:
    """The error for `data`, whose first byte that is not UTF-8 is at `fault`."""
    start = max(fault - _SAMPLE_BYTES, 0) // 2 * 2
    choices = list(_choices(data[start : fault + _SAMPLE_BYTES]))
    likely = f", such as {choices[0].encoding}" if choices else ""
    return AmbiguousEncoding(
        f"{quoted(name)} is not UTF-8 (line {line:,} has the byte {data[fault]:02X}) and does not "
        f"say what it is. Choose its encoding{likely}, or save it again as UTF-8.",
        choices,
    )


def _choices(sample: bytes) -> Iterator[Choice]:
    repaired = decoder_for(UTF8_REPAIRED).decode(sample, final=True)
    damaged = repaired.count("\ufffd")
    if len(repaired) - len(repaired.encode("ascii", "ignore")) > 2 * damaged:
        # More of its characters are sound UTF-8 than not, so any other encoding would garble it.
        yield Choice(UTF8_REPAIRED, "UTF-8, replacing what is damaged", _around("\ufffd", repaired))
    readings: dict[str, Choice] = {}
    for encoding, label in (_LEGACY | _UTF16 if b"\0" in sample else _LEGACY).items():
        text = (
            _as_plain_text(sample, encoding) if encoding in _UTF16 else _decoded(sample, encoding)
        )
        if text:
            readings.setdefault(text, Choice(encoding, label, _around("[^\x00-\x7f]", text)))
    yield from _likeliest_first(sample, readings)


def _likeliest_first(sample: bytes, readings: dict[str, Choice]) -> list[Choice]:
    """chardet only sets the order. Where two encodings give one text, the first keeps its name."""
    import chardet  # large, so the page fetches it only now

    # It reads only the start of what it is given, which must not be plain ASCII.
    telling = b"\n".join(line for line in sample.split(b"\n") if not line.isascii())
    offered = [choice.encoding for choice in readings.values()]
    found = chardet.detect_all(
        telling,
        ignore_threshold=True,
        include_encodings=offered,
        no_match_encoding=None,
        compat_names=False,
    )
    likely = [guess["encoding"] for guess in found if guess["confidence"] >= _LEAST_CONFIDENCE]
    order = [_decoded(sample, encoding) for encoding in likely if encoding]
    return [readings[text] for text in dict.fromkeys([*order, *readings]) if text in readings]


def _decoded(sample: bytes, encoding: str) -> str | None:
    try:
        return decoder_for(encoding).decode(sample)
    except ValueError:  # not in that encoding, or this Python lacks it
        return None


def _as_plain_text(sample: bytes, encoding: str) -> str | None:
    text = _decoded(sample, encoding)
    return None if text is None or re.search(_NOT_TEXT, text) else text


def _around(pattern: str, text: str) -> str:
    found = re.search(pattern, text)
    start = max(found.start() - 20, 0) if found else 0
    return "".join(c if c.isprintable() else " " for c in text[start : start + 60]).strip()
