"""The BPE model. Which two tokens join first is said by a merge list, or by tiktoken's ranks."""

import sys
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from itertools import repeat
from typing import TYPE_CHECKING, NamedTuple

from bpe.errors import BpeError
from bpe.models.bpe.alphabets import BYTES, Alphabet, Bytes, missing_bytes
from bpe.models.bpe.merger import Join, Merger
from bpe.models.merges import Merge, MergingModel, merged_tokens
from bpe.models.model import ChunkExplanation, check_tokens, no_unknown_token
from bpe.utf8 import Span, as_bytes

if TYPE_CHECKING:
    from bpe.models.bpe.array_merger import ArrayMerger

_PLAIN_BYTES = Bytes()

_FEWEST_BATCHED = 300  # chunks, since NumPy's rounds cost the same however few there are
_MOST_BATCHED_CHARACTERS = 1 << 20  # bounds the memory
# NumPy's other costs, as the number of characters on which it saves that much time.
_TABLE_COST_PER_TOKEN = 0.3
_IMPORT_COST = 250_000


@dataclass(frozen=True)
class Unknown:
    """The token that stands for a symbol the vocabulary lacks; with `fuse`, for a run of them."""

    id: int | None  # None if the vocabulary lacks this token too, so such a symbol is an error
    fuse: bool = False


class MergeStep(NamedTuple):
    """A merge that fired. A token is known by the place of its first symbol."""

    number: int  # of the merge in the model, from 1
    left: int
    right: int
    id: int  # that it made


class Merging(NamedTuple):
    """The `steps` of BPE's explanation."""

    symbols: list[int]  # the ids that the chunk starts as
    spans: list[Span]  # of each symbol
    steps: list[MergeStep]


class Tables(NamedTuple):
    """A vocabulary as the merge loop needs it. See `bpe.models.bpe.merger` for what a key is."""

    merger: Merger
    key_of_id: Mapping[int, bytes]
    id_of_key: Mapping[bytes, int]

    def last_merge(self, keys: list[bytes]) -> Merge | None:
        """The one that makes a single token of `keys`, if keys are the tokens' own bytes."""
        match self.merger.halves(keys):
            case left, right if left + right in self.merger.ranks:
                ids = self.id_of_key
                return Merge(ids[left], ids[right], ids[left + right])
        return None


