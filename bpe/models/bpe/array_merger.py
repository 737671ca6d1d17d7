"""The merge loop for thousands of chunks at once, in NumPy. It gives the ids of `Merger`.

The chunks lie end to end in flat arrays. Each round finds every chunk's lowest pair, and merges all
those pairs together. Only the lowest is safe: one that is merely below its neighbours is not.
"""

from collections.abc import Callable, Mapping
from itertools import chain, pairwise
from typing import Any

import numpy
from numpy.typing import NDArray

from bpe.models.bpe.merger import Merger
from bpe.utf8 import as_bytes

Array = NDArray[Any]
Encode = Callable[[str], tuple[int, ...]]

# A pair's priority is its rank and then its place in the chunk, together in 31 bits.
_PLACE_BITS = 11
NEVER = (1 << 20) - 1  # above every rank and every id
_NO_PAIR = NEVER << _PLACE_BITS
_LONGEST_CHUNK = 1 << _PLACE_BITS
_FEWEST_CHUNKS = 32  # a round costs as much as so many merges of the plain loop
_BLOCK_SYMBOLS = 1 << 18  # so that a block's arrays stay in the processor's cache

_GONE = -1  # in place of the id of a symbol that is now part of the token before it
_KEY_BYTES = 7
_SPARE_BITS = 64 - 8 * numpy.arange(_KEY_BYTES + 1, dtype=numpy.uint64)  # by length
_SCATTER = numpy.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing


class _Table:
    """The values of 64-bit keys. A hash only says where to look: whole keys are compared."""

    def __init__(self, keys: Array, values: Array) -> None:
        bits = len(keys).bit_length() + 2
        self._shift = numpy.uint64(64 - bits)
        # The last entry is for the empty slots.
        self._keys = numpy.append(keys, numpy.uint64(0))
        self._values = numpy.append(values, NEVER).astype(numpy.int32)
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
        values: Array = numpy.maximum(self._values.take(entries), is_missing * numpy.int32(NEVER))
        return values

    def _slots(self, keys: Array) -> Array:
        return (keys * _SCATTER >> self._shift).view(numpy.int64)


