"""Counter, tuples, another course's names, and a demonstration that cannot run here."""

from __future__ import annotations

import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path


def get_stats(ids, counts=None) -> Counter:
    counts = Counter() if counts is None else counts
    counts.update(pairwise(ids))
    return counts


def merge(ids, pair, new_id):
    out = []
    for id in ids:
        if out and (out[-1], id) == pair:
            out[-1] = new_id
        else:
            out.append(id)
    return tuple(out)


def train(text, n_merges):
    ids, merges = text.encode(), {}
    while len(merges) < n_merges and len(ids) > 1:
        [(pair, count)] = get_stats(ids).most_common(1)
        print("merging", pair, "seen", count, "times")
        ids = merge(ids, pair, merges.setdefault(pair, 256 + len(merges)))
    return merges


print(train("a small demonstration", 2))
print(train(Path("taylorswift.txt").read_text(), 20))


def encode(text, merges):
    ids = text.encode()
    for pair, new_id in merges.items():
        ids = merge(ids, pair, new_id)
    return ids


def decode(ids, merges):
    parts = {new_id: pair for pair, new_id in merges.items()}

    def expand(id):
        return b"".join(map(expand, parts[id])) if id in parts else bytes([id])

    return b"".join(map(expand, ids)).decode("utf-8", "replace")


print(encode(input("Text: "), {}))
sys.exit(0)
