"""Continued training (Purason and others, 2025): encode with the old model, and go on merging."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice

from bpe import limits
from bpe.errors import quoted
from bpe.extending.vocabularies import bpe_of, with_more
from bpe.models import Model
from bpe.models.bpe import BYTES, Bpe, Characters, MergeListBpe
from bpe.models.scored import SPACE_MARK
from bpe.splitting import PrefixSpace, Splitter, unicode
from bpe.splitting.metaspace import Metaspace
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.definition import Definition
from bpe.training.checks import OptionError, blaming, checked_size
from bpe.training.counting import ChunkCounter
from bpe.training.merging.frequent_pairs import FrequentPairs
from bpe.training.merging.pairs import BATCH, PairRule, Pairs, Places, Symbols
from bpe.training.merging.trainer import MergeTrainer, Step
from bpe.training.numbering import Numbering
from bpe.training.settings import Settings
from bpe.utf8 import as_text

SUPERBPE = "superbpe"
# After Liu and others, 2025: only numbers, line ends, and runs of signs or of spaces cut.
_ACROSS_SPACES = r"\p{N}{1,3}|[ ▁]?[^\s▁\p{L}\p{M}\p{N}]{2,}[\r\n]*|[\r\n]+| +(?!\S)"
_COVERAGE = 0.9995  # of the corpus's characters get a token, as in SentencePiece
_MANY_CUT_WORDS = 0.1
_MARK = SPACE_MARK.encode()


@dataclass(frozen=True, kw_only=True)
class ExtensionSettings(Settings):
    """Get one from `extension_settings`. `merges` counts all new tokens."""

    old: Definition

    @property
    def trainer_class(self) -> type["Extender"]:
        return Extender

    def counter(self, most_bytes: int = limits.DISTINCT_CHUNK_BYTES) -> ChunkCounter:
        steps = self.splitter.pre_tokenizers
        if self.allowed_tokens == "sentencepiece":  # no token can span two words, so cut them
            steps += Splitter.choose("sentencepiece").pre_tokenizers
        added = (token.text for token in self.old.added)
        return ChunkCounter(Splitter(steps), added, most_bytes, self.old.normalizer)

    def extender(self, chunks: Mapping[bytes, int]) -> "Extender":
        return Extender(chunks, self)


def extension_settings(
    tokenizer: Tokenizer,
    tokens: int,
    split: str | None = None,
    pattern: str | None = None,
    min_count: int = 1,
) -> ExtensionSettings:
    old = definition_of(tokenizer)
    model = bpe_of(old)
    checked_size("number of new tokens", tokens, 0, limits.VOCAB_SIZE - len(model.tokens))
    keeps_split = split is None and pattern is None
    is_sentencepiece = isinstance(model.alphabet, Characters) and _MARK in model.ids
    return ExtensionSettings(
        old=old,
        merges=tokens,
        vocab_size=None,
        min_count=min_count,
        splitter=old.splitter if keeps_split else _new_splitter(old, split, pattern),
        allowed_tokens="sentencepiece" if is_sentencepiece and keeps_split else "any",
    )


def _new_splitter(old: Definition, split: str | None, pattern: str | None) -> Splitter:
    """The old steps that write spaces stay, since the old tokens are spelled with them."""
    kept = [
        replace(step, cuts=False) if isinstance(step, Metaspace) else step
        for step in old.splitter.pre_tokenizers
        if isinstance(step, Metaspace | PrefixSpace)
    ]
    if not _can_change_split(old):
        raise OptionError(
            "This tokenizer's split decides how its tokens are spelled, so it cannot get another. "
            "Leave out the split.",
            "split",
        )
    if (split, pattern) == (SUPERBPE, None):
        split, pattern = None, _ACROSS_SPACES
    with blaming("split" if pattern is None else "pattern"):
        return Splitter((*kept, *Splitter.choose(split, pattern).pre_tokenizers))


def _can_change_split(old: Definition) -> bool:
    others = (s for s in old.splitter.pre_tokenizers if not isinstance(s, Metaspace | PrefixSpace))
    return not bpe_of(old).alphabet.has_marks and not any(step.rewrites for step in others)


def split_for_marks(old: Definition, chunks: Mapping[bytes, int]) -> str | None:
    """The nearest split that keeps words whole, if many chunks start at a vowel sign or accent."""
    starts = ((as_text(chunk[:4])[0], times) for chunk, times in chunks.items())
    cut = sum(times for first, times in starts if unicode.category(first)[0] == "M")
    if cut <= _MANY_CUT_WORDS * sum(chunks.values()) or not _can_change_split(old):
        return None
    is_like_gpt2 = Splitter.choose("gpt2").pre_tokenizers[0] in old.splitter.pre_tokenizers
    return "gpt2-marks" if is_like_gpt2 else "gpt4-marks"


class _PairsBySpelling(FrequentPairs):
    """A tie goes to the pair that a vocabulary file spells first, as in the paper's own code."""

    def __init__(self, chunks: Mapping[bytes, int], symbols: Symbols, rule: PairRule, model: Bpe):
        super().__init__(chunks, symbols, "spelling", rule)
        self._spell = cache(model.alphabet.spell)

    def _tie_key(self, left: int, right: int, places: Places) -> object:
        return self._spell(self.tokens[left]), self._spell(self.tokens[right])


