"""Unigram's training, as SentencePiece has it: slow, short, and the fast one's judge.

>>> list(train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, 9))
['b', 'g', 'h', 'hug', 'n', 'p', 'pun', 's', 'u']
"""

from collections import Counter, defaultdict
from math import exp, lgamma, log

Scores = dict[str, float]


def train(words: dict[str, int], size: int) -> Scores:
    """Start from the strings that repeat. Each round learns their scores, and drops a quarter."""
    found = substrings(words)
    continued = {p[:-1] for p in found if len(p) > 2 and found[p] == found[p[:-1]]}
    seeds = {p: n * len(p) for p, n in found.items() if len(p) == 1 or (n > 1 and len(p) <= 16)}
    seeds = {p: seeds[p] for p in sorted(seeds.keys() - continued)}
    scores = {p: rounded(log(n / sum(seeds.values()))) for p, n in seeds.items()}
    while True:
        scores = estimate(words, estimate(words, scores))
        used = Counter(p for word, n in words.items() for p in best(word, scores) * n)
        letters = [p for p in scores if len(p) == 1]
        losses = {p: loss(p, scores, used) for p in scores if len(p) > 1 and used[p]}
        ranked = letters + sorted(losses, key=lambda p: -losses[p])
        kept = ranked[: max(size * 11 // 10, len(scores) * 3 // 4, len(letters))]
        if len(kept) <= size * 11 // 10:  # the last cut is by score
            kept = sorted(kept, key=lambda p: (len(p) > 1, -scores[p]))[:size]
            return {p: scores[p] for p in scores if p in kept}
        scores = {p: scores[p] for p in scores if p in kept}


def estimate(words: dict[str, int], scores: Scores) -> Scores:
    """One step of EM: every cut of a word counts, by its share of the word's probability."""
    uses = defaultdict[str, float](float)
    for word, n in words.items():
        chances = [(cut, exp(sum(scores[p] for p in cut))) for cut in cuts(word, scores)]
        for cut, chance in chances:
            for p in cut:
                uses[p] += n * chance / sum(other for _, other in chances)
    kept = {p: max(uses[p], 0.5) for p in scores if uses[p] > 0.5 - 1e-9 or len(p) == 1}
    return {p: rounded(digamma(n) - digamma(sum(kept.values()))) for p, n in kept.items()}


def loss(piece: str, scores: Scores, used: Counter[str]) -> float:
    """How much less probable the piece's uses become, if its next best cut takes them over."""
    n, parts = used[piece], best(piece, {p: scores[p] for p in scores if p != piece})
    after = used.total() + n * (len(parts) - 1)
    return round(n * (log(n / used.total()) - sum(log((used[p] + n) / after) for p in parts)), 6)


def best(word: str, scores: Scores) -> list[str]:
    return max(cuts(word, scores), key=lambda cut: sum(scores[p] for p in cut))


def cuts(word: str, scores: Scores) -> list[list[str]]:
    """Every way to spell the word, those with the longest last piece first."""
    starts = [at for at in range(len(word)) if word[at:] in scores]
    return [[*cut, word[at:]] for at in starts for cut in cuts(word[:at], scores)] or [[]]


def substrings(words: dict[str, int]) -> Counter[str]:
    return Counter(
        word[start:end]
        for word in Counter(words).elements()
        for end in range(len(word) + 1)
        for start in range(end)
    )


def digamma(x: float) -> float:
    return (lgamma(x * 1.0001) - lgamma(x * 0.9999)) / (x * 0.0002)


def rounded(score: float) -> float:
    return round(score * 128) / 128
