"""WordPiece's training as the Hugging Face course has it: slow, short, and the fast one's judge.

>>> train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, 2)
[('##g', '##s'), ('h', '##u')]
"""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

Pair = tuple[str, str]


def train(words: dict[str, int], merge_count: int) -> list[Pair]:
    """Merge the pair whose count is highest for the counts of its parts. The first wins a tie."""
    corpus = {word: [word[0], *("##" + letter for letter in word[1:])] for word in words}
    merges: list[Pair] = []
    while len(merges) < merge_count:
        token_counts, pair_counts = Counter[str](), Counter[Pair]()
        for word, tokens in corpus.items():
            for token in tokens:
                token_counts[token] += words[word]
            for pair in pairwise(tokens):
                pair_counts[pair] += words[word]
        scores = {
            (left, right): Fraction(count, token_counts[left] * token_counts[right])
            for (left, right), count in pair_counts.items()
        }
        if not scores:
            break
        merges.append(max(scores, key=scores.__getitem__))
        corpus = {word: merge(tokens, merges[-1]) for word, tokens in corpus.items()}
    return merges


def merge(tokens: list[str], pair: Pair) -> list[str]:
    """Replace each occurrence of the pair, from left to right."""
    merged: list[str] = []
    for token in tokens:
        if merged and (merged[-1], token) == pair:
            merged[-1] += token.removeprefix("##")
        else:
            merged.append(token)
    return merged
