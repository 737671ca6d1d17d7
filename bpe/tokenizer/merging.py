"""The merge loop: join the adjacent pair of lowest rank, leftmost first, until none is left.

It works on *parts*: byte strings such that `left + right` is the key of a pair's rank. A rank
file's parts are the tokens' own bytes; a merge list's are its ids in four bytes. One loop thus
serves both kinds of vocabulary.
"""

from collections.abc import Mapping
from heapq import heapify, heappop, heappush
from itertools import repeat
from operator import add

Join = tuple[int, int, int, bytes]
"""A merge that fired: its rank, where its left and its right part start, and the part it made."""

_NEVER = 1 << 31
_NEVERS = repeat(_NEVER)
_LONGEST_SCAN = 48
_WINDOW = 2048


class Merger:
    def __init__(self, rank_of: Mapping[bytes, int], made_by: Mapping[int, bytes]) -> None:
        self._rank_of = rank_of.get
        self._made_by = made_by

    def merge(self, parts: list[bytes]) -> list[bytes]:
        """The merged parts. `parts` is used up."""
        if len(parts) > _LONGEST_SCAN:
            return self._merge_in_windows(parts)
        # On a short chunk, scanning a list in C beats keeping a heap in Python.
        rank_of, made_by = self._rank_of, self._made_by
        ranks = [*map(rank_of, map(add, parts, parts[1:]), _NEVERS), _NEVER]
        last = len(parts) - 1
        while (rank := min(ranks)) != _NEVER:
            index = ranks.index(rank)
            parts[index] = part = made_by[rank]
            del parts[index + 1], ranks[index]
            last -= 1
            if index < last:
                ranks[index] = rank_of(part + parts[index + 1], _NEVER)
            if index:
                ranks[index - 1] = rank_of(parts[index - 1] + part, _NEVER)
        return parts

    def merge_in_place(self, parts: list[bytes], log: list[Join] | None = None) -> list[int]:
        """Merge with a heap, and return the positions at which `parts` holds the result."""
        rank_of, made_by, size = self._rank_of, self._made_by, len(parts)
        ranks = [*map(rank_of, map(add, parts, parts[1:])), None]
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
            parts[left] = part = made_by[rank]
            ranks[left] = ranks[right] = None
            after[right] = 0
            if log is not None:
                log.append((rank, left, right, part))
            if following < size:
                ranks[left] = new = rank_of(part + parts[following])
                if new is not None:
                    heappush(heap, new * size + left)
            if left:
                left = before[left]
                ranks[left] = new = rank_of(parts[left] + part)
                if new is not None:
                    heappush(heap, new * size + left)
        return [position for position, following in enumerate(after) if following]

    def _merge_in_windows(self, parts: list[bytes], width: int = _WINDOW) -> list[bytes]:
        """Merge a long chunk in time that is linear in its length.

        A row of tokens is the true encoding exactly when every two neighbours are the encoding of
        their own bytes. So windows that overlap in one whole token, and agree on it, join up.
        """
        merged: list[bytes] = []
        start = 0
        while True:
            window = parts[start : start + width]
            positions = self.merge_in_place(window)
            is_last = start + width >= len(parts)
            while not is_last and positions[-1] > width * 7 // 8:
                positions.pop()  # the end of a window depends on what follows it
            agrees = not merged or merged.pop() == window[0]
            if not agrees or not (is_last or positions[-1]):
                return self._merge_in_windows(parts, width * 8)
            merged += map(window.__getitem__, positions)
            if is_last:
                return merged
            start += positions[-1]
