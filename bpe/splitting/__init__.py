"""Cuts text into the chunks that a model works within. Internal."""

from bpe.splitting.added import AddedToken
from bpe.splitting.patterns.standard_re import NeedsRegex
from bpe.splitting.pre_tokenizers import Chunk, Pattern, PrefixSpace, PreTokenizer
from bpe.splitting.splitter import Splitter

__all__ = [
    "AddedToken",
    "Chunk",
    "NeedsRegex",
    "Pattern",
    "PreTokenizer",
    "PrefixSpace",
    "Splitter",
]