class Bpe(MergingModel):
    alphabet: Alphabet = _PLAIN_BYTES
    whole_chunks: bool  # a chunk that is a token is taken without merging
    unknown: Unknown | None = None
    _batched_characters = 0
    _table_cost = 1.0  # relative to the usual one

    @property
    @abstractmethod
    def tables(self) -> Tables: ...

    @abstractmethod
    def merge_index(self, rank: int) -> int:
        """The place among the merges of one that the merge loop reports by `rank`."""

    @cached_property
    def missing_bytes(self) -> bytes:
        return missing_bytes(self.ids)

    @property
    def unknown_id(self) -> int | None:
        return self.unknown.id if self.unknown else None

    def encode(self, chunk: str) -> tuple[int, ...]:
        data, tables = chunk.encode("utf-8", "surrogateescape"), self.tables
        if self.whole_chunks and (id := self.ids.get(data)) is not None:
            return (id,)
        if self._starts_as_bytes:
            keys = tables.merger.merge_bytes(data)
        else:
            keys = tables.merger.merge([tables.key_of_id[id] for id in self._symbol_ids(chunk)])
        return tuple(map(tables.id_of_key.__getitem__, keys))

    def encode_many(self, chunks: list[str]) -> list[tuple[int, ...]]:
        size = sum(map(len, chunks)) if len(chunks) >= _FEWEST_BATCHED else 0
        if size > _MOST_BATCHED_CHARACTERS:
            half = len(chunks) // 2
            return self.encode_many(chunks[:half]) + self.encode_many(chunks[half:])
        self._batched_characters += size
        arrays = self._array_merger if size and self._is_numpy_repaid() else None
        if arrays and self._starts_as_bytes:
            return arrays.merge_bytes(chunks, self.encode)
        if arrays:
            return arrays.merge_ids(chunks, self.encode, [*map(self._symbol_ids, chunks)])
        if not self._starts_as_bytes:
            return super().encode_many(chunks)
        data = [chunk.encode("utf-8", "surrogateescape") for chunk in chunks]
        merge, id_of = self.tables.merger.merge_bytes, self.tables.id_of_key.__getitem__
        whole = map(self.ids.get, data) if self.whole_chunks else repeat(None)
        pairs = zip(data, whole, strict=False)
        return [tuple(map(id_of, merge(each))) if id is None else (id,) for each, id in pairs]

    def explain(self, chunk: str) -> ChunkExplanation:
        symbols, spans = self._symbols(chunk)
        merged, steps = self.replay(symbols)
        merging = Merging(symbols, spans, steps)
        if self.whole_chunks and (id := self.ids.get(as_bytes(chunk))) is not None:
            return ChunkExplanation([id], [(0, len(chunk))], merging)
        edges = zip(merged, [*merged, len(symbols)][1:], strict=True)
        covered = [(spans[first][0], spans[stop - 1][1]) for first, stop in edges]
        return ChunkExplanation(list(merged.values()), covered, merging)

    def replay(self, symbols: Iterable[int]) -> tuple[dict[int, int], list[MergeStep]]:
        """What `symbols` merge into, by the place of each token's first symbol, and how."""
        tables, log = self.tables, list[Join]()
        keys, id_of_key = [tables.key_of_id[id] for id in symbols], tables.id_of_key
        merged = {at: id_of_key[keys[at]] for at in tables.merger.merge_in_place(keys, log)}
        return merged, [
            MergeStep(self.merge_index(rank) + 1, left, right, id_of_key[key])
            for rank, left, right, key in log
        ]

    def symbols_of(self, id: int) -> list[int]:
        """The ids of the symbols that the token `id` is made of."""
        if self.alphabet == _PLAIN_BYTES:
            return self._symbols(self.tokens[id].decode("utf-8", "surrogateescape"))[0]
        # The token's text cannot say whether its "</w>" is a mark or was typed, but its merges can.
        symbols, pending = [], [id]
        while pending:
            if merge := self.merge_making(pending[-1]):
                pending[-1:] = merge.right, merge.left
            else:
                symbols.append(pending.pop())
        return symbols

    def spell(self, id: int) -> str:
        return self.alphabet.spell(self.tokens[id])

    def unspell(self, text: str) -> bytes:
        return self.alphabet.unspell(text)

    def notes(self) -> Iterator[str]:
        without = "are an error" if self.unknown else "are dropped"
        fate = without if self.unknown_id is None else "become the unknown token"
        return self.alphabet.notes(self.ids, fate)

    @cached_property
    def _starts_as_bytes(self) -> bool:
        return self.alphabet == _PLAIN_BYTES and not self.missing_bytes

    def _is_numpy_repaid(self) -> bool:
        """Whether it would have saved its own cost on the batches so far."""
        tables = _TABLE_COST_PER_TOKEN * self._table_cost * len(self.tokens)
        return self._batched_characters >= tables + _IMPORT_COST * ("numpy" not in sys.modules)

    @cached_property
    def _array_merger(self) -> "ArrayMerger | None":
        if not find_spec("numpy"):  # as in the browser
            return None
        from bpe.models.bpe.array_merger import NEVER, ArrayMerger

        tables, merge_list = self.tables, self._merge_list()
        # Ranks are ids, so there the merger already knows the last.
        id_limit = max(tables.key_of_id, default=0) + 1 if merge_list else tables.merger.never
        if id_limit > NEVER:
            return None
        id_of_byte = [tables.id_of_key[key] for key in tables.merger.key_of_byte]
        return ArrayMerger(id_limit, id_of_byte, self.ids if self.whole_chunks else {}, merge_list)

    def _merge_list(self) -> Merger | None:
        """The merges by the ids of their two parts. Ranks of bytes need none."""
        return None

    def _symbol_ids(self, chunk: str) -> list[int]:
        if self.whole_chunks and (id := self.ids.get(as_bytes(chunk))) is not None:
            return [id]
        try:
            return [self.ids[symbol] for symbol in self.alphabet.symbols(chunk)]
        except KeyError:
            return self._symbols(chunk)[0]

    def _symbols(self, chunk: str) -> tuple[list[int], list[Span]]:
        """The ids that merging starts from, and the code points that each covers.

        As in Hugging Face, a symbol that has no token falls back to its bytes, or else becomes the
        unknown token, or else is dropped. There an unknown token waits for the next symbol that
        has a token, so it comes after any bytes between the two.
        """
        known, unknown, alphabet = self.ids, self.unknown, self.alphabet
        found = list[tuple[int, Span]]()
        waiting = list[tuple[int, Span]]()  # at most one unknown token
        for symbol, span in zip(alphabet.symbols(chunk), alphabet.spans(chunk), strict=True):
            if symbol in known:
                found += *waiting, (known[symbol], span)
                waiting = []
            elif (tokens := alphabet.fallback(symbol)) and all(token in known for token in tokens):
                found += ((known[token], span) for token in tokens)
            elif not unknown:
                continue
            elif unknown.id is None:
                raise no_unknown_token(chunk)
            elif unknown.fuse and waiting:
                waiting = [(unknown.id, (waiting[0][1][0], span[1]))]
            else:
                found += waiting
                waiting = [(unknown.id, span)]
        found += waiting
        return [id for id, _ in found], [span for _, span in found]


