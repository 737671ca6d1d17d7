"""SentencePiece's way: learn the probabilities by EM, then drop a quarter of the pieces."""

from collections.abc import Mapping
from itertools import count, filterfalse
from math import lgamma, log

from bpe.models.unigram.sentencepiece import exact_score
from bpe.training.unigram.lattices import LOWEST_SCORE, Lattices, best_cut
from bpe.training.unigram.rounds import (
    Pausing,
    Pruning,
    Reason,
    Round,
    Scores,
    corpus_loss,
    gathered,
)

KEPT_SHARE = 0.75
_LEAST_EXPECTED = 0.5


def prune(words: Mapping[str, int], seeds: Mapping[str, int], size: int) -> Pruning:
    """`size` counts the characters too."""
    total = sum(seeds.values())
    scores = yield from gathered((piece, _score(log(n / total))) for piece, n in seeds.items())
    lattices, goal = Lattices(scores), size * 11 // 10
    yield from lattices.add(words)
    for number in count(1):
        before = scores
        for _ in range(2):
            scores = yield from _estimate((yield from lattices.expected_counts(scores)))
        counts = yield from lattices.best_counts(scores)
        losses = yield from _losses(scores, counts)
        characters = len(scores) - len(losses)
        room = max(max(goal, int(len(scores) * KEPT_SHARE)) - characters, 0)
        ranked = sorted(losses, key=losses.__getitem__, reverse=True)
        kept = [*filter(counts.get, ranked)][:room]
        dropped: dict[str, Reason] = {piece: "rare" for piece in before if piece not in scores}
        dropped |= dict.fromkeys(filterfalse({*kept}.__contains__, reversed(ranked)), "loss")
        if is_last := characters + len(kept) <= goal:
            kept.sort(key=scores.__getitem__, reverse=True)
            dropped |= dict.fromkeys(kept[size - characters :], "score")
        yield Round(number, corpus_loss(scores, counts), scores, counts, losses, dropped)
        scores = {piece: score for piece, score in scores.items() if piece not in dropped}
        if is_last:
            break
    return scores


def _estimate(expected: Mapping[str, float]) -> Pausing[Scores]:
    """The M step. Digamma in place of the logarithm takes about a half off each count."""
    kept = yield from gathered(
        (piece, max(times, _LEAST_EXPECTED))
        for piece, times in expected.items()
        if times > _LEAST_EXPECTED - 1e-9 or len(piece) == 1
    )
    whole = _digamma(sum(kept.values()) or 1)
    return (yield from gathered((piece, _score(_digamma(n) - whole)) for piece, n in kept.items()))


def _losses(scores: Scores, counts: Mapping[str, int]) -> Pausing[dict[str, float]]:
    """How much less probable a piece's uses become, if its next best cut takes them over."""
    total = sum(counts.values())

    def loss(piece: str) -> float:
        if not (uses := counts[piece]):
            return 0.0
        _, parts = best_cut(piece, scores, without=piece)
        after = total + uses * (len(parts) - 1)
        instead = sum(log((counts[part] + uses) / after) for part in parts)
        return round(uses * (log(uses / total) - instead), 6)

    return (yield from gathered((piece, loss(piece)) for piece in scores if len(piece) > 1))


def _score(exact: float) -> float:
    """Rounded in every step, so that no tie depends on the order of a sum, or on the machine."""
    return max(exact_score(exact), LOWEST_SCORE)


def _digamma(x: float) -> float:
    """The slope of `lgamma`."""
    return (lgamma(x * 1.0001) - lgamma(x * 0.9999)) / (x * 0.0002)
