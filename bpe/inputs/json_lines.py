"""JSON Lines: a file with one JSON record on each line."""

import re

HEAD_CHARACTERS = 1 << 18


def is_json_lines(name: str, head: str) -> bool:
    """By its name, or by its first two lines, which `head` should hold."""
    two_records = r'\s*+\{ *+"[^\n]*+(?<=\})\n\s*+\{ *+"'
    return name.lower().endswith((".jsonl", ".ndjson")) or bool(re.match(two_records, head))
