"""What BPE's and WordPiece's trainers share: merge the best pair, until there are enough merges."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from bpe import limits
from bpe.models import Merge
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Training
from bpe.training import sentencepiece_rule
from bpe.training.checks import is_whole
from bpe.training.merging.history import CorpusHistory
from bpe.training.merging.pairs import Candidate, PairRule, Pairs, Symbols
from bpe.training.numbering import Numbering, number
from bpe.training.trainer import Trainer, TrainerSettings, tokens_wanted
from bpe.work import emptying


class Step(NamedTuple):
    """One merge, as reported to `progress`."""

    number: int  # from 1
    total: int  # of merges asked for
    pair: tuple[int, int]
    id: int
    token: bytes
    frequency: int  # of the pair, overlaps included


class MergeTrainer(Trainer[Step]):
    """All ids that it takes or gives are those of the tokenizer that it makes."""

    activity = "Merging"
    unit = "merges"
    pairs: ClassVar[type[Pairs]]  # knows which pair is best

    def __init__(self, chunks: Mapping[bytes, int], settings: TrainerSettings) -> None:
        super().__init__(chunks, settings)
        symbols = self._symbols()
        self.total = tokens_wanted(settings, len(symbols.tokens))
        self._pairs = self._new_pairs(symbols)
        self._numbering = self._number(symbols)
        self.tokens = dict(self._numbering.first_tokens)  # each merge adds its own
        self.merges: list[Merge] = []
        self._counts: list[int] = []

    @classmethod
    def check(cls, settings: TrainerSettings) -> None:
        if settings.alphabet == "bytes" or not is_whole(settings.vocab_size):
            tokens_wanted(settings, len(settings.symbols.inventory({})))

    def train(self, *, all_pairs: bool = False) -> Iterator[Step | None]:
        """A step comes just before it is made.

        `all_pairs` keeps even the rarest pairs, so that `leaders` is complete.
        """
        pairs, ids, total, merges = self._pairs, self._numbering.ids, self.total, self.merges
        pairs.expect(total)
        yield from pairs.prepare()
        if all_pairs:
            yield from pairs.keep_all_pairs()
        while len(merges) < total:
            if not (best := pairs.best()):
                yield from pairs.refill()
                best = pairs.best()
            if (
                not best
                or best.frequency < self.settings.min_count
                or not pairs.has_room_for(token := pairs.token_of(best))
            ):
                self.stop_reason = self._explain_stop(best)
                return
            left, right, id = ids[best.left], ids[best.right], ids[len(pairs.tokens)]
            merges.append(Merge(left, right, id))
            self._counts.append(best.frequency)
            self.tokens[id] = token
            yield Step(len(merges), total, (left, right), id, token, best.frequency)
            pairs.merge()

    def added_tokens(self) -> tuple[AddedToken, ...]:
        used = self._pairs.symbol_count + len(self.merges)
        return self._numbering.added_tokens(self.settings.special_tokens, used)

    def training(self) -> Training | None:
        settings = self.settings
        counts = tuple(self._counts)
        return Training(settings.tie_break, settings.min_count, counts, self.stop_reason)

    def release(self) -> Iterator[None]:
        for held in vars(self._pairs).values():
            if isinstance(held, list):
                yield from emptying(held)

    def leaders(self, most: int) -> list[Candidate]:
        """The pair of the step in hand, and its runners-up."""
        ids = self._numbering.ids
        found = self._pairs.leaders(most)
        return [Candidate(ids[pair.left], ids[pair.right], *pair[2:]) for pair in found]

    def count_of(self, left: bytes, right: bytes) -> int:
        """How often any two tokens are neighbours, just before the step in hand."""
        tokens = self._pairs.tokens
        if left not in tokens or right not in tokens:
            return 0
        return self._pairs.count_of(tokens.index(left), tokens.index(right))

    def history(self) -> CorpusHistory:
        """Once the steps are over."""
        return CorpusHistory(self._pairs, self._numbering.ids)

    def _symbols(self) -> Symbols:
        alphabet = self.settings.symbols
        tokens = alphabet.inventory(self.chunks)
        return Symbols(tokens, alphabet.numbering(tokens), alphabet.join)

    def _new_pairs(self, symbols: Symbols) -> Pairs:
        return self.pairs(self.chunks, symbols, self.settings.tie_break, self._rule(symbols))

    def _rule(self, symbols: Symbols) -> PairRule | None:
        if self.settings.allowed_tokens == "any":
            return None
        return lambda left, right: sentencepiece_rule.allows(symbols.join(left, right))

    def _number(self, symbols: Symbols) -> Numbering:
        settings = self.settings
        return number(settings.symbols, symbols.tokens, self.total, settings.special_tokens)

    def _first_tokens(self) -> tuple[dict[int, bytes], int | None]:
        """The model's tokens before any merge, and the id of the unknown token among them."""
        text, tokens = self.settings.unknown_token, self._numbering.first_tokens
        for token in self.added_tokens():
            if token.text == text:
                return {token.id: token.text.encode(), **tokens}, token.id
        return tokens, None

    def _explain_stop(self, best: Candidate | None) -> str:
        if not best:
            why = "no pair is left to merge. More text would give more"
        elif best.frequency < self.settings.min_count:
            pair = "best" if best.part_frequencies else "most frequent"
            why = (
                f"the {pair} pair has a count of {best.frequency:,}, under the minimum "
                f"count of {self.settings.min_count:,}"
            )
        else:
            why = (
                f"the tokens would pass the limit of {limits.TOTAL_TOKEN_BYTES // limits.MB} MB. "
                "A split keeps them short"
            )
        return f"Training stopped after {len(self.merges):,} of {self.total:,} merges: {why}."
