"""Learns a tokenizer from a corpus: count its chunks, then train a model on the counts."""

from bpe.training.counting import ChunkCounts
from bpe.training.merging.trainer import Step

__all__ = ["ChunkCounts", "Step"]
