"""Changes the vocabulary of a BPE tokenizer to suit a corpus, and maps its ids for the model."""

import warnings
from collections.abc import Callable

from bpe.corpora import Files, with_files_read
from bpe.errors import BpeWarning
from bpe.extending.id_maps import IdMap, id_map
from bpe.extending.pruning import Pruner
from bpe.extending.trainer import extension_settings
from bpe.measuring.measures import check_tokenizer
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer
from bpe.training import Step
from bpe.training.counting import Corpus, weighted_documents
from bpe.work import finish

__all__ = ["IdMap", "extend", "map_ids", "prune"]


def extend(
    tokenizer: Tokenizer,
    corpus: Corpus | Files,
    tokens: int,
    *,
    split: str | None = None,
    pattern: str | None = None,
    min_count: int = 1,
    progress: Callable[[Step], object] | None = None,
) -> Tokenizer:
    """A tokenizer with `tokens` more tokens, made by continuing the training on `corpus`.

    Every old id keeps its meaning. `split` or `pattern` replaces the old split, and the split
    "superbpe" lets the new tokens cross spaces.

    >>> import bpe
    >>> extend(bpe.train("the cat", merges=2), "then then", tokens=1).tokens[258]
    b'then'
    """
    check_tokenizer(tokenizer)
    settings = extension_settings(tokenizer, tokens, split, pattern, min_count)
    counter = settings.counter()
    counter.add_all(with_files_read(corpus))
    trainer = settings.extender(counter.result().chunks)
    with collector_paused():
        for step in trainer.train():
            if step and progress:
                progress(step)
    for note in trainer.notes():
        warnings.warn(note, BpeWarning, stacklevel=2)
    return trainer.tokenizer()


def prune(tokenizer: Tokenizer, corpus: Corpus | Files, vocab_size: int) -> Tokenizer:
    """A tokenizer of `vocab_size` tokens, without those that `corpus` needs least.

    The special tokens stay, and do not count. The ids change: see `map_ids`.
    """
    check_tokenizer(tokenizer)
    return finish(Pruner(tokenizer, vocab_size).run(weighted_documents(with_files_read(corpus))))


def map_ids(old: Tokenizer, new: Tokenizer) -> IdMap:
    """How the ids of `new` relate to those of `old`, from which it was extended or pruned."""
    check_tokenizer(old)
    check_tokenizer(new)
    return id_map(old, new)
