"""A trainer need not merge."""

import pytest

import bpe
from bpe.analysis import history
from bpe.models.word_level import WordLevel
from bpe.training.all_options import OPTIONS
from bpe.training.options import Choice, Keywords
from bpe.training.trainer import Trainer
from bpe.training.trainers import TRAINERS, Method


class CommonestWords(Trainer):
    """Drops the rarest word in each step."""

    activity = "Dropping"

    def __init__(self, chunks, settings):
        super().__init__(chunks, settings)
        self.words = sorted(chunks, key=chunks.get, reverse=True)
        self.total = len(chunks) - settings.vocab_size

    @classmethod
    def check(cls, settings):
        pass

    def train(self):
        return (self.words.pop() for _ in range(self.total))

    def model(self):
        return WordLevel(dict(enumerate(self.words)), None)

    def added_tokens(self):
        return ()


def test_a_trainer_that_does_not_merge_needs_only_its_row(monkeypatch):
    monkeypatch.setitem(TRAINERS, "words", Method("Words", "", CommonestWords))
    monkeypatch.setitem(OPTIONS["model"].choices, "words", Choice("Words"))
    text, options, steps = "a a a b b c", {"model": "words", "split": "words"}, []
    assert bpe.train(text, 2, progress=steps.append, **options).encode("b a") == [1, 0]
    assert steps == [history(text, 2, **options).step(0)] == [b"c"]
    with pytest.raises(bpe.BpeError, match="Words makes no merges"):
        bpe.analysis.check_merges(text, [("a", "b")], **options)


def test_every_option_has_a_static_type():
    assert Keywords.__annotations__.keys() == OPTIONS.keys()


def test_special_tokens_that_were_typed_as_one_are_pointed_out():
    tokenizer = bpe.train("abab", merges=1, special_tokens=["<s>, </s>", "<|end of text|>"])
    (note,) = tokenizer.notes
    assert note.startswith("'<s>, </s>' is one special token.")
