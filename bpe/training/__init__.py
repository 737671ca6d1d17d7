"""Learns a tokenizer from a corpus: count its chunks, then merge."""

import warnings
from collections.abc import Callable

from bpe.errors import BpeWarning
from bpe.memo import collector_paused
from bpe.splitting import Splitter
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import SpecialTokens
from bpe.training.counting import ChunkCounter, ChunkCounts, Corpus
from bpe.training.run import Run, Step
from bpe.training.settings import Settings, merges_wanted, requested_specials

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
    specials = requested_specials(special_tokens)
    if isinstance(text, ChunkCounts) and special_tokens is None:
        specials = requested_specials(text._special_texts)
    splitter = _splitter_for(text, split, pattern)
    settings = Settings(merges_wanted(vocab_size, merges), splitter, tie_break, min_count, specials)
    run = Run(_count(text, splitter, settings.special_texts).chunks, settings)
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
    specials = tuple(special for special, _ in requested_specials(special_tokens))
    return _count(text, _splitter_for(text, split, pattern), specials)


def _splitter_for(text: Corpus | ChunkCounts, split: str | None, pattern: str | None) -> Splitter:
    if split is None and pattern is None:
        if isinstance(text, ChunkCounts):
            return text._splitter
        if isinstance(text, bytes | bytearray):
            split = "none"
    return Splitter.choose(split, pattern)


def _count(
    text: Corpus | ChunkCounts, splitter: Splitter, specials: tuple[str, ...]
) -> ChunkCounts:
    counter = ChunkCounter(splitter, specials)
    if isinstance(text, ChunkCounts):
        counter.check_compatible(text)
        return text
    for _ in counter.add(text):
        pass
    return counter.result()
