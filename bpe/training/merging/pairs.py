"""A corpus and its pairs, in which a merge touches only the places where it occurs.

The distinct chunks lie end to end in one list of *slots*, one for each symbol. A token's id is in
the slot of its first symbol. After merge 0 has made 256 of "a" and "b", the chunks "abc" and "b"
are [EDGE, 256, swallowed_by(0), 99, EDGE, 98, EDGE]. A pair's *places* are the slots where its
right token starts. A second list has the token before each slot, so one index finds both.
"""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from bpe import limits
from bpe.utf8 import as_text

EDGE = -1
BATCH = 1 << 12  # of chunks or of pairs, between two pauses
_SLICE = 1 << 15  # of slots

Places = MutableSequence[int]
PairRule = Callable[[bytes, bytes], bool]  # whether two tokens may merge

# A tenth of a list's memory, and so fewer cache misses. Unsigned arrays append the fastest.
_new_places = array("I").__copy__
_INVERTED = bytes(range(255, -1, -1))


class Symbols(NamedTuple):
    """What the chunks start as."""

    tokens: list[bytes]
    of_chunk: Callable[[bytes], Sequence[int]] | None  # places in `tokens`; None for its bytes
    join: Callable[[bytes, bytes], bytes]


def swallowed_by(merge_index: int) -> int:
    return -2 - merge_index


class Candidate(NamedTuple):
    """A pair of tokens as it stands: how often it occurs, and the slot where it first starts."""

    left: int
    right: int
    frequency: int
    place: int
    part_frequencies: tuple[int, int] | None = None  # if the score is divided by them


