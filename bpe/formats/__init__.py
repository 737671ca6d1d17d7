"""Tokenizer files: ours and other tools'. One module a format, behind the table `FORMATS`."""

from bpe.formats.common.format import Format
from bpe.formats.disk import load, save
from bpe.formats.reading import Loaded, read
from bpe.formats.table import FORMATS
from bpe.formats.writing import caveat, refusal, snippet, write

__all__ = [
    "FORMATS",
    "Format",
    "Loaded",
    "caveat",
    "load",
    "read",
    "refusal",
    "save",
    "snippet",
    "write",
]
