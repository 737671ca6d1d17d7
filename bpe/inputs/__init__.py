"""The one way in for files and typed input, shared by page, command line and library."""

from bpe.inputs.encodings import AmbiguousEncoding, Choice
from bpe.inputs.pasted.ids import parse_ids
from bpe.inputs.pasted.merge_list import parse_merge_list
from bpe.inputs.pasted.numbers import parse_size
from bpe.inputs.pasted.special_tokens import parse_special_tokens
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.inputs.text import Text, decode_document, read_text

__all__ = [
    "AmbiguousEncoding",
    "Choice",
    "Text",
    "decode_document",
    "parse_ids",
    "parse_merge_list",
    "parse_size",
    "parse_special_tokens",
    "parse_word_counts",
    "read_text",
]
