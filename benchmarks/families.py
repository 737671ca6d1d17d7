"""BERT's WordPiece and T5's Unigram, against Hugging Face's tokenizers."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import tokenizers

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared
from benchmarks.scaling import against_a_tenth
from benchmarks.timing import check_equal, race
from bpe.catalogue.entries import BY_NAME
from bpe.catalogue.pinned import files_of

_TITLES = {"bert": "BERT", "t5": "T5"}


def against_tokenizers() -> Iterator[Row]:
    """The library encodes a single text on one thread."""
    book = corpora.moby_dick()
    for name in _TITLES:
        yield from _encode(name, "Moby-Dick", book, at_most=1)
        yield from _encode(name, "the start of the UDHR", corpora.declarations()[:2_000_000])
    without_spaces = {
        "no spaces": re.sub(r"\s", "", book),
        "only letters": re.sub("[^a-z]", "", book),
    }
    for name, title in _TITLES.items():
        for shape, text in without_spaces.items():
            yield against_a_tenth(f"{title}, Moby-Dick with {shape}", text, partial(_ours, name))


def _encode(name: str, corpus: str, text: str, at_most: float | None = None) -> Iterator[Row]:
    file = dict(files_of(BY_NAME[name]))["tokenizer.json"]

    def usual() -> Callable[[], list[int]]:
        encode = tokenizers.Tokenizer.from_buffer(file).encode
        return lambda: encode(text, add_special_tokens=False).ids

    def fastest() -> Callable[[], list[int]]:
        encode = tokenizers.Tokenizer.from_buffer(file).encode_batch_fast  # which skips offsets
        return lambda: encode([text], add_special_tokens=False)[0].ids

    own, *others = race(partial(_ours, name, text), usual, fastest, rounds=5)
    work = f"{_TITLES[name]}, {corpus} ({corpora.megabytes(text)})"
    for method, other in zip(("encode", "encode_batch_fast"), others, strict=True):
        check_equal(f"the ids of {corpus}", own.result, other.result)
        yield compared(work, own.seconds, f"tokenizers' `{method}`", other.seconds, at_most)


def _ours(name: str, text: str) -> Callable[[], list[int]]:
    """With an empty cache, but with the tables that the first encoding builds."""
    tokenizer = bpe.load(name)
    tokenizer.encode("Ishmaelitish")
    return partial(tokenizer.encode, text, "allow")
