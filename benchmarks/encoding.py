"""Encoding against tiktoken, and the opening of OpenAI's rank files."""

from base64 import b64decode
from collections.abc import Callable, Iterator
from functools import partial

import tiktoken

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared
from benchmarks.timing import check_equal, race
from bpe.splitting import named


def against_tiktoken() -> Iterator[Row]:
    peer = tiktoken_for("cl100k")
    yield _encode("State of the Union", corpora.state_of_the_union(), peer, 1.2, rounds=7)
    yield _encode("Moby-Dick", corpora.moby_dick(), peer, 2, rounds=15)
    yield _encode("UDHR, all scripts", corpora.declarations(), peer, 4, rounds=5)


def opening() -> Iterator[Row]:
    return map(_open, ("cl100k", "o200k"))


def tiktoken_for(name: str) -> tiktoken.Encoding:
    ranks = _bare_parse(name)
    return tiktoken.Encoding(
        name, pat_str=named.PATTERNS[name], mergeable_ranks=ranks, special_tokens={}
    )


def _encode(name: str, text: str, peer: tiktoken.Encoding, at_most: float, rounds: int) -> Row:
    def freshly_loaded() -> Callable[[], list[int]]:
        return partial(bpe.load(corpora.rank_file(peer.name)).encode, text, "text")

    ours, theirs = race(freshly_loaded, lambda: partial(peer.encode_ordinary, text), rounds=rounds)
    check_equal(f"the ids of {name}", ours.result, theirs.result)
    work = f"{name} ({corpora.megabytes(text)})"
    return compared(work, ours.seconds, "tiktoken", theirs.seconds, at_most)


def _open(name: str) -> Row:
    def load_and_use() -> object:
        tokenizer = bpe.load(corpora.rank_file(name))
        tokenizer.decode(tokenizer.encode("Call me Ishmael."))  # so that nothing is put off
        return tokenizer

    def parse() -> object:
        return _bare_parse(name)

    ours, bare = race(lambda: load_and_use, lambda: parse, rounds=9)
    work = f"open {name}, encode and decode a sentence"
    return compared(work, ours.seconds, "parsing its rank file into a dict", bare.seconds, 3)


def _bare_parse(name: str) -> dict[bytes, int]:
    lines = corpora.rank_file(name).read_bytes().splitlines()
    return {b64decode(token): int(rank) for token, rank in map(bytes.split, lines)}
