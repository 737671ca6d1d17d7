"""What ten times the input costs, on ordinary text and on the shapes that tend to be quadratic."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared
from benchmarks.timing import race

_Start = Callable[[str], Callable[[], object]]


def tenfold() -> Iterator[Row]:
    ordinary = corpora.state_of_the_union()[:10_000_000]
    unsplit = ordinary[:1_000_000]
    letters = re.sub("[^a-z]", "", ordinary)[:1_000_000]
    run = "a" * 1_000_000

    def train(split: str) -> _Start:
        return lambda text: partial(bpe.train, text, merges=_merges(text), split=split)

    def encode(split: str) -> _Start:
        path = corpora.rank_file("cl100k")
        return lambda text: partial(bpe.load(path, split=split).encode, text)

    for verb, start in (("train", train), ("encode", encode)):
        yield against_a_tenth(f"{verb}, ordinary text", ordinary, start("cl100k"))
        yield against_a_tenth(f"{verb}, one chunk of letters", letters, start("cl100k"))
        yield against_a_tenth(f"{verb}, one chunk of `aaaa`", run, start("cl100k"))
        yield against_a_tenth(f"{verb}, no split", unsplit, start("none"))


def _merges(text: str) -> int:
    return 256 if text.strip("a") else 16  # a run of one letter halves at each merge


def against_a_tenth(work: str, text: str, start: _Start, rounds: int = 5) -> Row:
    tenth = text[: len(text) // 10]
    large, small = race(partial(start, text), partial(start, tenth), rounds=rounds)
    work = f"{work} ({corpora.megabytes(text)})"
    return compared(work, large.seconds, "its first tenth", small.seconds, 13)
