"""Training Unigram: against SentencePiece on one thread, and on ten times the corpus."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO

import sentencepiece

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared, verdict
from benchmarks.scaling import against_a_tenth
from benchmarks.timing import race

_LIKE = "sentencepiece-unigram"
_Encode = Callable[[str], list[int]]


def against_sentencepiece() -> Iterator[Row]:
    declarations = corpora.declarations().split("\n")
    yield from _compare("Moby-Dick", corpora.moby_dick().split("\n"), 8000)
    for script, letters, size in (
        ("Cyrillic", "а-я", 4000),
        ("Devanagari", "क-ह", 1500),
        ("Chinese characters", "一-鿿", 3000),
    ):
        lines = [line for line in declarations if re.search(f"[{letters}]", line)]
        yield from _compare(f"the UDHR in {script}", lines, size)

    speeches = corpora.state_of_the_union()[:10_000_000]
    yield against_a_tenth(
        "speeches", speeches, lambda text: partial(bpe.train, text, 4000, like=_LIKE), rounds=3
    )


def _compare(name: str, lines: list[str], size: int) -> Iterator[Row]:
    held = lines[9::10]
    rest = [line for number, line in enumerate(lines) if number % 10 != 9]
    ours, theirs = race(
        lambda: partial(_ours, rest, size), lambda: partial(_theirs, rest, size), rounds=3
    )
    work = f"{name} ({corpora.megabytes(''.join(rest))}) to {size:,} tokens"
    yield compared(work, ours.seconds, "SentencePiece", theirs.seconds, 4)
    own, other = (sum(len(each.result(line)) for line in held) for each in (ours, theirs))
    target = verdict("within 2%", abs(own / other - 1) <= 0.02)
    counts = (f"{own:,}", "SentencePiece", f"{other:,}", f"{own / other - 1:+.1%}")
    yield Row("tokens in its held-back tenth", *counts, target)


def _ours(lines: list[str], size: int) -> _Encode:
    return bpe.train("\n".join(lines), size, like=_LIKE).encode


def _theirs(lines: list[str], size: int) -> _Encode:
    """With Llama 2's options, which are the convention's."""
    file = BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=file,
        vocab_size=size,
        byte_fallback=True,
        character_coverage=1,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        allow_whitespace_only_pieces=True,
        split_digits=True,
        num_threads=1,
        minloglevel=2,
    )
    encode: _Encode = sentencepiece.SentencePieceProcessor(model_proto=file.getvalue()).encode
    return encode
