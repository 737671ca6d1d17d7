"""BPE's best pair is the most frequent one.

A pair's places all arise in one step, in rising order, and afterwards only vanish. Its count can
only fall and its first place only rise. So when places vanish only the count is corrected. If
(a, b) is queued with 5 and falls to 3, its entry still says 5. When that entry comes to the top,
it is found to be wrong, and is queued again with 3.
"""

from array import array
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from operator import itemgetter
from typing import Any

from bpe.training.merging.pairs import BATCH, Candidate, PairRule, Pairs, Places, Symbols

_Entry = tuple[int, Any, int, int, Places]  # -count, tie key, left, right, places


class FrequentPairs(Pairs):
    def __init__(
        self,
        chunks: Mapping[bytes, int],
        symbols: Symbols,
        tie_break: str,
        allows: PairRule | None = None,
    ) -> None:
        super().__init__(chunks, symbols, tie_break, allows)
        self._counts: list[dict[int, int]] = []  # by left token, then right
        # Only the pairs near the lead are kept in order. The rest wait, by bit length of count.
        self._heap: list[_Entry] = []
        self._floor = 0  # the least count that enters the heap
        self._waiting: list[list[tuple[int, int, Places]]] = []
        # Most pairs are rare, and most runs end before such a pair could win.
        self._least_count = 2

    def expect(self, merges: int) -> None:
        """Each chunk takes a merge of its own to become one token, at no less than its count.

        So if 1,000 chunks occur 6 times or more, no rarer pair is among the first 1,000 merges.
        In real text the last of them occurs at least twice as often, so 11 is a safe guess. Where
        it fails, as when a rule forbids some tokens, `refill` brings on the rest.
        """
        counts = sorted([count for chunk, count in self.chunks.items() if len(chunk) > 1])
        if 0 < merges <= len(counts):
            self._least_count = max(2 * counts[-merges] - 1, 2)

    def keep_all_pairs(self) -> Iterator[None]:
        if self._least_count > 1:
            self._least_count = 1
            yield from self._find_pairs()

    def refill(self) -> Iterator[None]:
        """Bring on the pairs that wait, and once those are used up, the rare ones."""
        yield from self._lower_floor()
        if not self._heap:
            yield from self.keep_all_pairs()
            yield from self._lower_floor()

    def leaders(self, most: int) -> list[Candidate]:
        entries: list[_Entry] = []
        while len(entries) < most:
            for _ in self._lower_floor():
                pass
            if not self._heap:
                break
            entries.append(heappop(self._heap))
        for entry in entries:
            heappush(self._heap, entry)
        return [*map(self._candidate, entries)]

    def best(self) -> Candidate | None:
        return self._candidate(self._heap[0]) if self._settle_top() else None

    def merge(self) -> None:
        _, _, left, right, places = heappop(self._heap)
        new, counts = len(self.tokens), self._counts
        before, after = self._replace(left, right, places)
        counts.append({})
        weights, least, after_right = self.weights, self._least_count, counts[right]
        # Each new pair stands where an old one stood, so it is rare if that one is.
        # In "abab", `before` undoes part of `after`.
        for neighbour, at in after.items():
            if neighbour in after_right:
                count = weights[at[0]] if len(at) == 1 else sum(itemgetter(*at)(weights))
                after_right[neighbour] -= count
                if count >= least:
                    self._keep(new, neighbour, count, array("I", at))
        for neighbour, at in before.items():
            if left in counts[neighbour]:
                count = weights[at[0]] if len(at) == 1 else sum(itemgetter(*at)(weights))
                counts[neighbour][left] -= count
                if count >= least:
                    self._keep(neighbour, new, count, array("I", at))

    def _candidate(self, entry: _Entry) -> Candidate:
        key, _, left, right, places = entry
        return Candidate(left, right, -key, places[0] - self._lengths[left])

    def _find_pairs(self) -> Iterator[None]:
        self._counts = [{} for _ in self.tokens]
        self._heap.clear()
        bits = (max(self.chunks.values(), default=0) * len(self.slots)).bit_length()
        self._floor, self._waiting = 1 << bits, [[] for _ in range(bits + 1)]
        return super()._find_pairs()

    def _add_pair(self, left: int, right: int, places: Places) -> int:
        count = sum(itemgetter(0, *places)(self.weights))  # slot 0 weighs nothing
        if count >= self._least_count:
            self._keep(left, right, count, places)
        return count

    def _keep(self, left: int, right: int, count: int, places: Places) -> None:
        self._counts[left][right] = count
        if count < self._floor:
            self._waiting[count.bit_length()].append((left, right, places))
        else:
            self._push(left, right, count, places)

    def _requeue(self, left: int, right: int, places: Places) -> None:
        """Queue a pair again, by its true count and its true first place."""
        count = self._counts[left][right]
        if count >= self._floor:
            self._drop_leading_dead(left, right, places)
            self._push(left, right, count, places)
        elif count >= self._least_count:
            self._waiting[count.bit_length()].append((left, right, places))

    def _push(self, left: int, right: int, count: int, places: Places) -> None:
        tie = places[0] if self._tie_break == "first" else self._tie_key(left, right, places)
        heappush(self._heap, (-count, tie, left, right, places))

    def _lower_floor(self) -> Iterator[None]:
        """Admit waiting pairs until the heap has a true top, or none is left."""
        while not self._settle_top() and self._floor > self._least_count:
            self._floor = max(self._floor // 2, self._least_count)
            waiting = self._waiting.pop()
            while waiting:
                for left, right, places in waiting[-BATCH:]:
                    self._requeue(left, right, places)
                del waiting[-BATCH:]
                yield

    def _settle_top(self) -> bool:
        """Queue the top of the heap again until it is true. False when the heap runs out."""
        heap, counts = self._heap, self._counts
        while heap:
            key, _, left, right, places = heap[0]
            if counts[left][right] != -key:
                heappop(heap)
                self._requeue(left, right, places)
            elif not self._allows or self._is_allowed(left, right):
                return True
            else:
                heappop(heap)
        return False
