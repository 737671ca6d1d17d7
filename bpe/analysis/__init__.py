"""Looks inside training and encoding. Results are named tuples of plain data, for any front end.

Only the names below are public.
"""

import sys

from bpe.analysis.comparison import compare
from bpe.analysis.curves import curve, token_counts
from bpe.analysis.steps import history
from bpe.analysis.tracing import trace
from bpe.analysis.vocabulary import longest_token, merge_tree, search, vocabulary_csv
from bpe.teaching.homework.check import check_merges
from bpe.tokenizer.lineage import encode_with_merges

__all__ = [
    "check_merges",
    "compare",
    "curve",
    "encode_with_merges",
    "history",
    "longest_token",
    "merge_tree",
    "search",
    "token_counts",
    "trace",
    "vocabulary_csv",
]

# Old pickles look for the classes of its result here.
sys.modules["bpe.analysis.homework"] = sys.modules[check_merges.__module__]
