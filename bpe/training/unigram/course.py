"""The Hugging Face course's way: keep the counts as they are, and drop a tenth of the pieces."""

from collections.abc import Mapping
from itertools import count
from math import log

from bpe.training.unigram.lattices import best_cut
from bpe.training.unigram.rounds import Pruning, Reason, Round, Scores, corpus_loss

KEPT_SHARE = 0.9
SEEDS_PER_PIECE = 3  # the course goes from 300 to 100


def prune(words: Mapping[str, int], seeds: Mapping[str, int], size: int) -> Pruning:
    """As in the course, the last round drops a whole tenth too, and may end below `size`."""
    scores = _shares(seeds)
    for number in count(1):
        if len(scores) <= size:
            break
        counts = dict.fromkeys(scores, 0)
        losses = {piece: 0.0 for piece in scores if len(piece) > 1}
        for word, times in words.items():
            score, pieces = best_cut(word, scores)
            for piece in pieces:
                counts[piece] += times
            for piece in losses.keys() & pieces:  # only the best cut's pieces can be missed
                losses[piece] += times * (score - best_cut(word, scores, without=piece)[0])
                yield None
        losses = {piece: round(loss, 6) for piece, loss in losses.items()}
        lowest = sorted(losses, key=losses.__getitem__)[: max(len(scores) // 10, 1)]
        dropped: dict[str, Reason] = dict.fromkeys(lowest, "loss")
        yield Round(number, corpus_loss(scores, counts), scores, counts, losses, dropped)
        scores = _shares({piece: seeds[piece] for piece in scores if piece not in dropped})
    return scores


def _shares(counts: Mapping[str, int]) -> Scores:
    total = sum(counts.values())
    return {piece: log(times / total) for piece, times in counts.items()}
