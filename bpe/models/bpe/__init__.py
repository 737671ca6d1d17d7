"""Byte-pair encoding: start from an alphabet's symbols, and merge them by priority."""

from bpe.models.bpe.alphabets import BYTE_TOKENS, BYTES, Alphabet, Bytes, Characters
from bpe.models.bpe.model import Bpe, MergeListBpe, MergeStep, Merging, RankBpe, Unknown

__all__ = [
    "BYTES",
    "BYTE_TOKENS",
    "Alphabet",
    "Bpe",
    "Bytes",
    "Characters",
    "MergeListBpe",
    "MergeStep",
    "Merging",
    "RankBpe",
    "Unknown",
]
