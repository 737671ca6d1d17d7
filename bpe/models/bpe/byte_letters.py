"""Hugging Face's ByteLevel, where later steps see its stand-in letters.

Falcon cuts digits after it. "²" is such a digit, and it also spells the second byte of "в".
"""

from collections.abc import Iterator
from itertools import accumulate
from typing import ClassVar

from bpe.errors import BpeError, quoted
from bpe.models.bpe.byte_spelling import spell, unspell
from bpe.splitting.pre_tokenizers import Chunk, PreTokenizer
from bpe.utf8 import Span, as_bytes, as_text


class SpellBytes(PreTokenizer):
    """The chunk " é" becomes "ĠÃ©"."""

    stored_name = "spell-bytes"
    description = "Write each byte as a letter"
    rewrites: ClassVar[bool] = True

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        yield start, spell(as_bytes(text))

    def align(self, origins: list[Span], text: str) -> Iterator[tuple[list[Span], str]]:
        pairs = zip(origins, text, strict=True)
        yield [origin for origin, letter in pairs for _ in as_bytes(letter)], spell(as_bytes(text))


class UnspellBytes(PreTokenizer):
    """The chunk "ĠÃ©" becomes " é" again, for a byte-level model."""

    stored_name = "unspell-bytes"
    description = "Read each letter as a byte"
    rewrites: ClassVar[bool] = True

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        yield start, _unspelled(text)

    def align(self, origins: list[Span], text: str) -> Iterator[tuple[list[Span], str]]:
        plain = _unspelled(text)
        ends = list(accumulate(len(as_bytes(letter)) for letter in plain))
        edges = zip([0, *ends], ends, strict=False)
        yield [(origins[start][0], origins[end - 1][1]) for start, end in edges], plain


def _unspelled(text: str) -> str:
    if (data := unspell(text)) is None:
        raise BpeError(
            f"The split reads {quoted(text)} as bytes, but it spells none. Put the step that "
            "spells bytes before that one."
        )
    return as_text(data)
