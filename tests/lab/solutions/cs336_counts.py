"""Chunks counted once, the special tokens numbered first, and a buffer for streams."""

import multiprocessing
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

import regex

PAT = regex.compile(
    r"""'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+"""
)
WORKERS = multiprocessing.cpu_count()


def joined(word: tuple[bytes, ...], pair: tuple[bytes, bytes]) -> tuple[bytes, ...]:
    out: list[bytes] = []
    for symbol in word:
        if out and (out[-1], symbol) == pair:
            out[-1] += symbol
        else:
            out.append(symbol)
    return tuple(out)


def words_of(text: str) -> Iterator[tuple[bytes, ...]]:
    for match in PAT.finditer(text, concurrent=True):
        yield tuple(byte.to_bytes() for byte in match[0].encode("utf-8"))


def either(specials: list[str]) -> str:
    return "|".join(regex.escape(text) for text in sorted(specials, key=len)[::-1]) or "(?!)"


def run_train_bpe(input_path: str | os.PathLike, vocab_size: int, special_tokens: list[str]):
    with open(input_path, encoding="utf-8") as file:  # noqa: PTH123
        documents = regex.splititer(either(special_tokens), file.read())
    words = Counter(word for document in documents for word in words_of(document))
    vocab = dict(enumerate([*map(str.encode, special_tokens), *map(int.to_bytes, range(256))]))
    merges = []
    while len(vocab) < vocab_size:
        pairs = Counter()
        for word, count in words.items():
            for pair in pairwise(word):
                pairs[pair] += count
        if not pairs:
            break
        _, best = max((count, pair) for pair, count in pairs.items())
        merges.append(best)
        vocab[len(vocab)] = b"".join(best)
        words = {joined(word, best): count for word, count in words.items()}
    return vocab, merges


class BPETokenizer:
    def __init__(self, vocab, merges, special_tokens=None):
        self.vocab, self.merges = vocab, merges
        self.id_of = dict(map(reversed, vocab.items()))
        self.cutter = regex.compile(f"({either(special_tokens or [])})")

    def encode(self, text: str) -> list[int]:
        tokens = []
        for number, part in enumerate(self.cutter.split(text)):
            for word in [(part.encode(),)] if number % 2 else words_of(part):
                for pair in self.merges:
                    word = joined(word, pair)
                tokens += word
        return [self.id_of[token] for token in tokens]

    def encode_iterable(self, iterable: Iterable[str]) -> Iterator[int]:
        buffer = ""
        for line in iterable:
            buffer += line
            if len(buffer) > 4096:
                cut = len(buffer.rstrip())
                yield from self.encode(buffer[:cut])
                buffer = buffer[cut:]
        yield from self.encode(buffer)

    def decode(self, ids: list[int]) -> str:
        return b"".join(map(self.vocab.__getitem__, ids)).decode("utf-8", errors="replace")
