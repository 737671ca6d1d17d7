import regex as re

PATTERN = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"
)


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


def count_pairs(chunks):
    counts = {}
    for ids in chunks:
        for i in range(len(ids) - 1):
            pair = (ids[i], ids[i + 1])
            counts[pair] = counts.get(pair, 0) + 1
    return counts


class BasicTokenizer:
    def __init__(self):
        self.merges = {}
        self.vocab = {byte: bytes([byte]) for byte in range(256)}

    def split(self, text):
        return [text]

    def train(self, text, vocab_size, verbose=False):
        chunks = [list(chunk.encode()) for chunk in self.split(text)]
        for new_id in range(256, vocab_size):
            counts = count_pairs(chunks)
            if not counts:
                break
            pair = max(counts, key=counts.get)
            self.merges[pair] = new_id
            self.vocab[new_id] = self.vocab[pair[0]] + self.vocab[pair[1]]
            chunks = [merge(ids, pair, new_id) for ids in chunks]

    def encode_chunk(self, chunk):
        ids = list(chunk.encode())
        while True:
            found = [pair for pair in count_pairs([ids]) if pair in self.merges]
            if not found:
                return ids
            pair = min(found, key=self.merges.get)
            ids = merge(ids, pair, self.merges[pair])

    def encode(self, text):
        return [id for chunk in self.split(text) for id in self.encode_chunk(chunk)]

    def decode(self, ids):
        return b"".join(self.vocab[i] for i in ids).decode(errors="replace")


class RegexTokenizer(BasicTokenizer):
    def __init__(self):
        super().__init__()
        self.specials = {}

    def split(self, text):
        return re.findall(PATTERN, text)

    def register_special_tokens(self, specials):
        self.specials = specials
        self.vocab.update({id: text.encode() for text, id in specials.items()})

    def encode(self, text, allowed_special=None):
        if allowed_special != "all" or not self.specials:
            return super().encode(text)
        ordered = sorted(self.specials, key=len, reverse=True)
        ids = []
        for part in re.split("(" + "|".join(map(re.escape, ordered)) + ")", text):
            ids += [self.specials[part]] if part in self.specials else super().encode(part)
        return ids


class GPT4Tokenizer(RegexTokenizer):
    def __init__(self, ranks):
        super().__init__()
        self.ranks = ranks
        self.vocab = {rank: token for token, rank in ranks.items()}

    def encode_chunk(self, chunk):
        parts = [bytes([byte]) for byte in chunk.encode()]
        while True:
            joined = [parts[i] + parts[i + 1] for i in range(len(parts) - 1)]
            known = [token for token in joined if token in self.ranks]
            if not known:
                return [self.ranks[part] for part in parts]
            at = joined.index(min(known, key=self.ranks.get))
            parts[at : at + 2] = [joined[at]]
