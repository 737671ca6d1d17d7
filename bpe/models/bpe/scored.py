"""SentencePiece's BPE, which has no merge list.

Any two neighbours join if their text together is a token: the token of highest score first, and
the leftmost among equal scores.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from bpe.errors import BpeError, quoted
from bpe.memo import LazyTable
from bpe.models.bpe.alphabets import Characters
from bpe.models.bpe.merger import Merger
from bpe.models.bpe.model import Bpe, MergeStep, Tables, Unknown
from bpe.models.merges import Merge
from bpe.models.scored import SentencePieceModel
from bpe.splitting.added import any_of
from bpe.utf8 import Span, as_bytes


class ScoredBpe(SentencePieceModel, Bpe):
    """A user-defined token is found whole, and joins nothing."""

    stored_name = "sentencepiece-bpe"
    whole_chunks = False
    _table_cost = 25.0  # since `_merge_list` tries every cut of every token

    def __post_init__(self) -> None:
        super().__post_init__()
        self.unknown = None if self.unknown_id is None else Unknown(self.unknown_id, fuse=True)
        self.alphabet = Characters(byte_fallback=bool(self.byte_ids))
        self._refuse_hidden_steps()

    def encode_many(self, chunks: list[str]) -> list[tuple[int, ...]]:
        tied, found = len(self.texts), zip(chunks, super().encode_many(chunks), strict=True)
        return [self.encode(chunk) if tied in ids else ids for chunk, ids in found]

    @cached_property
    def merged_ids(self) -> list[int]:
        """The tokens that merges may make, highest score first."""
        ids = (id for text, id in self._normal.items() if len(text) > 1)
        return sorted(ids, key=self.scores.__getitem__, reverse=True)

    @cached_property
    def merges(self) -> Sequence[Merge]:
        """Recovered by merging each token's characters. One that no merging reaches has none."""
        return tuple(filter(None, map(self.merge_making, self.merged_ids)))

    @property
    def merge_count(self) -> int:
        return len(self.merged_ids)

    def merge_making(self, id: int) -> Merge | None:
        if id not in self._numbers:
            return None
        symbols = self._symbol_ids(self.texts[id])
        return self.tables.last_merge([self.tables.key_of_id[symbol] for symbol in symbols])

    def merge_number(self, id: int) -> int:
        return self._numbers[id]

    def merge_index(self, rank: int) -> int:
        return rank

    def replay(self, symbols: Iterable[int]) -> tuple[dict[int, int], list[MergeStep]]:
        merged, steps = super().replay(symbols)  # which numbers equal scores alike
        return merged, [step._replace(number=self._numbers[step.id]) for step in steps]

    @cached_property
    def tables(self) -> Tables:
        # No UTF-8 holds the byte FF, so a key with it joins nothing.
        keys = {
            id: token if self.kind(id) == "normal" else b"\xff" + token
            for id, token in self.tokens.items()
        }
        ranks, made_by, rank_of_score = {}, dict[int, bytes](), dict[float, int]()
        for place, id in enumerate(self.merged_ids):
            ranks[keys[id]] = rank = rank_of_score.setdefault(self.scores[id], place)
            made_by[rank] = keys[id] if rank == place else b""
        return Tables(Merger(ranks, made_by, []), keys, {key: id for id, key in keys.items()})

    def _merge_list(self) -> Merger:
        """Tokens of equal score share a rank. It makes an id that no token has, as a signal."""
        merger, id_of_key = self.tables.merger, self.tables.id_of_key
        keys = {text: id.to_bytes(4) for text, id in self._normal.items()}
        ranks = {
            keys[text[:cut]] + keys[text[cut:]]: merger.ranks[text.encode()]
            for text in keys
            for cut in range(1, len(text))
            if text[:cut] in keys and text[cut:] in keys
        }
        made = (id_of_key.get(merger.made_by.get(rank, b"")) for rank in range(merger.never))
        ids = (len(self.texts) if id is None else id for id in made)
        return Merger(ranks, {rank: id.to_bytes(4) for rank, id in enumerate(ids)}, [])

    @cached_property
    def _normal(self) -> dict[str, int]:
        return {text: id for text, id in self.findable.items() if self.kind(id) == "normal"}

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {id: number for number, id in enumerate(self.merged_ids, start=1)}

    @cached_property
    def _ids_of_letter(self) -> dict[str, list[int]]:
        return LazyTable(lambda letter: self._symbols(letter)[0])

    @cached_property
    def _user_defined(self) -> re.Pattern[str]:
        return any_of(self.texts_of("user-defined"))

    def _symbol_ids(self, chunk: str) -> list[int]:
        ids: list[int] = []
        ids_of = self._ids_of_letter
        for letter in chunk:
            ids += ids_of[letter]
        is_by_letter = self.unknown_id not in ids and not self._user_defined.search(chunk)
        return ids if is_by_letter else self._symbols(chunk)[0]

    def _symbols(self, chunk: str) -> tuple[list[int], list[Span]]:
        ids, spans, unknown = list[int](), list[Span](), self.unknown_id
        for start, end in self._symbol_spans(chunk):
            if (id := self.findable.get(chunk[start:end])) is not None:
                found = [id]
            elif self.byte_ids or unknown is None:
                found = [self.byte_ids[value] for value in as_bytes(chunk[start])]
            else:
                found = [unknown]
                if ids[-1:] == found:
                    start = spans.pop()[0]
                    ids.pop()
            ids += found
            spans += [(start, end)] * len(found)
        return ids, spans

    def _symbol_spans(self, chunk: str) -> Iterator[Span]:
        done = 0
        for whole in self._user_defined.finditer(chunk):
            yield from ((at, at + 1) for at in range(done, whole.start()))
            yield whole.span()
            done = whole.end()
        yield from ((at, at + 1) for at in range(done, len(chunk)))

    def _refuse_hidden_steps(self) -> None:
        """SentencePiece may merge through things that have no id to show. Trainers make none."""
        advice = "That cannot be matched exactly. Open the model's tokenizer.json, if it has one."
        if lacking := set("".join(self._normal)) - self.findable.keys():
            letter = min(lacking)
            text = next(text for text in self._normal if letter in text)
            raise BpeError(
                f"The token {quoted(text)} holds {quoted(letter)}, which is no token. {advice}"
            )
        for text in self.texts_of("unused"):
            halves = ((text[:cut], text[cut:]) for cut in range(1, len(text)))
            if any(all(len(half) == 1 or half in self._normal for half in two) for two in halves):
                raise BpeError(
                    f"The token {quoted(text)} is marked unused, so SentencePiece makes it and "
                    f"then takes it apart. {advice}"
                )
