"""Unigram's training, as the Hugging Face course has it: slow, short, and the fast one's judge.

>>> list(train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, 10, strict=True))
['h', 'u', 'g', 'p', 'n', 'b', 's', 'pu', 'hug', 'bu']
"""

from collections import Counter
from math import inf, log

Scores = dict[str, float]


def train(words: dict[str, int], size: int, strict: bool) -> Scores:
    """Start from the commonest strings. Each round drops the tenth that is missed least."""
    found = Counter[str]()
    for word, count in words.items():
        for start in range(len(word)):
            for end in range(start + 1, min(start + 16, len(word)) + 1):
                found[word[start:end]] += count
    longer = [piece for piece, _ in found.most_common() if len(piece) > 1]
    if strict:  # only parts of words
        longer = [p for p in longer if any(p in word and p != word for word in words)]
    pieces = ([piece for piece in found if len(piece) == 1] + longer)[: 3 * size]
    while True:
        total = sum(found[piece] for piece in pieces)
        scores = {piece: log(found[piece] / total) for piece in pieces}
        if len(pieces) <= size:
            return scores
        rises = {
            piece: loss(words, {p: scores[p] for p in pieces if p != piece}) - loss(words, scores)
            for piece in pieces
            if len(piece) > 1
        }
        dropped = sorted(rises, key=lambda p: round(rises[p], 6))[: max(len(pieces) // 10, 1)]
        pieces = [piece for piece in pieces if piece not in dropped]


def loss(words: dict[str, int], scores: Scores) -> float:
    """Minus the logarithm of the corpus's probability."""
    return -sum(count * best_score(word, scores) for word, count in words.items())


def best_score(word: str, scores: Scores) -> float:
    """Viterbi: the best cut of each start of the word is a shorter one, and one more piece."""
    best = [0.0]
    for end in range(1, len(word) + 1):
        best.append(max(best[at] + scores.get(word[at:end], -inf) for at in range(end)))
    return best[-1]
