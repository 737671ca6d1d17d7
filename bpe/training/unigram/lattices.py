"""Every way to cut every word of a corpus into pieces, built once for all the rounds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import compress
from math import exp, inf

from bpe.training.unigram.rounds import (
    LONGEST_PIECE,
    Pausing,
    Scores,
    batches,
    gathered,
    shared_length,
)

# With these two, the probability of the longest word stays in the range of a float.
LOWEST_SCORE = -21.0
_START = exp(680)

_NODES_AT_ONCE = 2000
_NO_PIECE = -1


class _Lattice:
    """Of a few hundred words. A node is a prefix, so words that start alike share the work.

    An edge is a piece that leads from one prefix to a longer one. Edges are in order of their ends.
    """

    def __init__(self) -> None:
        self.word_counts = [0]  # how often each node is a whole word. Node 0 is the empty prefix.
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.pieces: list[int] = []
        self._word, self._path = "", [0]

    def add(self, word: str, count: int, endings: Mapping[str, int]) -> None:
        """Words come in alphabetical order. `endings` has each piece, and each end of one."""
        path, find = self._path, endings.get
        del path[shared_length(self._word, word) + 1 :]
        for end in range(len(path), len(word) + 1):
            path.append(node := len(self.word_counts))
            self.word_counts.append(0)
            for start in range(end - 1, -1, -1):
                if (piece := find(word[start:end])) is None:
                    break
                if piece != _NO_PIECE:
                    self.starts.append(path[start])
                    self.ends.append(node)
                    self.pieces.append(piece)
        self._word, self.word_counts[path[-1]] = word, count

    def renumber(self, numbers: list[int | None]) -> None:
        pieces = [numbers[piece] for piece in self.pieces]
        is_kept = [piece is not None for piece in pieces]
        self.starts = [*compress(self.starts, is_kept)]
        self.ends = [*compress(self.ends, is_kept)]
        self.pieces = [piece for piece in pieces if piece is not None]

    def add_expected(self, probabilities: list[float], counts: list[float]) -> None:
        """Forward-backward. Each count still has to be multiplied by its piece's probability."""
        edges = self.starts, self.ends, self.pieces
        before = [_START] + [0.0] * (len(self.word_counts) - 1)
        for start, end, piece in zip(*edges, strict=True):
            before[end] += before[start] * probabilities[piece]
        after = [count / total for count, total in zip(self.word_counts, before, strict=True)]
        for start, end, piece in zip(*map(reversed, edges), strict=True):
            after[start] += after[end] * probabilities[piece]
            counts[piece] += after[end] * before[start]

    def add_best(self, scores: list[float], counts: list[int]) -> None:
        """Viterbi, with the ties of `best_cut`."""
        size = len(self.word_counts)
        best, starts, pieces = [0.0] + [-inf] * (size - 1), [0] * size, [0] * size
        for start, end, piece in zip(self.starts, self.ends, self.pieces, strict=True):
            if (total := best[start] + scores[piece]) >= best[end]:
                best[end], starts[end], pieces[end] = total, start, piece
        passing = self.word_counts.copy()
        for node in range(size - 1, 0, -1):
            if count := passing[node]:
                passing[starts[node]] += count
                counts[pieces[node]] += count


class Lattices:
    """Each call may have fewer pieces than the one before, but needs all the characters."""

    def __init__(self, seeds: Scores) -> None:
        self._pieces = list(seeds)
        self._lattices = [_Lattice()]

    def add(self, words: Mapping[str, int]) -> Pausing[None]:
        endings = dict(zip(self._pieces, range(len(self._pieces)), strict=True))
        for pieces in batches(self._pieces):
            for piece in pieces:
                while (piece := piece[1:]) and piece not in endings:
                    endings[piece] = _NO_PIECE
            yield
        joined, parts = {ending[:2] for ending in endings}, defaultdict[str, int](int)
        found = ((part, count) for word, count in words.items() for part in _parts(word, joined))
        for batch in batches(found):
            for part, count in batch:
                parts[part] += count
            yield
        for part in sorted(parts):
            if len(self._lattices[-1].word_counts) > _NODES_AT_ONCE:
                self._lattices.append(_Lattice())
                yield
            self._lattices[-1].add(part, parts[part], endings)

    def expected_counts(self, scores: Scores) -> Pausing[dict[str, float]]:
        """How often each piece is used, if each cut of a word counts by its probability."""
        probabilities, counts = [*map(exp, scores.values())], [0.0] * len(scores)
        for lattice in self._with_only(scores):
            lattice.add_expected(probabilities, counts)
            yield
        found = zip(scores, counts, probabilities, strict=True)
        return (yield from gathered((piece, count * share) for piece, count, share in found))

    def best_counts(self, scores: Scores) -> Pausing[dict[str, int]]:
        """How often each piece is used, if only the best cut of each word counts."""
        values, counts = [*scores.values()], [0] * len(scores)
        for lattice in self._with_only(scores):
            lattice.add_best(values, counts)
            yield
        return dict(zip(scores, counts, strict=True))

    def _with_only(self, scores: Scores) -> Iterator[_Lattice]:
        old, self._pieces = self._pieces, list(scores)
        has_changed = old != self._pieces
        numbers = [*map(dict(zip(scores, range(len(scores)), strict=True)).get, old)]
        for lattice in self._lattices:
            if has_changed:
                lattice.renumber(numbers)
            yield lattice


def _parts(word: str, joined: set[str]) -> Iterator[str]:
    """Where no piece joins two characters, every cut agrees, so each side is a word of its own."""
    start = 0
    for end in range(1, len(word)):
        if word[end - 1 : end + 1] not in joined:
            yield word[start:end]
            start = end
    yield word[start:]


def best_cut(word: str, scores: Mapping[str, float], without: str = "") -> tuple[float, list[str]]:
    """The highest sum of scores, and its pieces. In a tie, the longest last piece wins."""
    sums, starts = [0.0], [0]
    for end in range(1, len(word) + 1):
        best, winner = -inf, 0
        for start in range(max(end - LONGEST_PIECE, 0), end):
            piece = word[start:end]
            if piece in scores and piece != without and sums[start] + scores[piece] > best:
                best, winner = sums[start] + scores[piece], start
        sums.append(best)
        starts.append(winner)
    pieces, end = [], len(word)
    while end:
        pieces.append(word[starts[end] : end])
        end = starts[end]
    return sums[-1], pieces[::-1]
