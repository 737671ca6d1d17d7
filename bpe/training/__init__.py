"""Learns a tokenizer from a corpus: count its chunks, then train a model on the counts."""

import warnings
from collections.abc import Callable, Mapping
from typing import Any

from bpe.errors import BpeWarning
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer
from bpe.training.counting import ChunkCounts, Corpus
from bpe.training.merging.trainer import Step
from bpe.training.settings import Settings, settings_for

__all__ = ["ChunkCounts", "Step", "count", "train"]


def train(
    text: Corpus | ChunkCounts,
    vocab_size: int | None,
    merges: int | None,
    progress: Callable[[Step], object] | None,
    options: Mapping[str, Any],
) -> Tokenizer:
    """`bpe.train`, once files have been read."""
    settings = settings_for(text, vocab_size, merges, options)
    trainer = settings.trainer(_count(text, settings).chunks)
    with collector_paused():
        for step in trainer.train(quiet=not progress):
            if step and progress:
                progress(step)
        tokenizer, stop_reason = trainer.tokenizer(), trainer.stop_reason
        del trainer  # or the collector's first act is to walk all of it
    if stop_reason:
        warnings.warn(stop_reason, BpeWarning, stacklevel=4)
    return tokenizer


def count(text: Corpus, options: Mapping[str, Any]) -> ChunkCounts:
    """`bpe.count`, likewise."""
    return _count(text, settings_for(text, None, 0, options))


def _count(text: Corpus | ChunkCounts, settings: Settings) -> ChunkCounts:
    counter = settings.counter()
    if isinstance(text, ChunkCounts):
        counter.check_compatible(text)
        return text
    counter.add_all(text)
    return counter.result()
