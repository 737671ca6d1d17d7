"""Models: each turns one chunk into ids."""

from bpe.models.merges import Merge, MergingModel, merge_count_of, merges_of
from bpe.models.model import ChunkExplanation, Model

__all__ = ["ChunkExplanation", "Merge", "MergingModel", "Model", "merge_count_of", "merges_of"]
