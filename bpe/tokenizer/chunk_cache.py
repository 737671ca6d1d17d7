"""The ids of the chunks that a tokenizer has met."""

from collections import defaultdict
from collections.abc import Callable, Iterator, MutableSequence, Sequence
from itertools import count, islice
from operator import itemgetter
from threading import Lock

from bpe import memo

# One slice ends after so many chunks, or so many new ones, so that a caller can pause.
_MOST_CHUNKS = 1 << 16
_MOST_NEW = 1 << 12


class ChunkCache:
    """A bounded cache that is asked for thousands of chunks at once.

    A look-up runs no Python code: a new chunk only takes the next number. Then the model encodes
    all the new chunks together. `pack` gives their ids the form in which they are kept. The
    cache holds `size` times the usual number of characters.
    """

    def __init__(
        self,
        encode_many: Callable[[list[str]], list[tuple[int, ...]]],
        pack: Callable[[tuple[int, ...]], Sequence[int]] = tuple,
        size: int = 1,
    ) -> None:
        self._encode_many, self._pack, self._size = encode_many, pack, size
        self._lock = Lock()  # another thread must never see a number that has no ids yet
        self._clear()

    def add_slice(
        self, ids: MutableSequence[int], batches: Iterator[Sequence[str] | int], length: int = 1
    ) -> bool:
        """Add the ids of the next few batches, and say if more may follow. A number is an id.

        A slice of several times the usual `length` is faster.
        """
        found: list[Sequence[int] | int] = []
        has_more = False
        with self._lock:
            numbers, encoded = self._numbers, self._encoded
            room, most_numbers = _MOST_CHUNKS * length, len(numbers) + _MOST_NEW * length
            try:
                for batch in batches:
                    if isinstance(batch, int):
                        found.append(batch)
                        room -= 1
                    elif len(batch) > 1:
                        found.append(itemgetter(*batch)(numbers))
                        room -= len(batch)
                    else:  # then itemgetter gives no tuple
                        found.append([numbers[chunk] for chunk in batch])
                        room -= 1
                    if has_more := room < 0 or len(numbers) > most_numbers:
                        break
                if len(numbers) > len(encoded):
                    self._encode_new()
            except BaseException:  # such as Ctrl+C, or a text that is refused
                if len(numbers) > len(encoded):
                    self._clear()
                raise
        for each in found:
            if isinstance(each, int):
                ids += self._pack((each,))
            else:
                for number in each:
                    ids += encoded[number]
        return has_more

    def _encode_new(self) -> None:
        chunks = [*islice(reversed(self._numbers), len(self._numbers) - len(self._encoded))][::-1]
        self._encoded += map(self._pack, self._encode_many(chunks))
        self._room -= sum(map(len, chunks)) + memo.ENTRY_CHARACTERS * len(chunks)
        if self._room < 0:
            self._clear()

    def _clear(self) -> None:
        self._numbers, self._encoded = (
            defaultdict[str, int](count().__next__),
            list[Sequence[int]](),
        )
        self._room = memo.MOST_CHARACTERS * self._size
