"""The merge loop for thousands of chunks at once, in NumPy. It gives the ids of `Merger`.

The chunks lie end to end in flat arrays. Each round finds every chunk's lowest pair, and merges all
those pairs together. Only the lowest is safe: one that is merely below its neighbours is not.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, repeat
from typing import Any, Protocol

import numpy
from numpy.typing import NDArray

from bpe.models.bpe.merger import Merger

Array = NDArray[Any]

# A pair's priority is its rank and then its place in the chunk, together in 31 bits.
_PLACE_BITS = 11
NEVER = (1 << 20) - 1  # above every rank and every id
_NO_PAIR = NEVER << _PLACE_BITS
_LONGEST_CHUNK = 1 << _PLACE_BITS
_FEWEST_CHUNKS = 32  # a round costs as much as so many merges of the plain loop
_BLOCK_SYMBOLS = 1 << 18  # bounds the memory

_KEY_BYTES = 7
_SCATTER = numpy.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


class _RankTable:
    """The ranks of 64-bit keys. A hash only says where to look: whole keys are compared."""

    def __init__(self, keys: Array, ranks: Array) -> None:
        bits = len(keys).bit_length() + 2
        self._shift = numpy.uint64(64 - bits)
        # The last entry is for the empty slots.
        self._keys = numpy.append(keys, numpy.uint64(0))
        self._ranks = numpy.append(ranks, NEVER).astype(numpy.int32)
        self._entries = numpy.full(1 << bits, -1, numpy.int32)
        slots, entries = self._slots(keys), numpy.arange(len(keys))
        self._entries[slots[::-1]] = entries[::-1]  # the first merges are the commonest
        # The few keys whose slot was taken are found by bisection.
        displaced = entries[self._entries[slots] != entries]
        self._is_crowded = numpy.zeros(len(keys) + 1, bool)
        self._is_crowded[self._entries[slots[displaced]]] = True
        self._displaced = numpy.append(displaced[keys[displaced].argsort()], -1)
        self._displaced_keys = keys[self._displaced[:-1]]

    def __getitem__(self, keys: Array) -> Array:
        entries = self._entries.take(self._slots(keys)).astype(numpy.intp)
        is_missing = self._keys.take(entries) != keys
        again = (is_missing & self._is_crowded.take(entries)).nonzero()[0]
        wanted = keys[again]
        entries[again] = found = self._displaced[self._displaced_keys.searchsorted(wanted)]
        is_missing[again] = self._keys[found] != wanted
        ranks: Array = numpy.maximum(self._ranks.take(entries), is_missing * numpy.int32(NEVER))
        return ranks

    def _slots(self, keys: Array) -> Array:
        return (keys * _SCATTER >> self._shift).view(numpy.int64)


class _Rule(Protocol):
    """Which neighbours join. A token is known by the place of its first symbol."""

    made_by: Array  # the id that each rank makes

    def ranks(self, data: bytes, ids: Array, left: Array, right: Array, end: Array) -> Array: ...


class ByMergeList:
    """A pair's key is its two ids."""

    def __init__(self, merger: Merger) -> None:
        pairs = numpy.frombuffer(b"".join(merger.ranks), ">u8").astype(numpy.uint64)
        self._table = _RankTable(pairs, numpy.fromiter(merger.ranks.values(), numpy.int32))
        self.made_by = numpy.frombuffer(b"".join(merger.made_by.values()), ">u4").astype(int)

    def ranks(self, data: bytes, ids: Array, left: Array, right: Array, end: Array) -> Array:
        return self._table[(ids.take(left) << 32 | ids.take(right)).view(numpy.uint64)]


class ByRanks:
    """A pair's key is its bytes and their number. One too long for that is looked up in Python."""

    def __init__(self, ranks: Mapping[bytes, int]) -> None:
        self._rank_of = ranks.get
        lengths = numpy.fromiter(map(len, ranks), numpy.int64, len(ranks))
        ids = numpy.fromiter(ranks.values(), numpy.int64, len(ranks))
        short = (lengths <= _KEY_BYTES).nonzero()[0]
        starts = lengths.cumsum() - lengths
        keys = _byte_keys(_padded(list(ranks)), starts[short], lengths[short])
        self._table = _RankTable(keys, ids[short])
        self.made_by = numpy.arange(ids.max() + 1)

    def ranks(self, data: bytes, ids: Array, left: Array, right: Array, end: Array) -> Array:
        lengths = end - left
        ranks = self._table[_byte_keys(data, left, lengths)]
        if (long := (lengths > _KEY_BYTES).nonzero()[0]).size:
            spans = zip(left[long].tolist(), end[long].tolist(), strict=True)
            ranks[long] = [*map(self._rank_of, [data[a:b] for a, b in spans], repeat(NEVER))]
        return ranks


