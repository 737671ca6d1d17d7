"""Unigram's training, as SentencePiece has it: slow, short, and the fast one's judge.

>>> list(train({"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}, 9))
['b', 'g', 'h', 'hug', 'n', 'p', 'pun', 's', 'u']
"""

from collections import Counter, defaultdict
from math import exp, lgamma, log

Scores = dict[str, float]


def train(words: dict[str, int], size: int) -> Scores:
    """Each round learns a score for each piece p, and drops a quarter of them."""
    weights = seeds(words)
    scores = {p: rounded(log(n / sum(weights.values()))) for p, n in weights.items()}
    goal = size * 11 // 10
    while True:
        scores = estimate(words, estimate(words, scores))
        used = Counter(p for word, n in words.items() for p in best(word, scores) * n)
        letters = [p for p in scores if len(p) == 1]  # these always stay
        losses = {p: loss(p, scores, used) for p in scores if len(p) > 1 and used[p]}
        ranked = letters + sorted(losses, key=lambda p: -losses[p])
        kept = ranked[: max(goal, len(scores) * 3 // 4, len(letters))]
        if len(kept) <= goal:  # the last cut is by score
            kept = sorted(kept, key=lambda p: (len(p) > 1, -scores[p]))[:size]
            return {p: scores[p] for p in scores if p in kept}
        scores = {p: scores[p] for p in scores if p in kept}


def seeds(words: dict[str, int]) -> dict[str, int]:
    """The letters, and the strings that repeat but do not always go on alike."""
    texts = Counter(words).elements()
    found = Counter(w[a:b] for w in texts for b in range(len(w) + 1) for a in range(b))
    continued = {p[:-1] for p in found if len(p) > 2 and found[p] == found[p[:-1]]}
    usable = {p for p in found if len(p) == 1 or (found[p] > 1 and len(p) <= 16)}
    return {p: found[p] * len(p) for p in sorted(usable - continued)}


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


def digamma(x: float) -> float:  # about log(x - 0.5)
    return (lgamma(x * 1.0001) - lgamma(x * 0.9999)) / (x * 0.0002)


def rounded(score: float) -> float:  # so that sums are exact
    return round(score * 128) / 128
