"""Which tokens each written merge joins, under a given alphabet."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError
from bpe.models.bpe import byte_spelling
from bpe.models.bpe.alphabets import Alphabet, Bytes
from bpe.teaching.homework.lists.written import EXAMPLES, WrittenMerge, WrittenToken
from bpe.utf8 import as_bytes

_SPACES, _LINE_ENDS = " ·␣▁Ġ", "↵Ċ"

ReadPair = tuple[bytes | int, bytes | int]
"""Two tokens. An id that no merge has made stays an id."""


class Start(NamedTuple):
    """What there is before the first merge."""

    alphabet: Alphabet
    tokens: Mapping[int, bytes]
    first_id: int  # that a merge makes


class Slip(NamedTuple):
    """A merge that states a result or a new id which its pair does not make."""

    number: int  # from 1
    stated: bytes | int
    right: bytes | int


class TokenLookup:
    """Goes through a list once, in order, and keeps the token that each id stands for."""

    def __init__(self, merges: Sequence[WrittenMerge], start: Start) -> None:
        self._numbered = _in_order(merges, start)
        self.merges = [merge for merge, _ in self._numbered]
        self._unspell = _unspeller(merges, start)
        self._join = start.alphabet.join
        self._tokens = dict(start.tokens)
        self._next_id = start.first_id
        # A list may number all its tokens from another id, as one with special tokens first does.
        first, second, *_ = [*(id for _, id in self._numbered[:2]), None]
        theirs = first if first and second in (None, first + 1) else start.first_id
        self.first_ids = theirs, start.first_id
        self._total_bytes = 0
        self.pairs: list[ReadPair] = []  # of the merges that have been taken

    def peek(self) -> ReadPair:
        left, right, *_ = self.merges[len(self.pairs)]
        return self._token(left), self._token(right)

    def take(self) -> None:
        left, right = pair = self.peek()
        id = self._numbered[len(self.pairs)][1] or self._next_id
        self.pairs.append(pair)
        self._next_id = id + 1
        if isinstance(left, int) or isinstance(right, int):
            return
        self._total_bytes += len(left) + len(right)
        if self._total_bytes > limits.TOTAL_TOKEN_BYTES:
            raise BpeError(
                f"By merge {len(self.pairs):,} the tokens pass the limit of "
                f"{limits.TOTAL_TOKEN_BYTES // limits.MB} MB. Look for merges that keep doubling "
                "one token."
            )
        self._tokens[id] = self._join(left, right)

    def supply(self, pair: tuple[bytes, bytes]) -> None:
        """Stand in for a line that the list lacks, so that the ids below it keep their meaning."""
        self._tokens.setdefault(self._next_id, self._join(*pair))
        self._next_id += 1

    def take_rest(self) -> list[ReadPair]:
        while len(self.pairs) < len(self.merges):
            self.take()
        return self.pairs

    def first_slip(self) -> Slip | None:
        slips, results = [], []
        for at, (left, right) in enumerate(self.take_rest()):
            (merge, id), new_id = self._numbered[at], self.first_ids[0] + at
            if id not in (None, new_id):
                slips.append(Slip(at + 1, id or 0, new_id))
            if merge.result and isinstance(left, bytes) and isinstance(right, bytes):
                stated = merge.result if isinstance(merge.result, bytes) else merge.result.encode()
                if (token := self._join(left, right)).isascii() and b"\\" not in stated:
                    results.append((at + 1, stated, token))
        wrong = [each for each in results if _letters(each[1]) != _letters(each[2])]
        # If few agree, what follows the pairs is no result: "into a new token".
        if 2 * len(wrong) <= len(results) or all(len(a) == len(b) for _, a, b in wrong):
            slips += map(Slip._make, wrong)
        return min(slips, key=lambda slip: slip.number, default=None)

    def _token(self, part: WrittenToken) -> bytes | int:
        if isinstance(part, int):
            return self._tokens.get(part, part)
        if not part:
            raise BpeError(f"Merge {len(self.pairs) + 1:,} has an empty part. {EXAMPLES}")
        return part if isinstance(part, bytes) else self._unspell(part)


def _in_order(
    merges: Sequence[WrittenMerge], start: Start
) -> list[tuple[WrittenMerge, int | None]]:
    """Each merge with the id that it says it makes. Ids and ranks set the order; counts do not."""
    stated = [merge.beside if merge.made is None else merge.made for merge in merges]
    numbers = [number for number in stated if number is not None]
    if len(numbers) < len(merges) or not numbers or _are_counts(merges, numbers, start):
        return [(merge, None) for merge in merges]
    numbered = list(zip(merges, numbers, strict=True))
    if sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers))):
        numbered.sort(key=lambda entry: entry[1])
    first = merges[0]
    uses_ids = isinstance(first.left, int) or (first.made and isinstance(start.alphabet, Bytes))
    are_ids = uses_ids and any(number >= start.first_id for _, number in numbered[:2])
    return [(merge, number if are_ids else None) for merge, number in numbered]


def _are_counts(merges: Sequence[WrittenMerge], numbers: list[int], start: Start) -> bool:
    """Counts fall. But so do the ids of a dict that starts with its last merge."""
    if merges[0].made == start.first_id or len(numbers) == 1:
        return False
    uses_later_id = any(part in numbers and part not in start.tokens for part in merges[0][:2])
    return not uses_later_id and all(first >= second for first, second in pairwise(numbers))


def _letters(token: bytes) -> bytes:
    """Programs print spaces and marks in many ways, but letters and digits in one."""
    return re.sub(rb"</w>|[^0-9A-Za-z]", b"", token)


def _unspeller(merges: Sequence[WrittenMerge], start: Start) -> Callable[[str], bytes]:
    letters = "".join(part for merge in merges for part in merge[:2] if isinstance(part, str))
    if isinstance(start.alphabet, Bytes):
        # Among GPT-2's stand-in letters, é is one byte. As text it would be two bytes that no
        # merge has joined yet, which byte-level BPE cannot use.
        marks = str.maketrans("·␣▁↵", "   \n")
        if not letters.translate(marks).isascii() and byte_spelling.unspell(letters) is not None:
            return start.alphabet.unspell
    else:
        # A mark that the corpus itself holds is that character, and no space.
        own = set(b"".join(start.tokens.values()).decode(errors="replace"))
        space = "▁" if "▁" in own and " " not in own else " "
        meanings = dict.fromkeys(_SPACES, space) | dict.fromkeys(_LINE_ENDS, "\n")
        marks = {ord(mark): ord(meanings[mark]) for mark in meanings.keys() - own}
    return lambda text: as_bytes(text.translate(marks))
