"""As the original exercise has it: the ranks come from tiktoken, and the merges are recovered."""

from collections import Counter
from itertools import pairwise

import regex
import tiktoken

SPLIT = regex.compile(
    r"""'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]++[\r\n]*"""
    r"""|\s*[\r\n]|\s+(?!\S)|\s+"""
)


def replace(ids, pair, new_id):
    out = []
    for id in ids:
        out += [new_id] if out and (out[-1], id) == pair and out.pop() is not None else [id]
    return out


def apply(ids, merges):
    while ranked := [(merges[pair], pair) for pair in pairwise(ids) if pair in merges]:
        new_id, pair = min(ranked)
        ids = replace(ids, pair, new_id)
    return ids


class BasicTokenizer:
    def chunks(self, text):
        return [text.encode()]

    def train(self, text, vocab_size, verbose=False):
        self.merges, self.vocab = {}, {id: bytes([id]) for id in range(256)}
        chunks = self.chunks(text)
        while len(self.vocab) < vocab_size and any(len(ids) > 1 for ids in chunks):
            [(pair, _)] = Counter(p for ids in chunks for p in pairwise(ids)).most_common(1)
            new_id = self.merges[pair] = len(self.vocab)
            self.vocab[new_id] = b"".join(map(self.vocab.get, pair))
            chunks = [replace(ids, pair, new_id) for ids in chunks]

    def encode(self, text):
        return [id for chunk in self.chunks(text) for id in apply(chunk, self.merges)]

    def decode(self, ids):
        return b"".join(map(self.vocab.get, ids)).decode("utf-8", errors="replace")


class RegexTokenizer(BasicTokenizer):
    specials = ()

    def chunks(self, text):
        return [match.group().encode() for match in SPLIT.finditer(text)]

    def register_special_tokens(self, specials):
        self.specials = dict(sorted(specials.items(), key=lambda item: -len(item[0])))
        self.vocab |= {id: text.encode() for text, id in specials.items()}

    def encode(self, text, allowed_special="none_raise"):
        for at in range(len(text)):
            for special in self.specials:
                if text.startswith(special, at):
                    assert allowed_special == "all"
                    rest = self.encode(text[at + len(special) :], "all")
                    return [*super().encode(text[:at]), self.specials[special], *rest]
        return super().encode(text)


class GPT4Tokenizer(RegexTokenizer):
    def __init__(self):
        self.ranks = tiktoken.get_encoding("cl100k_base")._mergeable_ranks
        self.vocab = {rank: token for token, rank in self.ranks.items()}
        self.merges = {}
        for rank in sorted(self.vocab):
            if len(self.vocab[rank]) > 1:
                self.merges[tuple(apply(self.shuffled(self.vocab[rank]), self.merges))] = rank

    def shuffled(self, data):
        return [self.ranks[bytes([byte])] for byte in data]

    def chunks(self, text):
        return [self.shuffled(chunk) for chunk in super().chunks(text)]


demo = RegexTokenizer()
demo.train("hello hello world", 260)
print(demo.encode("hello world"))
print(tiktoken.get_encoding("cl100k_base").encode("hello world"))
