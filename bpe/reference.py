"""Byte-pair encoding as the textbook has it: slow, short, and the judge of every fast path.

>>> merges = train([b"aaabdaaabac"], 3)
>>> merges
[(97, 97), (256, 97), (257, 98)]
>>> encode(b"aaabdaaabac", merges)
[258, 100, 258, 97, 99]
"""

from collections import Counter
from itertools import pairwise

Pair = tuple[int, int]


def train(
    chunks: list[bytes], merge_count: int, tie_break: str = "first", min_count: int = 1
) -> list[Pair]:
    """Merge the most frequent pair, again and again. Merge k makes the id 256 + k."""
    corpus = [list(chunk) for chunk in chunks]
    tokens = [bytes([value]) for value in range(256)]
    merges: list[Pair] = []
    while len(merges) < merge_count:
        counts = Counter(pair for ids in corpus for pair in pairwise(ids))
        highest = max(counts.values(), default=0)
        if highest < min_count:
            break
        tied = [pair for pair, count in counts.items() if count == highest]
        left, right = settle(tied, tokens, tie_break)
        corpus = [merge(ids, (left, right), len(tokens)) for ids in corpus]
        tokens.append(tokens[left] + tokens[right])
        merges.append((left, right))
    return merges


def settle(tied: list[Pair], tokens: list[bytes], tie_break: str) -> Pair:
    """Choose among equally frequent pairs, given in order of first occurrence."""
    if tie_break == "lowest-ids":
        return min(tied)
    if tie_break == "greatest-bytes":
        return max(tied, key=lambda pair: (tokens[pair[0]], tokens[pair[1]]))
    return tied[0]


def merge(ids: list[int], pair: Pair, new_id: int) -> list[int]:
    """Replace each occurrence of the pair, from left to right."""
    merged: list[int] = []
    for id in ids:
        if merged and merged[-1] == pair[0] and id == pair[1]:
            merged[-1] = new_id
        else:
            merged.append(id)
    return merged


def encode(chunk: bytes, merges: list[Pair]) -> list[int]:
    """Replay the merges in the order they were learned."""
    ids = list(chunk)
    for new_id, pair in enumerate(merges, start=256):
        ids = merge(ids, pair, new_id)
    return ids