class _Spans:
    """Gives any span of some bytes a key, which holds its length and its first seven bytes."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._words = numpy.ndarray(len(data) + 1, "<u8", data + bytes(8), strides=(1,)).copy()

    def keys(self, starts: Array, lengths: Array) -> Array:
        keys = self._words.take(starts)
        keys <<= _SPARE_BITS.take(lengths, mode="clip")
        keys |= numpy.minimum(lengths, 255).view(numpy.uint64)
        return keys


class _Tokens:
    """Finds the id of each of many spans."""

    def __init__(self, ids: Mapping[bytes, int]) -> None:
        self._id_of = ids.get
        lengths = numpy.fromiter(map(len, ids), numpy.int64, len(ids))
        keys = _Spans(b"".join(ids)).keys(lengths.cumsum() - lengths, lengths)
        self._table = _Table(keys, numpy.fromiter(ids.values(), numpy.int32, len(ids)))

    def find(self, spans: _Spans, starts: Array, lengths: Array) -> Array:
        ids = self._table[spans.keys(starts, lengths)]
        # A longer token that has the same key may differ further on, so Python looks those up.
        if (unsure := ((lengths > _KEY_BYTES) & (ids < NEVER)).nonzero()[0]).size:
            data, starts = spans.data, starts[unsure]
            edges = zip(starts.tolist(), (starts + lengths[unsure]).tolist(), strict=True)
            ids[unsure] = [self._id_of(data[start:end], NEVER) for start, end in edges]
        return ids


class ArrayMerger:
    def __init__(
        self,
        id_limit: int,
        id_of_byte: list[int],
        whole_tokens: Mapping[bytes, int],
        merge_list: Merger | None,
    ) -> None:
        """A chunk in `whole_tokens` is not merged. Without a merge list, those are the ranks."""
        self._id_of_byte = numpy.array(id_of_byte, numpy.int32)
        self._tokens = _Tokens(whole_tokens)
        # So that cached ids share their ints. The last is for merges that the caller must redo.
        self._ints = numpy.arange(id_limit + 1).astype(object)
        self._pairs, self._made_by = None, numpy.arange(id_limit, dtype=numpy.int32)
        if merge_list:  # whose keys are ids in four bytes
            pairs = numpy.frombuffer(b"".join(merge_list.ranks), ">u8").astype(numpy.uint64)
            self._pairs = _Table(pairs, numpy.fromiter(merge_list.ranks.values(), numpy.int32))
            made_by = numpy.frombuffer(b"".join(merge_list.made_by.values()), ">i4")
            self._made_by = made_by.astype(numpy.int32)

    def merge_bytes(self, chunks: list[str], encode: Encode) -> list[tuple[int, ...]]:
        """The ids of chunks that start as their bytes. `encode` gets the longest few."""
        text = "".join(chunks)
        ends = numpy.fromiter(map(len, chunks), numpy.int64, len(chunks)).cumsum()
        if not text.isascii():
            ends = _byte_offsets(text)[ends]
        spans, lengths = _Spans(as_bytes(text)), numpy.diff(ends, prepend=0)
        ids = self._id_of_byte.take(numpy.frombuffer(spans.data, numpy.uint8))
        whole = self._tokens.find(spans, ends - lengths, lengths)
        is_whole = (whole < NEVER) & (lengths > 0)
        ids[is_whole.repeat(lengths)] = _GONE
        ids[(ends - lengths)[is_whole]] = whole[is_whole]
        return self._merge(chunks, encode, spans, ids, ends, lengths * ~is_whole)

    def merge_ids(
        self, chunks: list[str], encode: Encode, symbols: list[list[int]]
    ) -> list[tuple[int, ...]]:
        """The same for chunks that start as `symbols`, which only a merge list can have."""
        lengths = numpy.fromiter(map(len, symbols), numpy.int64, len(symbols))
        ids = numpy.fromiter(chain.from_iterable(symbols), numpy.int32)
        return self._merge(chunks, encode, _Spans(b""), ids, lengths.cumsum(), lengths)

    def _merge(
        self,
        chunks: list[str],
        encode: Encode,
        spans: _Spans,
        ids: Array,
        ends: Array,
        lengths: Array,
    ) -> list[tuple[int, ...]]:
        """`ids` are the symbols of all chunks. `lengths` is 0 for one that needs no merging."""
        order = lengths.argsort()
        # The longest few would need rounds of their own.
        longest = min(lengths[order[-_FEWEST_CHUNKS:][0]], _LONGEST_CHUNK)
        order = order[slice(*lengths[order].searchsorted([0, longest], "right"))]
        blocks = lengths[order].cumsum() // _BLOCK_SYMBOLS
        for block in numpy.split(order, numpy.diff(blocks).nonzero()[0] + 1):
            self._merge_block(spans, ids, ends[block] - lengths[block], lengths[block])
        kept = (ids != _GONE).nonzero()[0]
        flat = tuple(self._ints.take(ids.take(kept)).tolist())
        merged = [
            flat[start:end] for start, end in pairwise([0, *kept.searchsorted(ends).tolist()])
        ]
        for at in (lengths > longest).nonzero()[0].tolist():
            merged[at] = encode(chunks[at])
        return merged

    def _merge_block(self, spans: _Spans, all_ids: Array, offsets: Array, lengths: Array) -> None:
        """Merges the chunks at `offsets` in place. A token is known by its first symbol."""
        starts, every = lengths.cumsum() - lengths, numpy.arange(lengths.sum() + 1)
        places = every[:-1] - starts.repeat(lengths)
        sources = offsets.repeat(lengths) + places  # in `spans` and in `all_ids`
        ids, after, before = all_ids.take(sources), every + 1, every - 1
        is_inner, places = numpy.append(places > 0, False), places.astype(numpy.int32)
        priorities = numpy.full(len(ids), _NO_PAIR, numpy.int32)
        changed, unfinished = is_inner[1:].nonzero()[0], starts
        while changed.size:
            right = after.take(changed)
            if self._pairs:
                keys = ids.take(changed).astype(numpy.int64) << 32 | ids.take(right)
                ranks = self._pairs[keys.view(numpy.uint64)]
            else:
                ranks = self._tokens.find(spans, sources.take(changed), after.take(right) - changed)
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
            ids[left], ids[right] = self._made_by.take(lowest >> _PLACE_BITS), _GONE
            priorities[left] = priorities[right] = _NO_PAIR
            with_next = left.compress(is_inner.take(following))
            with_previous = before.take(left.compress(left != unfinished))
            changed = numpy.concatenate([with_next, with_previous])
        all_ids[sources] = ids


def _byte_offsets(text: str) -> Array:
    """Where each character of `text` starts in its bytes, and then where those end."""
    # Any character is one byte that no byte continues, once each raw byte has become a "?".
    data = numpy.frombuffer(text.encode("utf-8", "replace") + b"?", numpy.uint8)
    return numpy.flatnonzero(data & 0xC0 != 0x80)
