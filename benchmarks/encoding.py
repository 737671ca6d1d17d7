"""Encoding against tiktoken and gigatoken, and the opening of OpenAI's rank files."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import cast

import gigatoken
import numpy  # noqa: F401 (like the peers, it is imported off the clock)

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared
from benchmarks.tiktoken_loop import encoding_of, read_ranks
from benchmarks.timing import check_equal, race
from bpe.splitting import named

_TIME_IN_NEW_PROCESS = """
import sys, time, bpe
tokenizer, text = bpe.load(sys.argv[1]), sys.stdin.buffer.read().decode()
start = time.perf_counter()
tokenizer.encode(text, "text")
print(time.perf_counter() - start)
"""


def against_tiktoken() -> Iterator[Row]:
    yield from _encode("cl100k", "UDHR", corpora.declarations(), 1.8, rounds=5)
    yield from _encode("cl100k", "Moby-Dick", corpora.moby_dick(), 1.3, rounds=21)
    yield from _encode("cl100k", "State of the Union", corpora.state_of_the_union(), 0.98, rounds=7)
    yield from _encode("o200k", "Moby-Dick", corpora.moby_dick(), 2.3, rounds=11)


def opening() -> Iterator[Row]:
    return map(_open, ("cl100k", "o200k"))


def _encode(vocabulary: str, name: str, text: str, at_most: float, rounds: int) -> Iterator[Row]:
    path = corpora.rank_file(vocabulary)
    peer = encoding_of(path, named.PATTERNS[vocabulary])

    def freshly_loaded() -> Callable[[], list[int]]:
        return partial(bpe.load(path).encode, text, "text")

    def fresh_gigatoken() -> Callable[[], list[int]]:
        tokenizer = gigatoken.Tokenizer.from_tiktoken(path, vocabulary)
        return lambda: cast(list[int], tokenizer.encode(text).tolist())

    ours, theirs, fastest = race(
        freshly_loaded, lambda: partial(peer.encode_ordinary, text), fresh_gigatoken, rounds=rounds
    )
    check_equal(f"the ids of {name}, ours and tiktoken's", ours.result, theirs.result)
    check_equal(f"the ids of {name}, ours and gigatoken's", ours.result, fastest.result)
    work = f"{vocabulary}, {name} ({corpora.megabytes(text)})"
    yield compared(work, ours.seconds, "tiktoken", theirs.seconds, at_most)
    yield compared("the same", ours.seconds, "gigatoken", fastest.seconds)
    # This also counts compiling the pattern, and importing NumPy or doing without it.
    command = [sys.executable, "-c", _TIME_IN_NEW_PROCESS, str(path)]
    first = median(float(subprocess.check_output(command, input=text.encode())) for _ in range(3))
    yield compared("the same, as a new process's first text", first, "tiktoken", theirs.seconds)


def _open(name: str) -> Row:
    def load_and_use() -> object:
        tokenizer = bpe.load(corpora.rank_file(name))
        tokenizer.decode(tokenizer.encode("Call me Ishmael."))  # so that nothing is put off
        return tokenizer

    def parse() -> object:
        return read_ranks(corpora.rank_file(name))

    ours, bare = race(lambda: load_and_use, lambda: parse, rounds=9)
    work = f"open {name}, encode and decode a sentence"
    return compared(work, ours.seconds, "parsing its rank file into a dict", bare.seconds, 3)