class MergeListBpe(Bpe):
    """Priority is position in the merge list. A pair that is listed twice takes its last place."""

    stored_name = "bpe"

    def __init__(
        self,
        tokens: Mapping[int, bytes],
        merges: Iterable[tuple[int, int, int]],
        *,
        alphabet: Alphabet = _PLAIN_BYTES,
        whole_chunks: bool = False,
        unknown: Unknown | None = None,
    ) -> None:
        """`tokens` needs only what no earlier merge makes: for most files, the symbols."""
        self._merges = tuple([each if type(each) is Merge else Merge(*each) for each in merges])
        self.tokens = merged_tokens(tokens, self._merges, alphabet.join)
        self.alphabet = alphabet
        self.whole_chunks = whole_chunks
        self.unknown = unknown

    @property
    def merges(self) -> Sequence[Merge]:
        return self._merges

    def merge_index(self, rank: int) -> int:
        return rank

    @cached_property
    def _makers(self) -> dict[int, int]:
        """With a prefix, "##" and "##a" merge into "##a" again. That merge does not make it."""
        makers, used = dict[int, int](), set[int]()
        for index, (left, right, id) in enumerate(self._merges):
            if self.alphabet.prefix:
                used |= {left, right}
            if id not in used:
                makers.setdefault(id, index)
        return makers

    @cached_property
    def tables(self) -> Tables:
        ids = [*self.tokens, *([] if self.unknown_id is None else [self.unknown_id])]
        key = {id: id.to_bytes(4) for id in ids}
        ranks = {key[left] + key[right]: at for at, (left, right, _) in enumerate(self._merges)}
        made = {rank: key[merge.id] for rank, merge in enumerate(self._merges)}
        key_of_byte = [key[self.ids[token]] for token in BYTES] if self._starts_as_bytes else []
        id_of_key = {value: id for id, value in key.items()}
        return Tables(Merger(ranks, made, key_of_byte), key, id_of_key)

    def _merge_list(self) -> Merger:
        return self.tables.merger


class RankBpe(Bpe):
    """tiktoken's rule: any two tokens join if their bytes are a token, the lowest id first."""

    stored_name = "ranks"
    whole_chunks = True

    def __init__(self, ranks: Mapping[bytes, int]) -> None:
        """`ranks` is kept, not copied."""
        self.ids = ranks
        self.tokens = dict(zip(ranks.values(), ranks, strict=True))
        if len(self.tokens) < len(ranks):
            id = next(id for token, id in ranks.items() if self.tokens[id] != token)
            raise BpeError(f"Duplicate id: two tokens have the rank {id}. Give each its own.")
        check_tokens(self.tokens)
        if missing := self.missing_bytes:
            raise BpeError(
                f"Ranks need a token for each of the 256 bytes, but {missing[:1]!r} is missing. "
                "Check that the file is whole."
            )
        # Whisper has an empty token, which no text gives.
        self._unmerged_ids = [ranks[token] for token in (*BYTES, b"") if token in ranks]

    @cached_property
    def tables(self) -> Tables:
        return Tables(Merger(self.ids, self.tokens, BYTES), self.tokens, self.ids)

    @cached_property
    def merges(self) -> Sequence[Merge]:
        """Recovered by merging each token's bytes. One that no merging reaches has no merge."""
        return tuple(filter(None, map(self.merge_making, self.merged_ids)))

    def merge_making(self, id: int) -> Merge | None:
        return self.tables.last_merge([BYTES[value] for value in self.tokens.get(id, b"")])

    @cached_property
    def merged_ids(self) -> list[int]:
        return sorted(self.tokens.keys() - self._unmerged_ids)

    @property
    def merge_count(self) -> int:
        return len(self.tokens) - len(self._unmerged_ids)

    def merge_index(self, rank: int) -> int:
        return bisect_left(self.merged_ids, rank)

    def merge_number(self, id: int) -> int:
        return self.merge_index(id) + 1
