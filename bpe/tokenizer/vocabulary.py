"""Tokens, and the rule that says which two join first: a merge list, or tiktoken's ranks."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.tokenizer.merging import Join, Merger

BYTES = tuple(bytes([value]) for value in range(256))
BYTE_TOKENS: Mapping[int, bytes] = dict(enumerate(BYTES))


class Merge(NamedTuple):
    left: int
    right: int
    id: int


@dataclass(frozen=True)
class Unknown:
    """The token that stands for a byte the vocabulary lacks; with `fuse`, for a run of them."""

    id: int
    fuse: bool = False


@dataclass(frozen=True)
class Tables:
    """A vocabulary as the merge loop needs it."""

    merger: Merger
    part_of_byte: Sequence[bytes]  # empty for a byte that has no token
    id_of_part: Mapping[bytes, int]
    unknown_part: bytes = b""


class Vocabulary(ABC):
    tokens: Mapping[int, bytes]
    whole_chunks: bool  # a chunk that is a token is taken without merging
    unknown: Unknown | None = None

    @property
    @abstractmethod
    def merges(self) -> Sequence[Merge]:
        """Highest priority first."""

    @property
    @abstractmethod
    def merge_count(self) -> int:
        """How many merges there are, without working them out."""

    @property
    @abstractmethod
    def tables(self) -> Tables: ...

    @abstractmethod
    def merge_making(self, id: int) -> Merge | None:
        """The merge that makes the token `id`, if one does."""

    @abstractmethod
    def merge_number(self, id: int) -> int:
        """The place, from 1, of the merge that makes the token `id`."""

    @abstractmethod
    def merge_index(self, rank: int) -> int:
        """The place among the merges of one that the merge loop reports by `rank`."""

    @cached_property
    def ids(self) -> Mapping[bytes, int]:
        """The id of each token's bytes; the lowest where two tokens are alike."""
        return {token: id for id, token in sorted(self.tokens.items(), reverse=True)}

    @cached_property
    def missing_bytes(self) -> bytes:
        return bytes(value for value, token in enumerate(BYTES) if token not in self.ids)


class MergeVocabulary(Vocabulary):
    """Priority is position in the merge list. A pair that is listed twice takes its last place."""

    def __init__(
        self,
        tokens: Mapping[int, bytes],
        merges: Iterable[tuple[int, int, int]],
        *,
        whole_chunks: bool = False,
        unknown: Unknown | None = None,
    ) -> None:
        """`tokens` needs only what no earlier merge makes: for most files, the 256 bytes."""
        self.tokens = known = dict(tokens)
        self._merges = tuple(map(Merge._make, merges))
        self.whole_chunks = whole_chunks
        self.unknown = unknown
        _check_count(len(self._merges))
        _check_ids(known)
        total = sum(map(len, known.values()))
        for number, (left, right, id) in enumerate(self._merges, start=1):
            if left not in known or right not in known:
                raise self._undefined_part(number)
            token = known[left] + known[right]
            if id not in known:
                known[id] = token
                total += len(token)
                _check_total(total)
            elif known[id] != token or id in (left, right):
                raise BpeError(
                    f"Duplicate id: merge {number:,} makes {id}, which already stands for "
                    f"{quoted(known[id])}. Give each token an id of its own."
                )
        _check_total(total)
        _check_ids(known)

    @property
    def merges(self) -> Sequence[Merge]:
        return self._merges

    @property
    def merge_count(self) -> int:
        return len(self._merges)

    def merge_making(self, id: int) -> Merge | None:
        return self._merges[self._makers[id]] if id in self._makers else None

    def merge_number(self, id: int) -> int:
        return self._makers[id] + 1

    def merge_index(self, rank: int) -> int:
        return rank

    @cached_property
    def _makers(self) -> dict[int, int]:
        return {self._merges[index].id: index for index in reversed(range(len(self._merges)))}

    @cached_property
    def tables(self) -> Tables:
        ids = [*self.tokens, *([self.unknown.id] if self.unknown else [])]
        part = {id: id.to_bytes(4) for id in ids}
        ranks = {part[left] + part[right]: at for at, (left, right, _) in enumerate(self._merges)}
        made = {rank: part[merge.id] for rank, merge in enumerate(self._merges)}
        part_of_byte = [part[self.ids[token]] if token in self.ids else b"" for token in BYTES]
        return Tables(
            Merger(ranks, made, part_of_byte),
            part_of_byte,
            {value: id for id, value in part.items()},
            part[self.unknown.id] if self.unknown else b"",
        )

    def _undefined_part(self, number: int) -> BpeError:
        merge = self._merges[number - 1]
        missing = merge.left if merge.left not in self.tokens else merge.right
        makers = {later.id: later for later in reversed(self._merges[number - 1 :])}
        needed, seen = [missing], set()
        while needed:
            if (id := needed.pop()) in makers and id not in seen:
                seen.add(id)
                needed += makers[id][:2]
        if merge.id in seen:
            fault = f"Cycle: merge {number:,} makes {merge.id}, which is one of its own parts"
        elif missing in makers:
            fault = f"Forward reference: merge {number:,} uses {missing} before a merge makes it"
        else:
            fault = f"Unknown id: merge {number:,} uses {quoted(missing)}, which nothing makes"
        return BpeError(f"{fault}. A merge may use only bytes and the results of earlier merges.")


