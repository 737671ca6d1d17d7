"""A SentencePiece table of replacements, applied as Hugging Face's tokenizers applies it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from bpe.splitting.graphemes import long_clusters
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.normalizers.charsmap import Charsmap, Substitution, each_replacement, replaced
from bpe.utf8 import Span, as_bytes

_SHORT_CLUSTER_BYTES = 6


@dataclass(frozen=True)
class Precompiled(Normalizer):
    """A short grapheme cluster becomes what its shortest matching start does, and loses the rest.

    So a full-width "ｅ" with a combining accent gives "e", where SentencePiece itself gives "é".
    All other characters are replaced one by one.
    """

    stored_name = "precompiled"
    is_local = True
    description = "Apply the model's table of replacements"
    charsmap: bytes = field(repr=False)
    _rules: Charsmap = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_rules", Charsmap(self.charsmap))

    def apply(self, text: str) -> str:
        return replaced(text, self._changes(text), self._rules.characters)

    def align(self, text: str) -> list[Span]:
        replacements = each_replacement(text, self._changes(text), self._rules.characters)
        return [span for span, replacement in replacements for _ in replacement]

    def leading(self, text: str, count: int) -> int:
        """Hugging Face forgets that it dropped characters, if nothing came before them."""
        total = 0
        replacements = each_replacement(text, self._changes(text), self._rules.characters)
        for (start, end), replacement in dropwhile(lambda each: not each[1], replacements):
            if count < end - start:
                return total + min(count, len(replacement))
            total, count = total + len(replacement), count - (end - start)
        return total

    def _changes(self, text: str) -> Iterator[Substitution]:
        for start, end in long_clusters(text):
            cluster = text[start:end]
            is_short = len(as_bytes(cluster)) < _SHORT_CLUSTER_BYTES
            if is_short and (rule := next(self._rules.matches(cluster), None)):
                yield Substitution(start, end, rule.replacement)
