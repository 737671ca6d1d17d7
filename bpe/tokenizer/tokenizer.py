"""The public face of a tokenizer."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bpe.errors import BpeError, quoted
from bpe.memo import collector_paused
from bpe.splitting import Pattern, PrefixSpace
from bpe.tokenizer.definition import Definition, SpecialTokens, special_tokens_from
from bpe.tokenizer.encoder import Encoder
from bpe.tokenizer.offsets import Token, locate
from bpe.tokenizer.stretches import Special, StretchCutter
from bpe.utf8 import as_text

if TYPE_CHECKING:
    from bpe.display import TokenizedText

_NEVER_IN_UTF8 = bytes([0xC0, 0xC1, *range(0xF5, 0x100)])


class Tokenizer:
    """A byte-level BPE tokenizer. It never changes; get one from `bpe.train` or `bpe.load`.

    >>> import bpe
    >>> tokenizer = bpe.train("aaabdaaabac", merges=3, split="none")
    >>> tokenizer.encode("aaabdaaabac")
    [258, 100, 258, 97, 99]
    >>> tokenizer.decode([258, 100])
    'aaabd'
    """

    def __init__(self, definition: Definition, remarks: Iterable[str] = ()) -> None:
        """Internal. `remarks` say what was assumed or left out in reading a file."""
        self._definition = definition
        self._remarks = tuple(remarks)

    def encode(
        self, text: str | bytes, special: Special = "raise", *, template: bool = False
    ) -> list[int]:
        """The ids of `text`.

        `special` says what a special token in the text does: "raise" an error, get its id
        ("allow"), or count as ordinary "text". A set allows those it names, and the rest are text.
        `template` adds the ids that an imported model expects around each text.
        """
        ids: list[int] = []
        with collector_paused():
            for more in self._encode_in_slices(text, special):
                ids += more
        around = self._definition.template
        return [*around.prefix, *ids, *around.suffix] if template else ids

    def encode_with_offsets(self, text: str, special: Special = "raise") -> list[Token]:
        """Each token's id, start and end. Offsets count code points, so they slice `text`."""
        admitted = as_text(text)
        stretches = self._cutter.cut(admitted, special)
        splitter, vocabulary = self._definition.splitter, self._definition.vocabulary
        return list(locate(admitted, stretches, self._cutter, splitter, vocabulary))

    def decode(self, ids: Iterable[int]) -> str:
        """The text of `ids`, with U+FFFD for bytes that are not whole characters."""
        return self.decode_bytes(ids).decode("utf-8", "replace")

    def decode_bytes(self, ids: Iterable[int]) -> bytes:
        try:
            return b"".join(map(self._tokens.__getitem__, map(operator.index, ids)))
        except KeyError as error:
            raise BpeError(self._explain_unknown(error.args[0])) from None
        except TypeError as error:
            raise BpeError(f"Give ids as a list of whole numbers: {error}.") from None

    def show(self, text: str, special: Special = "allow") -> "TokenizedText":
        """The tokens of `text`, highlighted: shown as such in Jupyter, or as HTML or SVG."""
        from bpe.display import TokenizedText  # a layer above this one

        return TokenizedText(self, self.encode(text, special))

    def save(self, path: str | PathLike[str], format: str | None = None) -> None:
        """Write the tokenizer, whole or not at all. A format that would change ids is refused."""
        from bpe.formats import save  # a layer above this one

        save(self, path, format)

    def with_special_tokens(self, special_tokens: SpecialTokens) -> "Tokenizer":
        """A copy with more special tokens: a list takes the next ids, a mapping chooses them."""
        added = self._definition.added + special_tokens_from(special_tokens, self._id_limit)
        return Tokenizer(replace(self._definition, added=added), self._remarks)

    @cached_property
    def merges(self) -> Sequence[tuple[int, int]]:
        """The pairs of ids that merge, highest priority first."""
        return _FrozenList(merge[:2] for merge in self._definition.vocabulary.merges)

    @property
    def merge_counts(self) -> Sequence[int] | None:
        """How often each merge's pair occurred when training chose it, if that is known."""
        training = self._definition.training
        return _FrozenList(training.counts) if training else None

    @property
    def tokens(self) -> Mapping[int, bytes]:
        """The bytes of every id, special tokens included."""
        return MappingProxyType(self._tokens)

    @property
    def special_tokens(self) -> Mapping[str, int]:
        added = self._definition.added
        return MappingProxyType({token.text: token.id for token in added if token.special})

    @property
    def vocab_size(self) -> int:
        """Bytes and merged tokens. Special tokens are not counted."""
        return len(self._tokens) - len(self.special_tokens)

    @property
    def split(self) -> str:
        """The split's name, or "custom"."""
        return self._definition.splitter.name or "custom"

    @property
    def pattern(self) -> str | None:
        """The split as a regular expression; None for no split, or for one of several steps."""
        return self._definition.splitter.pattern or None

    @property
    def notes(self) -> tuple[str, ...]:
        """What a user should know: an early stop, an assumption, or a way that text is changed."""
        training = self._definition.training
        stop = [training.stop_reason] if training and training.stop_reason else []
        return (*stop, *self._remarks, *_text_changes(self._definition))

    def __repr__(self) -> str:
        return f"<bpe.Tokenizer: {self.vocab_size:,} tokens, split {self.split}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tokenizer, (self._definition, self._remarks)  # without the caches

    @cached_property
    def _tokens(self) -> Mapping[int, bytes]:
        added = {token.id: token.text.encode() for token in self._definition.added}
        return {**self._definition.vocabulary.tokens, **added}

    @cached_property
    def _id_limit(self) -> int:
        return max(self._tokens, default=-1) + 1

    @cached_property
    def _cutter(self) -> StretchCutter:
        return StretchCutter(self._definition)

    @cached_property
    def _encoder(self) -> Encoder:
        return Encoder(self._definition.vocabulary, self._definition.splitter)

    def _encode_in_slices(self, text: str | bytes, special: Special) -> Iterator[Iterable[int]]:
        for stretch in self._cutter.cut(as_text(text), special):
            if stretch.token:
                yield (stretch.token.id,)
            else:
                yield from self._encoder.slices(stretch.text)

    def _explain_unknown(self, id: int) -> str:
        place = "falls in a gap between its ids" if 0 <= id < self._id_limit else "is out of range"
        return (
            f"This tokenizer has no token with the id {quoted(id)}: it {place} "
            f"(0 to {self._id_limit - 1}). Check that the ids came from the same tokenizer."
        )


