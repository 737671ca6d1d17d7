"""SentencePiece's BPE, which has no merge list.

Any two neighbours join if their text together is a token: the token of highest score first, and
the leftmost among equal scores.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bpe.errors import BpeError, quoted
from bpe.models.bpe.alphabets import Alphabet, Characters
from bpe.models.bpe.merger import Join, Merger
from bpe.models.bpe.model import Bpe, MergeStep, Tables, Unknown
from bpe.models.merges import Merge
from bpe.models.scored import SentencePieceModel
from bpe.splitting.added import any_of
from bpe.utf8 import Span, as_bytes


@dataclass(frozen=True, eq=False, repr=False)
class ScoredBpe(SentencePieceModel, Bpe):
    """A user-defined token is found whole, and joins nothing."""

    stored_name = "sentencepiece-bpe"
    whole_chunks = False

    def __post_init__(self) -> None:
        super().__post_init__()
        unknown = None if self.unknown_id is None else Unknown(self.unknown_id, fuse=True)
        alphabet: Alphabet = Characters(byte_fallback=bool(self.byte_ids))
        vars(self).update(unknown=unknown, alphabet=alphabet)
        self._refuse_hidden_steps()

    def encode(self, chunk: str) -> tuple[int, ...]:
        tables, keys = self.tables, self._key_of_character
        if keys.keys() >= set(chunk) and not self._user_defined.search(chunk):
            symbols = list(map(keys.__getitem__, chunk))
        else:
            symbols = list(map(tables.key_of_id.__getitem__, self._symbols(chunk)[0]))
        return tuple(map(tables.id_of_key.__getitem__, tables.merger.merge(symbols)))

    def encode_many(self, chunks: list[str]) -> list[tuple[int, ...]]:
        return [*map(self.encode, chunks)]  # the array merger has no rule for scores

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
        text, tables, log = self.texts[id], self.tables, list[Join]()
        symbols = [tables.key_of_id[symbol] for symbol in self._symbols(text)[0]]
        if len(tables.merger.merge_in_place(symbols, log)) > 1 or not log:
            return None
        cut = log[-1][2]
        return Merge(self._normal[text[:cut]], self._normal[text[cut:]], id)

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

    @cached_property
    def _normal(self) -> dict[str, int]:
        return {text: id for text, id in self.findable.items() if self.kind(id) == "normal"}

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {id: number for number, id in enumerate(self.merged_ids, start=1)}

    @cached_property
    def _key_of_character(self) -> dict[str, bytes]:
        return {text: text.encode() for text in self._normal if len(text) == 1}

    @cached_property
    def _user_defined(self) -> re.Pattern[str]:
        return any_of(self.texts_of("user-defined"))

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
