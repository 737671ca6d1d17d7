"""Tells gzip, JSON Lines and CSV from plain text, without importing their readers."""

import re
from collections.abc import Sequence

from bpe.errors import BpeError

HEAD_CHARACTERS = 1 << 18


class FieldNeeded(BpeError):
    """No field was chosen and none is obvious, or the file lacks the chosen one."""

    def __init__(self, message: str, fields: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.fields = list(fields)


def is_plain(name: str, data: bytes) -> bool:
    head = data[:HEAD_CHARACTERS].decode("utf-8-sig", "ignore").replace("\r\n", "\n")
    return not (is_gzip(data) or is_csv(name) or is_json_lines(name, head))


def is_gzip(head: bytes) -> bool:
    return head.startswith(b"\x1f\x8b")


def is_csv(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def is_json_lines(name: str, head: str) -> bool:
    """By its name, or by its first two lines, which `head` should hold."""
    two_records = r'\s*+\{ *+"[^\n]*+(?<=\})\n\s*+\{ *+"'
    return name.lower().endswith((".jsonl", ".ndjson")) or bool(re.match(two_records, head))
