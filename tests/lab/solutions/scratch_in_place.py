"""Lists that change in place, merges as a list, and a generator."""

from collections import defaultdict


def get_pair_counts(ids):
    counts = defaultdict(int)
    for i in range(1, len(ids)):
        counts[ids[i - 1], ids[i]] += 1
    return counts


def merge_pair(ids, pair, new_id):
    i = 0
    while i < len(ids):
        if ids[i : i + 2] == list(pair):
            ids[i : i + 2] = [new_id]
        i += 1
    return ids


def train_bpe(text, n_merges):
    ids, merges = list(bytearray(text, "utf-8")), []
    for new_id in range(256, 256 + n_merges):
        ranked = sorted(get_pair_counts(ids).items(), key=lambda item: -item[1])
        if ranked:
            merges.append(list(ranked[0][0]))
            merge_pair(ids, merges[-1], new_id)
    return merges


def encode(text, merges):
    ids = list(bytearray(text, "utf-8"))
    for pair in sorted(merges, key=merges.get):
        merge_pair(ids, pair, merges[pair])
    yield from ids


def decode(ids, merges):
    for pair, new_id in reversed(merges.items()):
        ids = [part for id in ids for part in (pair if id == new_id else [id])]
    return str(bytes(ids), "utf-8", "replace")


if __name__ == "__main__":
    while True:
        pass
