"""Tells a saved tokenizer from other files: only it may be replaced, and it is never corpus."""

import re
from pathlib import Path

from bpe import formats
from bpe.errors import BpeError

_NAME_ENDINGS = (
    *(".bpe", ".codes", ".json", ".merges", ".model", ".tbpe", ".tiktoken", ".vocab"),
    "merges.txt",
)


def is_named_as_tokenizer(path: Path) -> bool:
    """A quick first test, so that a folder of many texts is not read twice."""
    return path.name.lower().endswith(_NAME_ENDINGS)


def holds_tokenizer(path: Path) -> bool:
    """Whether the file opens as a tokenizer, alone or with its partner, or is a .vocab listing."""
    try:
        # Any list of words with a line [UNK] opens as BERT's vocabulary, and may be a corpus.
        return formats.open_path(path).format != "bert-vocab"
    except BpeError:
        with path.open("rb") as file:
            return bool(re.search(rb"(?m)^\[?\\u0000\]? \d+\r?$", file.read(4096)))
