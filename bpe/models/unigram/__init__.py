"""Unigram: of all the ways to cut a chunk into tokens, take the one whose scores add up highest.

Two tools run it, and they round differently. "-------" can be cut in several ways that use the same
tokens, so rounding alone decides among them, and each tool has its own class here.
"""

from bpe.models.unigram.lattice import Edge, Lattice
from bpe.models.unigram.model import Unigram
from bpe.models.unigram.scores import written_score

__all__ = ["Edge", "Lattice", "Unigram", "written_score"]