class _FrozenList(tuple[Any, ...]):
    """A tuple that equals a list of the same items too, since people compare with either."""

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __getitem__(self, index: Any) -> Any:
        found = tuple.__getitem__(self, index)
        return _FrozenList(found) if isinstance(index, slice) else found

    __hash__ = tuple.__hash__


def _text_changes(definition: Definition) -> Iterable[str]:
    """The ways in which decoding an encoding may not give back the text."""
    stages, vocabulary = definition.splitter.stages, definition.vocabulary
    if definition.normalization:
        yield "This tokenizer normalizes text (NFC), so decoding gives the normalized text."
    if any(isinstance(stage, PrefixSpace) for stage in stages):
        yield "This tokenizer puts a space before the text, and decoding keeps it."
    if any(isinstance(stage, Pattern) and stage.behavior == "removed" for stage in stages):
        yield "This tokenizer's split may remove text, and decoding cannot restore it."
    if any(token.lstrip or token.rstrip for token in definition.added):
        yield "Some special tokens of this tokenizer swallow the whitespace beside them."
    if missing := vocabulary.missing_bytes:
        fate = "become the unknown token" if vocabulary.unknown else "are dropped"
        harmless = "" if missing.strip(_NEVER_IN_UTF8) else " None of them occurs in valid text."
        yield (
            f"This vocabulary has no token for {len(missing)} of the 256 bytes "
            f"({missing[:24].hex(' ').upper()}{' …' * (len(missing) > 24)}): they {fate}.{harmless}"
        )
