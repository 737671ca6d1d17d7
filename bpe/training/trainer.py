"""The second half of training: merge the most frequent pair, touching only where it occurs.

The distinct chunks lie end to end in one list, a cell a byte. A token's id is in the cell of its
first byte. Each pair has the list of cells where it starts.

A pair's places all arise in one step, in rising order, and afterwards only vanish. Its count can
only fall and its first place only rise, so nothing is updated when a place vanishes: the heap may
flatter a pair, and a pair is recounted when it comes to the top.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, MutableSequence
from functools import partial
from heapq import heappop, heappush, heapreplace
from itertools import islice, repeat
from typing import Any, NamedTuple

from bpe import limits
from bpe.tokenizer.vocabulary import BYTES
from bpe.training.ties import descending

EDGE = -1
"""The cell between two chunks. A cell swallowed by merge k holds `swallowed_by(k)`."""

_SLICE = 1 << 15
_MANY_CELLS = 2_000_000

Places = MutableSequence[int]
_Entry = tuple[int, Any, int, int, Places]  # -count, tie key, left, right, places


def swallowed_by(merge_index: int) -> int:
    return -2 - merge_index


class Candidate(NamedTuple):
    """A pair of tokens as it stands: how often it occurs, and the first cell where it does."""

    left: int
    right: int
    frequency: int
    place: int


class Trainer:
    """Exhaust `prepare()`, then alternate `leaders()` and `merge()`. Merge k makes 256 + k."""

    def __init__(self, chunks: Mapping[bytes, int], tie_break: str) -> None:
        self.cells = [EDGE]
        self.tokens = list(BYTES)
        self._chunks = chunks
        self._tie_break = tie_break
        self.weights = [0]  # of each cell: how often its chunk occurs
        self._back: list[int] = []  # of each token's cell: the length of the token before it
        self._lengths = [1] * 256
        self._byte_order = [*map(descending, BYTES)] if tie_break == "greatest-bytes" else []
        self._token_bytes = 256
        self._heap: list[_Entry] = []
        self._new_places: Callable[[], Places] = list
        # Most pairs occur once, and most runs end before such a pair could win.
        self._least_count = 2

    def prepare(self) -> Iterator[None]:
        """Lay out the corpus and find its pairs, a slice at a time."""
        chunks = iter(self._chunks.items())
        while batch := list(islice(chunks, _SLICE // 8)):
            for chunk, weight in batch:
                self.cells += chunk
                self.cells.append(EDGE)
                self.weights += [weight] * (len(chunk) + 1)
            yield
        self._back = [1] * len(self.cells)
        if len(self.cells) > _MANY_CELLS:
            self._new_places = partial(array, "i")  # slower, but a tenth of the memory
        yield from self._find_pairs()

    def widen(self) -> Iterator[None]:
        """Once no pair occurs twice, go on with those that occur once. Exhaust this in turn."""
        if self._least_count > 1:
            self._least_count = 1
            self._heap.clear()
            yield from self._find_pairs()

    def leaders(self, most: int) -> list[Candidate]:
        """The next pair to merge and its runners-up, among the pairs that are being kept."""
        entries: list[_Entry] = []
        while len(entries) < most and self._settle_top():
            entries.append(heappop(self._heap))
        for entry in entries:
            heappush(self._heap, entry)
        return [Candidate(left, right, -key, at[0]) for key, _, left, right, at in entries]

    def best(self) -> Candidate | None:
        if not self._settle_top():
            return None
        key, _, left, right, places = self._heap[0]
        return Candidate(left, right, -key, places[0])

    def count_of(self, left: int, right: int) -> int:
        """How often any pair occurs now. This scans the whole corpus."""
        cells, step = self.cells, self._lengths[left]
        places = (at for at, cell in enumerate(cells) if cell == left and cells[at + step] == right)
        return sum(map(self.weights.__getitem__, places))

    def has_room_for(self, pair: Candidate) -> bool:
        length = self._lengths[pair.left] + self._lengths[pair.right]
        return self._token_bytes + length <= limits.TOTAL_TOKEN_BYTES

    def merge(self) -> None:
        """Merge the pair that `best()` has just returned."""
        _, _, left, right, places = heappop(self._heap)
        cells, back = self.cells, self._back
        new, token = len(self.tokens), self.tokens[left] + self.tokens[right]
        left_length, length, swallowed = self._lengths[left], len(token), swallowed_by(new - 256)
        self._add_token(token)
        before: dict[int, Places] = defaultdict(self._new_places)
        after: dict[int, Places] = defaultdict(self._new_places)
        for place in places:
            if cells[place] == left:  # in a run like "aaa", the merge before may have taken it
                cells[place] = new
                cells[place + left_length] = swallowed
                previous, following = place - back[place], place + length
                back[following] = length
                before[cells[previous]].append(previous)
                after[cells[following]].append(place)
        self._offer(zip(before, repeat(new), before.values()))
        self._offer(zip(repeat(new), after, after.values()))

    def _add_token(self, token: bytes) -> None:
        self.tokens.append(token)
        self._lengths.append(len(token))
        self._token_bytes += len(token)
        if self._byte_order:
            self._byte_order.append(descending(token))

    def _find_pairs(self) -> Iterator[None]:
        cells, lengths = self.cells, self._lengths
        found: dict[int, dict[int, Places]] = defaultdict(partial(defaultdict, self._new_places))
        for start in range(0, len(cells), _SLICE):
            for place, left in enumerate(cells[start : start + _SLICE], start):
                if left >= 0:
                    found[left][cells[place + lengths[left]]].append(place)
            yield
        for left, followers in found.items():
            self._offer(zip(repeat(left), followers, followers.values()))
            yield

    def _offer(self, pairs: Iterator[tuple[int, int, Places]]) -> None:
        heap, weights, least = self._heap, self.weights, self._least_count
        weight_at, by_place = weights.__getitem__, self._tie_break == "first"
        for left, right, places in pairs:
            count = weights[places[0]] if len(places) == 1 else sum(map(weight_at, places))
            if count >= least and left != EDGE != right:
                tie = places[0] if by_place else self._tie_key(left, right)
                heappush(heap, (-count, tie, left, right, places))

    def _tie_key(self, left: int, right: int) -> tuple[str, str] | int:
        # With a constant key the heap compares the next two fields, which are the ids.
        return (self._byte_order[left], self._byte_order[right]) if self._byte_order else 0

    def _settle_top(self) -> bool:
        """Recount the top of the heap until it is true. False when no pair is left."""
        heap, cells = self._heap, self.cells
        while heap:
            _, tie, left, right, places = heap[0]
            step = self._lengths[left]
            live = [at for at in places if cells[at] == left and cells[at + step] == right]
            if len(live) == len(places):
                return True
            count = sum(map(self.weights.__getitem__, live))
            if count < self._least_count:
                heappop(heap)
                continue
            kept = self._new_places()
            kept.extend(live)
            tie = live[0] if self._tie_break == "first" else tie
            heapreplace(heap, (-count, tie, left, right, kept))
        return False
