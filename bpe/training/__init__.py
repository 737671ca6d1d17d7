"""Learns a tokenizer from a corpus: count its chunks, then merge."""

import warnings
from collections.abc import Callable

from bpe.errors import BpeWarning
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import SpecialTokens
from bpe.training.counting import ChunkCounter, ChunkCounts, Corpus
from bpe.training.run import Run, Step
from bpe.training.settings import Settings, merges_wanted, settings_for

__all__ = ["ChunkCounts", "Step", "count", "train"]


def train(
    text: Corpus | ChunkCounts,
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    split: str | None = None,
    pattern: str | None = None,
    special_tokens: SpecialTokens | None = None,
    tie_break: str = "first",
    min_count: int = 1,
    progress: Callable[[Step], object] | None = None,
) -> Tokenizer:
    """Learn `merges` merges, or enough for `vocab_size` = 256 + merges.

    `text` is a string, an iterable of documents (no merge crosses from one to the next), raw
    bytes, `{word: count}`, or the result of `bpe.count`. The split is "gpt4-marks" unless given,
    and "none" for raw bytes. If training ends early, a BpeWarning and `tokenizer.notes` say why.

    >>> train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, merges=2).tokens[257]
    b'un'
    """
    settings = settings_for(
        text,
        merges_wanted(vocab_size, merges),
        split,
        pattern,
        special_tokens,
        tie_break,
        min_count,
    )
    run = Run(_count(text, settings).chunks, settings)
    with collector_paused():
        for step in run.steps():
            if step and progress:
                progress(step)
        tokenizer, stop_reason = run.tokenizer(), run.stop_reason
        del run  # or the collector's first act is to walk all of it
    if stop_reason:
        warnings.warn(stop_reason, BpeWarning, stacklevel=2)
    return tokenizer


def count(
    text: Corpus,
    *,
    split: str | None = None,
    pattern: str | None = None,
    special_tokens: SpecialTokens | None = None,
) -> ChunkCounts:
    """Count the chunks of part of a corpus. Add the parts' counts and give the sum to `train`.

    >>> (count("to be or") + count("not to be")).chunks[b" be"]
    2
    """
    return _count(text, settings_for(text, 0, split, pattern, special_tokens))


def _count(text: Corpus | ChunkCounts, settings: Settings) -> ChunkCounts:
    counter = ChunkCounter(settings.splitter, settings.special_texts)
    if isinstance(text, ChunkCounts):
        counter.check_compatible(text)
        return text
    for _ in counter.add(text):
        pass
    return counter.result()
