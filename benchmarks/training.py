"""Training: against three compiled trainers, and against the textbook algorithm."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gigabpe
import rustbpe
import tokenizers
from tokenizers.pre_tokenizers import ByteLevel, Sequence, Split

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared, faster
from benchmarks.timing import check_equal, race
from bpe import reference
from bpe.splitting import Splitter, named

_GPT4 = named.PATTERNS["gpt4"]


def against_peers() -> Iterator[Row]:
    yield from _against_peers("State of the Union", corpora.speeches(), 32_768, 1.5, rounds=5)
    yield from _against_peers("Moby-Dick", [corpora.moby_dick()], 4096, 2.5, rounds=9)


def against_textbook() -> Iterator[Row]:
    text = corpora.first_bytes(corpora.moby_dick(), 200_000)
    yield _against_textbook(text, "gpt4", 300)
    yield _against_textbook(text, "none", 30)


def _against_peers(
    name: str, documents: list[str], size: int, at_most: float, rounds: int
) -> Iterator[Row]:
    default, lowest, rust, hugging_face = race(
        lambda: partial(_ours, documents, size, "first"),
        lambda: partial(_ours, documents, size, "lowest-ids"),
        lambda: partial(_rustbpe, documents, size),
        lambda: partial(_hugging_face, documents, size),
        rounds=rounds,
    )
    theirs = {id: bytes(token) for token, id in rust.result.get_mergeable_ranks()}
    check_equal(f"{name}'s tokens, ours and rustbpe's", dict(lowest.result.tokens), theirs)
    # Hugging Face numbers the bytes in another order, so it settles ties otherwise.
    sizes = {default.result.vocab_size, hugging_face.result.get_vocab_size()}
    check_equal(f"{name}'s vocabulary sizes", sizes, {size})

    work = f"{name} ({corpora.megabytes(''.join(documents))}) to {size:,} tokens"
    yield compared(work, default.seconds, "rustbpe", rust.seconds, at_most)
    yield compared("the same", default.seconds, "tokenizers", hugging_face.seconds)
    yield compared("with rustbpe's tie rule", lowest.seconds, "rustbpe", rust.seconds, at_most)
    yield _against_gigabpe("\n".join(documents), size, rounds)


def _against_gigabpe(text: str, size: int, rounds: int) -> Row:
    """It reads only files, and splits only at whitespace or with GPT-2's split."""
    with TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.txt")
        corpus.write_bytes(text.encode())

        def ours() -> int:
            return bpe.train(corpus.read_text("utf-8"), size, split="gpt2").vocab_size

        def theirs() -> int:
            return len(
                gigabpe.train_bpe([str(corpus)], size, pretokenizer="bytelevel", threads=1)[0]
            )

        mine, fastest = race(lambda: ours, lambda: theirs, rounds=rounds)
    check_equal("the vocabulary sizes, ours and gigabpe's", mine.result, fastest.result)
    return compared("with GPT-2's split, from a file", mine.seconds, "gigabpe", fastest.seconds)


def _ours(documents: list[str], size: int, tie_break: str) -> Any:
    return bpe.train(documents, size, split="gpt4", tie_break=tie_break)


def _rustbpe(documents: list[str], size: int) -> Any:
    tokenizer = rustbpe.Tokenizer()
    tokenizer.train_from_iterator(iter(documents), size, pattern=_GPT4)
    return tokenizer


def _hugging_face(documents: list[str], size: int) -> Any:
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE())
    tokenizer.pre_tokenizer = Sequence(
        [
            Split(tokenizers.Regex(_GPT4), "isolated"),
            ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=size, initial_alphabet=ByteLevel.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator(documents, trainer)
    return tokenizer


def _against_textbook(text: str, split: str, at_least: int) -> Row:
    """Both start from the text, so both pay for splitting it."""

    def fast() -> list[reference.Pair]:
        return list(bpe.train(text, merges=256, split=split).merges)

    def slow() -> list[reference.Pair]:
        return reference.train(list(map(str.encode, Splitter.choose(split).split(text))), 256)

    ours, textbook = race(lambda: fast, lambda: slow, rounds=3)
    check_equal(f"the merges with the split {split}", ours.result, textbook.result)
    work = f"200 kB, 256 merges, split `{split}`"
    return faster(work, ours.seconds, "`bpe.reference`", textbook.seconds, at_least)
