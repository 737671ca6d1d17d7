"""The table of trainers. Each row is a value of the option `model`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bpe.training.merging.bpe import BpeTrainer
from bpe.training.merging.wordpiece import WordPieceTrainer
from bpe.training.trainer import Trainer
from bpe.training.unigram.trainer import UnigramTrainer


class Method(NamedTuple):
    label: str  # in the form
    meaning: str  # in the command's help
    trainer: type[Trainer[Any]]
    defaults: Mapping[str, Any] = {}  # of other options, where this model has its own


TRAINERS: Mapping[str, Method] = {
    "bpe": Method(
        "BPE",
        "merge the most frequent pair, and encode by replaying the merges",
        BpeTrainer,
    ),
    "wordpiece": Method(
        "WordPiece",
        "merge the pair with the highest score, and encode by the longest match",
        WordPieceTrainer,
        defaults={"alphabet": "characters", "word_marks": "inner-prefix"},
    ),
    "unigram": Method(
        "Unigram",
        "drop the least useful of many pieces, and encode by the most probable cut",
        UnigramTrainer,
        defaults={"alphabet": "byte-fallback", "unknown_token": "<unk>"},
    ),
}
