"""Names the files that are not text, from their first bytes."""

import re

from bpe.errors import BpeError, quoted

_SAVE_AS_TEXT = "Save or export it as plain text (UTF-8), and use that file."
_UNPACK = "Unpack it, and use the files inside."
_CHOOSE = "Choose a plain text file."

# Each signature is one that no text starts with: "ID3" alone, say, would not do.
_KINDS = (
    (rb"%PDF-\d", "a PDF", _SAVE_AS_TEXT),
    (rb"\{\\rtf1", "a rich text (RTF) document", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*(word/|opendocument\.text)", "a Word or OpenDocument document", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*(xl/|opendocument\.spreadsheet)", "a spreadsheet", "Save it as CSV."),
    (rb"PK\x03\x04.*(ppt/|opendocument\.presentation)", "a presentation", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*epub\+zip", "an EPUB book", _SAVE_AS_TEXT),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb"\xd0\xcf\x11\xe0", "a Word or other Office document", _SAVE_AS_TEXT),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "an archive", _UNPACK),
    (rb".{257}ustar(\x00|  \x00)", "a tar archive", _UNPACK),
    (rb"\x89PNG", "a PNG image", _CHOOSE),
    (rb"\xff\xd8\xff", "a JPEG image", _CHOOSE),
    (rb"GIF8[79]a.{0,9}[\x00-\x08]", "a GIF image", _CHOOSE),
    (rb"RIFF....WEBP|II\*\x00|MM\x00\*|BM....\x00{4}|\x00...ftyp(hei|avi)", "an image", _CHOOSE),
    (rb"RIFF....(WAVE|AVI )|ID3[\x02-\x04]|OggS\x00|\x00...ftyp", "sound or video", _CHOOSE),
    (rb"\x7fELF|MZ\x90\x00|\x00asm\x01", "a program", _CHOOSE),
    (rb"SQLite format 3\x00|PAR1\x15", "a database or Parquet table", _SAVE_AS_TEXT),
    (rb"\x80[\x04\x05]\x95|\x80[\x02\x03][]}(c]", "a Python pickle", "Save it as text or JSON."),
)

_CONTROLS = bytes([*range(0x07), *range(0x0E, 0x1A), *range(0x1C, 0x20)])


class NotText(BpeError):
    """The file is a PDF, an image or another binary."""

    def __init__(self, message: str, kind: str = "a binary file") -> None:
        super().__init__(message)
        self.kind = kind


def refuse_known_binary(head: bytes, name: str) -> None:
    for signature, kind, advice in _KINDS:
        if re.match(signature, head, re.DOTALL):
            raise NotText(f"{quoted(name)} is {kind}, not plain text. {advice}", kind)


def refuse_control_bytes(head: bytes, name: str) -> None:
    """Text may hold a stray control byte. In random bytes, one in eleven is one."""
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls > 1 + len(head) // 25:
        raise NotText(f"{quoted(name)} is a binary file, not plain text. {_CHOOSE}")
