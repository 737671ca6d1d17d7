"""tinyBPE's and BasicTokenizer's interfaces over our core: only a script's import changes."""

from bpe.compat.basic import BasicTokenizer
from bpe.compat.helpers import get_pair_counts, merge_pairs, render_tokens, replace_control_chars
from bpe.compat.tinybpe import (
    GPT2_SPLIT_PATTERN,
    GPT4_SPLIT_PATTERN,
    BaseBPETokenizer,
    ByteLevelBPETokenizer,
    RegexBPETokenizer,
)

__all__ = [
    "GPT2_SPLIT_PATTERN",
    "GPT4_SPLIT_PATTERN",
    "BaseBPETokenizer",
    "BasicTokenizer",
    "ByteLevelBPETokenizer",
    "RegexBPETokenizer",
    "get_pair_counts",
    "merge_pairs",
    "render_tokens",
    "replace_control_chars",
]
