"""The second half of training: merge the most frequent pair, touching only where it occurs.

The distinct chunks lie end to end in one list, a cell a byte. A token's id is in the cell of its
first byte. Each pair has the list of cells where it starts.

A pair's places all arise in one step, in rising order, and afterwards only vanish. Its count can
only fall and its first place only rise. So when places vanish only the count is corrected: lists
keep dead places, the queue may flatter a pair, and a pair is filed anew when it comes to the top.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping, MutableSequence
from heapq import heappop, heappush
from itertools import islice
from typing import Any, NamedTuple

from bpe import limits
from bpe.models.bpe.alphabets import BYTES
from bpe.models.ties import descending

EDGE = -1
"""The cell between two chunks. A cell swallowed by merge k holds `swallowed_by(k)`."""

_SLICE = 1 << 15  # of cells
_BATCH = 1 << 12  # of chunks, or of pairs

Places = MutableSequence[int]
_Entry = tuple[int, Any, int, int, Places]  # -count, tie key, left, right, places

# A tenth of a list's memory, and so fewer cache misses. Unsigned arrays append the fastest.
_new_places = array("I").__copy__


def swallowed_by(merge_index: int) -> int:
    return -2 - merge_index


class Candidate(NamedTuple):
    """A pair of tokens as it stands: how often it occurs, and the first cell where it does."""

    left: int
    right: int
    frequency: int
    place: int


class Trainer:
    """Exhaust `prepare()`, then alternate `best()` and `merge()`. Merge k makes 256 + k."""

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
        self._counts: list[dict[int, int]] = []  # by left token, then right
        # Only the pairs near the lead are kept in order. The rest wait, by bit length of count.
        self._heap: list[_Entry] = []
        self._floor = 0  # the least count that enters the heap
        self._waiting: list[list[tuple[int, int, Places]]] = []
        # Most pairs occur once, and most runs end before such a pair could win.
        self._least_count = 2

    def prepare(self) -> Iterator[None]:
        """Lay out the corpus and find its pairs, a slice at a time."""
        cells, weights, chunks = self.cells, self.weights, iter(self._chunks.items())
        while batch := list(islice(chunks, _BATCH)):
            for chunk, weight in batch:
                cells += chunk
                cells.append(EDGE)
                weights += [weight] * (len(chunk) + 1)
            yield
        self._back = [1] * len(cells)
        yield from self._find_pairs()

    def widen(self) -> Iterator[None]:
        """Once no pair occurs twice, go on with those that occur once. Exhaust this in turn."""
        if self._least_count > 1:
            self._least_count = 1
            yield from self._find_pairs()

    def refill(self) -> Iterator[None]:
        """When `best()` finds nothing, bring on the pairs that wait. Exhaust this in turn."""
        yield from self._lower_floor()
        if not self._heap:
            yield from self.widen()
            yield from self._lower_floor()

    def leaders(self, most: int) -> list[Candidate]:
        """The next pair to merge and its runners-up, among the pairs that are being kept."""
        entries: list[_Entry] = []
        while len(entries) < most:
            for _ in self._lower_floor():
                pass
            if not self._heap:
                break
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
        cells, back, counts = self.cells, self._back, self._counts
        new, token = len(self.tokens), self.tokens[left] + self.tokens[right]
        left_length, length, swallowed = self._lengths[left], len(token), swallowed_by(new - 256)
        self._add_token(token)
        before: dict[int, Places] = defaultdict(_new_places)
        after: dict[int, Places] = defaultdict(_new_places)
        for place in places:
            if cells[place] == left and cells[second := place + left_length] == right:
                cells[place] = new
                cells[second] = swallowed
                previous, following = place - back[place], place + length
                back[following] = length
                if (neighbour := cells[previous]) != EDGE:
                    before[neighbour].append(previous)
                if (neighbour := cells[following]) != EDGE:
                    after[neighbour].append(place)
        # Each new pair stands where an old one stood. In "abab", `before` undoes part of `after`.
        for neighbour, places in after.items():
            count = self._add_pair(new, neighbour, places)
            if neighbour in counts[right]:
                counts[right][neighbour] -= count
        for neighbour, places in before.items():
            count = self._add_pair(neighbour, new, places)
            if left in counts[neighbour]:
                counts[neighbour][left] -= count

    def _add_token(self, token: bytes) -> None:
        self.tokens.append(token)
        self._lengths.append(len(token))
        self._counts.append({})
        self._token_bytes += len(token)
        if self._byte_order:
            self._byte_order.append(descending(token))

    def _find_pairs(self) -> Iterator[None]:
        cells = self.cells
        self._counts = [{} for _ in self.tokens]
        self._heap.clear()
        bits = (max(self._chunks.values(), default=0) * len(cells)).bit_length()
        self._floor, self._waiting = 1 << bits, [[] for _ in range(bits + 1)]
        # By left token, then right. The last is for EDGE.
        found: list[dict[int, Places]] = [defaultdict(_new_places) for _ in [*self.tokens, EDGE]]
        previous, followers = 0, found[EDGE]
        for start in range(0, len(cells), _SLICE):
            for place, cell in enumerate(cells[start : start + _SLICE], start):
                if cell >= EDGE:
                    followers[cell].append(previous)
                    previous, followers = place, found[cell]
            yield
        for left, followers in enumerate(found[:EDGE]):
            followers.pop(EDGE, None)
            for right, places in followers.items():
                self._add_pair(left, right, places)
            yield

    def _add_pair(self, left: int, right: int, places: Places) -> int:
        """Count a pair that has just arisen, and queue it if it is to be kept."""
        count, weights = 0, self.weights
        for place in places:  # most lists are too short for `sum` and `map` to pay
            count += weights[place]
        if count >= self._least_count:
            self._counts[left][right] = count
            if count < self._floor:
                self._waiting[count.bit_length()].append((left, right, places))
            else:
                self._push(left, right, count, places)
        return count

    def _refile(self, left: int, right: int, places: Places) -> None:
        """Queue a pair again, by its true count and its true first place."""
        count = self._counts[left][right]
        if count >= self._floor:
            cells, step, dead = self.cells, self._lengths[left], 0
            while cells[first := places[dead]] != left or cells[first + step] != right:
                dead += 1
            if dead:
                del places[:dead]
            self._push(left, right, count, places)
        elif count >= self._least_count:
            self._waiting[count.bit_length()].append((left, right, places))

    def _push(self, left: int, right: int, count: int, places: Places) -> None:
        tie: object = 0  # with a constant the heap compares the next two fields, which are the ids
        if self._tie_break == "first":
            tie = places[0]
        elif self._byte_order:
            tie = (self._byte_order[left], self._byte_order[right])
        heappush(self._heap, (-count, tie, left, right, places))

    def _lower_floor(self) -> Iterator[None]:
        """Admit waiting pairs until the heap has a true top, or none is left."""
        while not self._settle_top() and self._floor > self._least_count:
            self._floor //= 2
            waiting = self._waiting.pop()
            while waiting:
                for left, right, places in waiting[-_BATCH:]:
                    self._refile(left, right, places)
                del waiting[-_BATCH:]
                yield

    def _settle_top(self) -> bool:
        """File the top of the heap anew until it is true. False when the heap runs out."""
        heap, counts = self._heap, self._counts
        while heap:
            key, _, left, right, places = heap[0]
            if counts[left][right] == -key:
                return True
            heappop(heap)
            self._refile(left, right, places)
        return False
