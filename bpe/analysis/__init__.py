"""Looks inside training and encoding. Results are named tuples of plain data, for any front end.

Only the names below are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bpe.analysis.comparison import compare
    from bpe.analysis.curves import curve, token_counts
    from bpe.analysis.homework import check_merges
    from bpe.analysis.lineage import encode_with_merges
    from bpe.analysis.steps import history
    from bpe.analysis.tracing import trace
    from bpe.analysis.vocabulary import longest_token, merge_tree, search, vocabulary_csv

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

# Each module is imported when it is first used, so that the page's first download can do without.
_MODULES = {
    "check_merges": "homework",
    "compare": "comparison",
    "curve": "curves",
    "encode_with_merges": "lineage",
    "history": "steps",
    "longest_token": "vocabulary",
    "merge_tree": "vocabulary",
    "search": "vocabulary",
    "token_counts": "curves",
    "trace": "tracing",
    "vocabulary_csv": "vocabulary",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