class Pairs(ABC):
    """Exhaust `prepare()`, then alternate `best()` and `merge()`.

    Ids are its own: the symbols count from 0, and each merge makes the next.
    """

    def __init__(
        self,
        chunks: Mapping[bytes, int],
        symbols: Symbols,
        tie_break: str,
        allows: PairRule | None = None,
    ) -> None:
        if tie_break == "commonest-word":
            chunks = dict(sorted(chunks.items(), key=itemgetter(1), reverse=True))
            tie_break = "first"
        self.chunks = chunks
        self.tokens = list(symbols.tokens)
        self.symbol_count = len(self.tokens)
        self.symbols_of = symbols.of_chunk
        self.slots = [EDGE]
        self.weights = [0]  # of each slot: how often its chunk occurs
        self._join = symbols.join
        self._tie_break = tie_break
        self._allows = allows
        self._before: list[int] = []  # of each token's slot: the token that ends before it
        self._lengths = [1] * self.symbol_count  # in symbols
        self._byte_order = [*map(_descending, self.tokens)] if tie_break == "greatest-bytes" else []
        self._token_bytes = sum(map(len, self.tokens))

    def expect(self, merges: int) -> None:
        """A hint, before `prepare`, of how many merges will be asked for."""
        return

    def prepare(self) -> Iterator[None]:
        """Lay out the corpus and find its pairs, a slice at a time."""
        slots, weights = self.slots, self.weights
        spelled = map(self.symbols_of, self.chunks) if self.symbols_of else self.chunks
        chunks = zip(spelled, self.chunks.values(), strict=True)
        for _ in range(0, len(self.chunks), BATCH):
            for symbols, weight in islice(chunks, BATCH):
                slots += symbols
                slots.append(EDGE)
                weights += [weight] * (len(symbols) + 1)
            yield
        self._before = [EDGE, *slots]
        yield from self._find_pairs()

    def keep_all_pairs(self) -> Iterator[None]:
        """Exhaust this to make `leaders` complete, if rare pairs are left aside."""
        return iter(())

    def refill(self) -> Iterator[None]:
        """When `best()` finds nothing, exhaust this and ask again."""
        return iter(())

    @abstractmethod
    def best(self) -> Candidate | None: ...

    @abstractmethod
    def leaders(self, most: int) -> list[Candidate]:
        """The next pair to merge and its runners-up."""

    @abstractmethod
    def merge(self) -> None:
        """Merge the pair that `best()` has just returned."""

    def token_of(self, pair: Candidate) -> bytes:
        return self._join(self.tokens[pair.left], self.tokens[pair.right])

    def count_of(self, left: int, right: int) -> int:
        """How often any pair occurs now. This scans the whole corpus."""
        before = self._before
        places = (at for at, slot in enumerate(self.slots) if slot == right and before[at] == left)
        return sum(map(self.weights.__getitem__, places))

    def has_room_for(self, token: bytes) -> bool:
        return self._token_bytes + len(token) <= limits.TOTAL_TOKEN_BYTES

    @abstractmethod
    def _add_pair(self, left: int, right: int, places: Places) -> int:
        """Take note of a pair that has just arisen, and give its count."""

    def _find_pairs(self) -> Iterator[None]:
        if len(self.tokens) == self.symbol_count:
            return self._find_pairs_of_symbols()
        return self._find_pairs_of_tokens()

    def _find_pairs_of_symbols(self) -> Iterator[None]:
        slots = self.slots
        # By left symbol, then right. The last is for EDGE.
        found: list[dict[int, Places]] = [defaultdict(_new_places) for _ in [*self.tokens, EDGE]]
        followers = found[EDGE]
        for start in range(1, len(slots), _SLICE):
            for place, slot in enumerate(slots[start : start + _SLICE], start):
                followers[slot].append(place)
                followers = found[slot]
            yield
        for left, followers in enumerate(found[:EDGE]):
            if followers:
                followers.pop(EDGE, None)
                for right, places in followers.items():
                    self._add_pair(left, right, places)
                yield

    def _find_pairs_of_tokens(self) -> Iterator[None]:
        """After some merges. This steps from token to token, over the swallowed slots."""
        slots, lengths, place = self.slots, [*self._lengths, 1], 0  # the last length is EDGE's
        found: dict[tuple[int, int], Places] = defaultdict(_new_places)
        while place < (stop := min(place + _SLICE, len(slots) - 1)):
            left = slots[place]
            while place < stop:
                place += lengths[left]
                right = slots[place]
                if right != EDGE and left != EDGE:
                    found[left, right].append(place)
                left = right
            yield
        pairs = iter(found.items())
        while batch := list(islice(pairs, BATCH)):
            for (left, right), places in batch:
                self._add_pair(left, right, places)
            yield

    def _replace(
        self, left: int, right: int, places: Places
    ) -> tuple[dict[int, Places], dict[int, Places]]:
        """Make the next token of the pair at those of `places` where it still stands.

        Gives the places of the new token's pairs: by the neighbour before it, and by the one after.
        """
        slots, token_before, tokens, lengths = self.slots, self._before, self.tokens, self._lengths
        new, token = len(tokens), self._join(tokens[left], tokens[right])
        left_length, right_length = lengths[left], lengths[right]
        swallowed = swallowed_by(new - self.symbol_count)
        tokens.append(token)
        lengths.append(left_length + right_length)
        self._token_bytes += len(token)
        if self._byte_order:
            self._byte_order.append(_descending(token))
        before: dict[int, Places] = defaultdict(list)
        after: dict[int, Places] = defaultdict(list)
        for place in places:
            if slots[place] == right and token_before[place] == left:
                start, end = place - left_length, place + right_length
                slots[start] = token_before[end] = new
                slots[place] = swallowed
                if (neighbour := token_before[start]) >= 0:  # not EDGE
                    before[neighbour].append(start)
                if (neighbour := slots[end]) >= 0:
                    after[neighbour].append(end)
        return before, after

    def _drop_leading_dead(self, left: int, right: int, places: Places) -> None:
        """Make `places` start where the pair still stands, which it must do somewhere."""
        slots, before, dead = self.slots, self._before, 0
        while slots[first := places[dead]] != right or before[first] != left:
            dead += 1
        if dead:
            del places[:dead]

    def _is_allowed(self, left: int, right: int) -> bool:
        return not self._allows or self._allows(self.tokens[left], self.tokens[right])

    def _tie_key(self, left: int, right: int, places: Places) -> object:
        """The lowest key wins. After it a queue compares the ids, as "lowest-ids" asks."""
        if self._tie_break == "first":
            return places[0]
        if self._byte_order:
            return self._byte_order[left], self._byte_order[right]
        if self._tie_break == "shortest":
            token = self._join(self.tokens[left], self.tokens[right])
            return len(as_text(token)), token
        return 0


def _descending(token: bytes) -> str:
    """A key that sorts as `token` does, backwards. The end mark puts "ab" before "a"."""
    return token.translate(_INVERTED).decode("latin-1") + "\u0100"