def _padded(parts: Sequence[Any]) -> bytes:
    return b"".join(parts) + bytes(8)


def _byte_keys(data: bytes, starts: Array, lengths: Array) -> Array:
    """Shifting drops the bytes beyond each length, and frees the lowest byte for the length."""
    words: Array = numpy.ndarray(len(data) - 7, "<u8", data, strides=(1,))  # one at every byte
    sizes = lengths.view(numpy.uint64)
    keys: Array = words[starts] << (64 - 8 * sizes) | sizes
    return keys


class ArrayMerger:
    def __init__(self, rule: _Rule, id_of_byte: Sequence[int], id_limit: int) -> None:
        """Chunks come as bytes, or as lists of ids if `id_of_byte` is empty."""
        self._rule = rule
        self._id_of_byte = numpy.array(id_of_byte, numpy.int64)
        self._ints = numpy.arange(id_limit).astype(object)  # so that cached ids share their ints

    def merge(
        self, chunks: Sequence[Any], merge_one: Callable[[Any], tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        """The ids of each chunk. The longest few would need rounds alone, and go to `merge_one`."""
        lengths = numpy.fromiter(map(len, chunks), numpy.int64, len(chunks))
        order = lengths.argsort()
        lengths, ordered = lengths[order], [chunks[at] for at in order.tolist()]
        longest = min(lengths[-_FEWEST_CHUNKS:][0], _LONGEST_CHUNK)
        start, stop = lengths.searchsorted([0, longest], "right")
        merged, ends = [*map(merge_one, ordered[:start])], lengths[:stop].cumsum()
        while start < stop:
            end = ends.searchsorted(ends[start] + _BLOCK_SYMBOLS, "right")
            merged += self._merge_block(ordered[start:end], lengths[start:end])
            start = end
        merged += map(merge_one, ordered[stop:])
        return [merged[at] for at in order.argsort().tolist()]

    def _merge_block(self, chunks: Sequence[Any], lengths: Array) -> list[tuple[int, ...]]:
        ends = lengths.cumsum()
        starts, size, rule = ends - lengths, ends[-1], self._rule
        if self._id_of_byte.size:
            data = _padded(chunks)
            ids = self._id_of_byte.take(numpy.frombuffer(data, numpy.uint8, size))
        else:
            data, ids = b"", numpy.fromiter(chain.from_iterable(chunks), numpy.int64, size)
        every = numpy.arange(size + 1)
        after, before = every + 1, every - 1
        places = (every[:-1] - starts.repeat(lengths)).astype(numpy.int32)
        is_inner = numpy.append(places > 0, False)
        priorities = numpy.full(size, _NO_PAIR, numpy.int32)
        changed, unfinished = is_inner[1:].nonzero()[0], starts
        while changed.size:
            right = after.take(changed)
            ranks = rule.ranks(data, ids, changed, right, after.take(right))
            priorities[changed] = ranks << _PLACE_BITS | places.take(changed)
            # A finished chunk has no pair, so it may count as part of the one before it. The short
            # ones finish first, and they lie in front, where nothing is scanned.
            lowest = numpy.minimum.reduceat(priorities, unfinished)
            going = (lowest < _NO_PAIR).nonzero()[0]
            unfinished, lowest = unfinished.take(going), lowest.take(going)
            left = unfinished + (lowest & _LONGEST_CHUNK - 1)
            right = after.take(left)
            after[left] = following = after.take(right)
            before[following] = left
            ids[left], ids[right] = rule.made_by.take(lowest >> _PLACE_BITS), -1
            priorities[left] = priorities[right] = _NO_PAIR
            with_next = left.compress(is_inner.take(following))
            with_previous = before.take(left.compress(left != unfinished))
            changed = numpy.concatenate([with_next, with_previous])
        kept = (ids >= 0).nonzero()[0]
        flat, cuts = (
            tuple(self._ints.take(ids.take(kept)).tolist()),
            kept.searchsorted(ends).tolist(),
        )
        return [flat[start:end] for start, end in zip([0, *cuts], cuts, strict=False)]
