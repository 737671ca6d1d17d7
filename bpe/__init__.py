"""Byte-pair encoding in pure Python: train, encode, decode, and exchange tokenizers.

Public: the names below, and those of `bpe.analysis`, `bpe.compat`, `bpe.grading` and
`bpe.reference`. Every other module is internal and may change.
"""

from bpe.catalogue import load
from bpe.corpora import count, read_documents, train
from bpe.corpora.encoding import encode_to_file
from bpe.errors import BpeError, BpeWarning
from bpe.extending import IdMap, extend, map_ids, prune
from bpe.inputs.files import read_text
from bpe.measuring.measures import Evaluation, evaluate, hold_back
from bpe.pickles import version_1 as _version_1
from bpe.tokenizer import Token, Tokenizer
from bpe.tokenizer.building import from_merges
from bpe.training import ChunkCounts, Step

__all__ = [
    "BpeError",
    "BpeWarning",
    "ChunkCounts",
    "Evaluation",
    "IdMap",
    "Step",
    "Token",
    "Tokenizer",
    "count",
    "encode_to_file",
    "evaluate",
    "extend",
    "from_merges",
    "hold_back",
    "load",
    "map_ids",
    "prune",
    "read_documents",
    "read_text",
    "train",
]

_version_1.register_modules()
