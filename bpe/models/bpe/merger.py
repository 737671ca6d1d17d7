"""The merge loop: join the adjacent pair of lowest rank, leftmost first, until none is left.

A token is held as its *key*: a byte string such that `left + right` looks up a pair's rank. A rank
file's keys are the tokens' own bytes; a merge list's are its ids in four bytes. One loop thus
serves both kinds of vocabulary. Where SentencePiece gives several tokens one rank, that rank makes
the empty key, which stands for `left + right`.

`merge_in_place` is the loop. Short chunks have two shortcuts, because the page has no NumPy:
scanning in place of the heap saves it a quarter of a text's time, and the table of byte pairs a
tenth.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heapify, heappop, heappush
from itertools import pairwise
from operator import add

Join = tuple[int, int, int, bytes]
"""A merge that fired: its rank, where its left and its right token start, and the key it made."""

_LONGEST_SCAN = 48
_WINDOW = 2048
_EMPTY_ROW = [0] * 256


class Merger:
    def __init__(
        self,
        rank_of: Mapping[bytes, int],
        made_by: Mapping[int, bytes],
        key_of_byte: Sequence[bytes],
    ) -> None:
        self.ranks = rank_of
        self.made_by = made_by
        self.key_of_byte = key_of_byte
        self._rank_of = rank_of.get
        self.never = max(made_by, default=0) + 1  # no larger, since small ints compare faster
        self._nevers = [self.never] * 256
        # The rank of each pair of bytes, or 0 until that pair is first met.
        self._byte_pair_ranks = [_EMPTY_ROW] * 256

    def merge(self, keys: list[bytes]) -> list[bytes]:
        """What `keys` merge into. The list is used up."""
        if len(keys) > _LONGEST_SCAN:
            return self.merge_in_windows(keys)
        return self._merge_by_scanning(keys, self._ranks_of(keys))

    def halves(self, keys: list[bytes]) -> list[bytes]:
        """As `merge`, but without a merge that would leave one key. For keys that spell tokens."""
        if len(keys) <= _LONGEST_SCAN:
            return self._merge_by_scanning(keys, self._ranks_of(keys), fewest=2)
        log: list[Join] = []
        starts = self.merge_in_place(keys.copy(), log)
        starts = starts if starts[1:] else [0, log[-1][2]]
        return [b"".join(keys[start:end]) for start, end in pairwise([*starts, len(keys)])]

    def merge_bytes(self, data: bytes) -> list[bytes]:
        """As `merge`, but faster, for a vocabulary that has a key for every byte."""
        key_of_byte = self.key_of_byte
        if len(data) > _LONGEST_SCAN:
            return self.merge_in_windows([key_of_byte[value] for value in data])
        keys: list[bytes] = []
        ranks: list[int] = []
        rows, row = self._byte_pair_ranks, self._nevers
        for value in data:
            keys.append(key_of_byte[value])
            ranks.append(row[value] or self._learn_pair(data, len(ranks)))
            row = rows[value]
        return self._merge_by_scanning(keys, ranks)

    def _ranks_of(self, keys: list[bytes]) -> list[int]:
        """Of each key with the one before it."""
        return [self.never, *map(self._rank_of, map(add, keys, keys[1:]), self._nevers)]

    def _merge_by_scanning(
        self, keys: list[bytes], ranks: list[int], fewest: int = 1
    ) -> list[bytes]:
        rank_of, made_by, never, size = self._rank_of, self.made_by, self.never, len(keys)
        # On a short chunk, scanning for the lowest rank beats a heap, and even a call of `min`.
        while size > fewest:
            lowest = never
            for rank in ranks:
                if rank < lowest:
                    lowest = rank
            if lowest == never:
                break
            right = ranks.index(lowest)
            left = right - 1
            keys[left] = key = made_by[lowest] or keys[left] + keys[right]
            del keys[right], ranks[right]
            size -= 1
            if right < size:
                ranks[right] = rank_of(key + keys[right], never)
            if left:
                ranks[left] = rank_of(keys[left - 1] + key, never)
        return keys

    def merge_in_place(self, keys: list[bytes], log: list[Join] | None = None) -> list[int]:
        """Merge with a heap, and return the positions at which `keys` holds the result."""
        rank_of, made_by, size = self._rank_of, self.made_by, len(keys)
        ranks = [*map(rank_of, map(add, keys, keys[1:])), None]
        heap = [rank * size + left for left, rank in enumerate(ranks) if rank is not None]
        heapify(heap)
        after, before = list(range(1, size + 1)), list(range(-1, size))
        while heap:
            rank, left = divmod(heappop(heap), size)
            if ranks[left] != rank:
                continue
            right = after[left]
            following = after[left] = after[right]
            before[following] = left
            keys[left] = key = made_by[rank] or keys[left] + keys[right]
            ranks[left] = ranks[right] = None
            after[right] = 0
            if log is not None:
                log.append((rank, left, right, key))
            if following < size:
                ranks[left] = new = rank_of(key + keys[following])
                if new is not None:
                    heappush(heap, new * size + left)
            if left:
                left = before[left]
                ranks[left] = new = rank_of(keys[left] + key)
                if new is not None:
                    heappush(heap, new * size + left)
        return [position for position, following in enumerate(after) if following]

    def merge_in_windows(self, keys: list[bytes], width: int = _WINDOW) -> list[bytes]:
        """Merge a long chunk in time that is linear in its length.

        A row of tokens is the true encoding exactly when every two neighbours are the encoding of
        their own bytes. So windows that overlap in one whole token, and agree on it, join up.
        """
        merged: list[bytes] = []
        for _ in self.merge_into(merged, keys, width):
            pass
        return merged

    def merge_into(
        self, merged: list[bytes], keys: list[bytes], width: int = _WINDOW
    ) -> Iterator[None]:
        """As `merge_in_windows`, into an empty list. A caller can pause between windows."""
        start = 0
        while True:
            window = keys[start : start + width]
            positions = self.merge_in_place(window)
            is_last = start + width >= len(keys)
            while not is_last and positions[-1] > width * 7 // 8:
                positions.pop()  # the end of a window depends on what follows it
            agrees = not merged or merged.pop() == window[0]
            if not agrees or not (is_last or positions[-1]):
                merged.clear()
                yield from self.merge_into(merged, keys, width * 8)
                return
            merged += map(window.__getitem__, positions)
            if is_last:
                return
            start += positions[-1]
            yield

    def _learn_pair(self, data: bytes, at: int) -> int:
        """The rank of the byte at `at` with the one before it, which the table then keeps."""
        left, right, keys = data[at - 1], data[at], self.key_of_byte
        if (row := self._byte_pair_ranks[left]) is _EMPTY_ROW:
            row = self._byte_pair_ranks[left] = _EMPTY_ROW.copy()
        row[right] = rank = self._rank_of(keys[left] + keys[right], self.never)
        return rank
