"""The lattice of a chunk: every token that occurs in it, as an edge from its start to its end."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, MutableSequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError

UNKNOWN = -1  # the id of an edge that stands for one character which has no token
UNKNOWN_PENALTY = 10.0  # how far it scores below the lowest token

_PREFIX = -2
_LONGEST_EXPLAINED = 10_000


class Edge(NamedTuple):
    start: int
    end: int
    id: int | None  # None for a character that has no token
    score: float


class Lattice(NamedTuple):
    """The `steps` of Unigram's explanation. A chunk of over 10,000 characters has none."""

    edges: list[Edge]  # by start, then by end
    best: list[float]  # for each position, the score of the best path from the start to there
    path: list[Edge]  # the winner, whose score is `best[-1]`


class Search(NamedTuple):
    """The best path to each position of a chunk."""

    best: MutableSequence[float]
    starts: list[int]  # of that path's last edge
    ids: list[int]  # of that edge
    runner_up: list[float]  # the score of the best path that arrives by another edge

    def path(self) -> list[tuple[int, int, int]]:
        """The start, end and id of each edge of the best path through the whole chunk."""
        path, end = [], len(self.starts) - 1
        while end:
            path.append((start := self.starts[end], end, self.ids[end]))
            end = start
        return path[::-1]


class Viterbi:
    """Walks a chunk from left to right. Only a strictly higher score replaces a best path."""

    def __init__(self, ids: dict[str, int], scores: list[float] | dict[int, float]) -> None:
        """`scores` are by id, with that of `UNKNOWN`."""
        self.scores = scores
        if sum(size * size for size in map(len, ids)) // 2 > limits.TOTAL_TOKEN_BYTES:
            raise BpeError(
                "The vocabulary has too many long tokens to search, far more than any real one. "
                "Check that the file is whole."
            )
        self._ids = ids
        self._table = ids.copy()

    def search(self, chunk: str) -> Search:
        """Sums are doubles."""
        find, scores, size = self._table_for(chunk).get, self.scores, len(chunk) + 1
        best, runner_up, starts, ids = [-inf] * size, [-inf] * size, [0] * size, [0] * size
        best[0] = 0.0
        for start, letter in enumerate(chunk):
            here, end = best[start], start + 1
            if (id := find(letter, UNKNOWN)) < 0:
                id = UNKNOWN
            while True:
                if id != _PREFIX:
                    total = here + scores[id]
                    if total > best[end]:
                        runner_up[end] = best[end]
                        best[end], starts[end], ids[end] = total, start, id
                    elif total > runner_up[end]:
                        runner_up[end] = total
                end += 1
                if end == size or (id := find(chunk[start:end], UNKNOWN)) == UNKNOWN:
                    break
        return Search(best, starts, ids, runner_up)

    def search_in_singles(self, chunk: str, score: float, reset_beyond: float) -> Search:
        """Sums are rounded to float32, and go on from `score`.

        Where the best score passes `reset_beyond`, it is taken off all the paths in progress.
        """
        scores, size = self.scores, len(chunk) + 1
        best, starts, ids = array("f", [-inf]) * size, [0] * size, [0] * size
        best[0], single, reached = score, array("f", [0.0]), 0
        for start, end, id in self._edges(chunk):
            if abs(here := best[start]) > reset_beyond:
                for at in range(start, reached + 1):
                    best[at] -= here
            single[0] = best[start] + scores[id]
            if single[0] > best[end]:
                best[end], starts[end], ids[end] = single[0], start, id
                reached = max(reached, end)
        return Search(best, starts, ids, [])

    def lattice(self, chunk: str, search: Callable[[str], Search]) -> Lattice | None:
        if len(chunk) > _LONGEST_EXPLAINED:
            return None
        found = search(chunk)
        edges, path = self._edges(chunk), found.path()
        return Lattice([*map(self._edge, edges)], [*found.best], [*map(self._edge, path)])

    def _table_for(self, chunk: str) -> dict[str, int]:
        """The id of each token, and its prefixes, so that a search ends where no token goes on.

        Prefixes are added when they can first matter, since 250,000 tokens' would take a second.
        """
        table, waiting = self._table, self._waiting
        for letter in filter(waiting.__contains__, chunk):
            for text in waiting.get(letter, ()):
                while len(text := text[:-1]) > 1 and text not in table:
                    table[text] = _PREFIX
            waiting.pop(letter, None)
        return table

    @cached_property
    def _waiting(self) -> dict[str, list[str]]:
        """The tokens by their second character."""
        found = defaultdict(list)
        for text in self._ids:
            found[text[1:2]].append(text)
        return found

    def _edge(self, edge: tuple[int, int, int]) -> Edge:
        start, end, id = edge
        return Edge(start, end, None if id == UNKNOWN else id, self.scores[id])

    def _edges(self, chunk: str) -> Iterator[tuple[int, int, int]]:
        find = self._table_for(chunk).get
        for start, letter in enumerate(chunk):
            yield start, start + 1, max(find(letter, UNKNOWN), UNKNOWN)
            for end in range(start + 2, len(chunk) + 1):
                if (id := find(chunk[start:end])) is None:
                    break
                if id != _PREFIX:
                    yield start, end, id