class RankVocabulary(Vocabulary):
    """tiktoken's rule: any two parts join if their bytes are a token, the lowest id first."""

    whole_chunks = True

    def __init__(self, ranks: Mapping[bytes, int]) -> None:
        """`ranks` is kept, not copied."""
        self.ids = ranks
        self.tokens = dict(zip(ranks.values(), ranks, strict=True))
        if len(self.tokens) < len(ranks):
            id = next(id for token, id in ranks.items() if self.tokens[id] != token)
            raise BpeError(f"Duplicate id: two tokens have the rank {id}. Give each its own.")
        _check_ids(self.tokens)
        _check_total(sum(map(len, ranks)))
        if self.missing_bytes or b"" in ranks:
            fault = "one is empty" if b"" in ranks else f"{self.missing_bytes[:1]!r} is missing"
            raise BpeError(
                f"Ranks need a token for each of the 256 bytes and no empty one, but {fault}. "
                "Check that the file is whole."
            )
        self._byte_ids = sorted(ranks[token] for token in BYTES)

    @cached_property
    def tables(self) -> Tables:
        return Tables(Merger(self.ids, self.tokens, BYTES), BYTES, self.ids)

    @cached_property
    def merges(self) -> Sequence[Merge]:
        """Recovered by merging each token's bytes. One that no merging reaches has no merge."""
        return tuple(filter(None, map(self.merge_making, self.merged_ids)))

    def merge_making(self, id: int) -> Merge | None:
        token = self.tokens.get(id, b"")
        log: list[Join] = []
        parts = [BYTES[value] for value in token]
        if len(self.tables.merger.merge_in_place(parts, log)) > 1 or not log:
            return None
        cut = log[-1][2]
        return Merge(self.ids[token[:cut]], self.ids[token[cut:]], id)

    @cached_property
    def merged_ids(self) -> list[int]:
        return sorted(self.tokens.keys() - self._byte_ids)

    @property
    def merge_count(self) -> int:
        return len(self.tokens) - len(BYTES)

    def merge_index(self, rank: int) -> int:
        return bisect_left(self.merged_ids, rank)

    def merge_number(self, id: int) -> int:
        return self.merge_index(id) + 1


def _check_count(count: int) -> None:
    if count > limits.VOCAB_SIZE:
        raise BpeError(
            f"The vocabulary has {count:,} entries; the limit is {limits.VOCAB_SIZE:,}. "
            "Use a smaller one."
        )


def _check_ids(tokens: Mapping[int, bytes]) -> None:
    _check_count(len(tokens))
    for id in (min(tokens, default=0), max(tokens, default=0)):
        if not 0 <= id <= limits.TOKEN_ID:
            raise BpeError(f"The id {quoted(id)} is out of range. Use 0 to {limits.TOKEN_ID:,}.")


def _check_total(total: int) -> None:
    if total > limits.TOTAL_TOKEN_BYTES:
        raise BpeError(
            f"The tokens add up to more than the limit of {limits.TOTAL_TOKEN_BYTES // limits.MB} "
            "MB, far above any real vocabulary. Look for merges that keep doubling one token."
        )
