def get_pairs(ids):
    counts = {}
    for i in range(len(ids) - 1):
        pair = (ids[i], ids[i + 1])
        counts[pair] = counts.get(pair, 0) + 1
    return counts


def merge(ids, pair, new_id):
    merged = []
    i = 0
    while i < len(ids):
        if i + 1 < len(ids) and ids[i] == pair[0] and ids[i + 1] == pair[1]:
            merged.append(new_id)
            i += 2
        else:
            merged.append(ids[i])
            i += 1
    return merged


def train(text, n_merges):
    ids = list(text.encode())
    merges = {}
    for number in range(n_merges):
        counts = get_pairs(ids)
        if not counts:
            break
        pair = max(counts, key=counts.get)
        merges[pair] = 256 + number
        ids = merge(ids, pair, merges[pair])
    return merges


def encode(text, merges):
    ids = list(text.encode())
    while True:
        found = [pair for pair in get_pairs(ids) if pair in merges]
        if not found:
            return ids
        pair = min(found, key=merges.get)
        ids = merge(ids, pair, merges[pair])


def decode(ids, merges):
    vocab = {byte: bytes([byte]) for byte in range(256)}
    for (left, right), new_id in merges.items():
        vocab[new_id] = vocab[left] + vocab[right]
    return b"".join(vocab[i] for i in ids).decode(errors="replace")