class Extender(MergeTrainer):
    """New ids follow all old ones: first the symbols that the old model lacks, then the merges."""

    def __init__(self, chunks: Mapping[bytes, int], settings: ExtensionSettings) -> None:
        old, wanted = settings.old, settings.merges or 0
        self._old, self._added = old, {token.id: token.text.encode() for token in old.added}
        self._first_id = max([*old.model.tokens, *self._added], default=-1) + 1
        symbols = islice(_missing_symbols(chunks, bpe_of(old), {*self._added.values()}), wanted)
        symbols_by_id = dict(zip(count(self._first_id), symbols))
        self._start = with_more(old, symbols_by_id, ()) if symbols_by_id else bpe_of(old)
        self._start_tokens = dict(sorted({**self._added, **self._start.tokens}.items()))
        self._unmade = b""
        super().__init__(chunks, replace(settings, merges=wanted - len(symbols_by_id)))

    def train(self, *, all_pairs: bool = False) -> Iterator[Step | None]:
        model = self._start
        if not isinstance(model, MergeListBpe):
            # Any two tokens join here if they spell a third. So a new part of an old token that no
            # merge made could make it now, and so take a part away from a later new token.
            for at in range(0, model.merge_count, BATCH):
                unmade = (
                    id for id in model.merged_ids[at : at + BATCH] if not model.merge_making(id)
                )
                self._unmade += b"".join(model.tokens[id] + b"\xff" for id in unmade)
                yield None
        yield from super().train(all_pairs=all_pairs)

    def model(self) -> Model:
        new = {id: token for id, token in self.tokens.items() if id >= self._first_id}
        return with_more(self._old, new, self.merges)

    def tokenizer(self) -> Tokenizer:
        """Without a record of training, since the old merges come from another corpus."""
        splitter = self.settings.splitter
        new = replace(self._old, model=self.model(), splitter=splitter, training=None)
        return Tokenizer(new, filter(None, [self.stop_reason]))

    def notes(self) -> list[str]:
        """Why the corpus gained less than it could have."""
        notes = list(filter(None, [self.stop_reason]))
        if better := split_for_marks(self._old, self.chunks):
            notes.append(
                "The split cuts this corpus's words at their vowel signs or accents, and no token "
                f"can cross a cut. For a much shorter text, extend with the split {quoted(better)}."
            )
        return notes

    def _symbols(self) -> Symbols:
        model = self._start
        place_of = {id: place for place, id in enumerate(self._start_tokens)}.__getitem__
        return Symbols(
            list(self._start_tokens.values()),
            lambda chunk: list(map(place_of, model.encode(as_text(chunk)))),
            model.alphabet.join,
        )

    def _new_pairs(self, symbols: Symbols) -> Pairs:
        """A new token is none of the old ones, and is made only of tokens that spell their text."""
        model, rule = self._start, self._rule(symbols)
        taken = {*symbols.tokens, *self._added.values()}
        apart = {token for id, token in self._start_tokens.items() if model.kind(id) != "normal"}
        apart.update(model.alphabet.fallback(b"".join(BYTES)))

        def allows(left: bytes, right: bytes) -> bool:
            token = symbols.join(left, right)
            return (
                apart.isdisjoint((left, right))
                and token not in taken
                and token not in self._unmade
                and (not rule or rule(left, right))
                # Old runs of ▁ may share a score. With one more, no merge list would equal that.
                and (isinstance(model, MergeListBpe) or bool(token.replace(_MARK, b"")))
            )

        return _PairsBySpelling(self.chunks, symbols, allows, model)

    def _number(self, symbols: Symbols) -> Numbering:
        first = max(self._start_tokens, default=-1) + 1
        ids = [*self._start_tokens, *range(first, first + self.total)]
        return Numbering(ids, self._start_tokens)


def _missing_symbols(chunks: Mapping[bytes, int], model: Bpe, added: set[bytes]) -> Iterator[bytes]:
    """Commonest first. Without a token of its own, a character could join no merge."""
    alphabet = model.alphabet
    missing = {
        symbol
        for symbol in alphabet.inventory(chunks)
        if symbol not in model.ids and symbol not in added
        if alphabet.unspell(alphabet.spell(symbol)) == symbol  # it is no stray byte
        if len(alphabet.fallback(symbol)) != 1  # such as a line end, which is one token already
    }
    counts, total = Counter[bytes](), 0
    for chunk, times in chunks.items() if missing else ():
        symbols = alphabet.symbols(as_text(chunk))
        total += times * len(symbols)
        for symbol in filter(missing.__contains__, symbols):
            counts[symbol] += times
    uncovered = counts.total()
    for symbol, times in counts.most_common():
        if uncovered > (1 - _COVERAGE) * total:
            yield symbol
        uncovered -= times
