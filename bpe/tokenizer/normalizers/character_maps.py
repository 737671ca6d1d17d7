"""Normalizers that change each character by itself, by the tables of Hugging Face's tokenizers."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cache

from bpe.memo import LazyTable
from bpe.models.bpe.byte_spelling import spell
from bpe.splitting import tokenizers_tables, unicode
from bpe.tokenizer.normalizers import Normalizer
from bpe.utf8 import Span, as_bytes

_SMALL_LETTERS = dict(unicode.parse_ranges(tokenizers_tables.NEW_CAPITALS))
_NMT_DROPPED = unicode.parse_ranges("1:8 b e:1f 7f 8f 9f")
_NMT_SPACES = unicode.parse_ranges("9:a c:d 1680 200b:200f 2028:2029 2581 feff fffd")


class CharacterMap(Normalizer):
    is_local = True

    @abstractmethod
    def replace(self, character: str) -> str: ...

    def apply(self, text: str) -> str:
        return text.translate(_table_of(self))

    def align(self, text: str) -> list[Span]:
        table = _table_of(self)
        return [(at, at + 1) for at, character in enumerate(text) for _ in table[ord(character)]]


@cache
def _table_of(normalizer: CharacterMap) -> dict[int, str]:
    return LazyTable(lambda code: normalizer.replace(chr(code)))


class Lowercase(CharacterMap):
    """Unlike `str.lower`, it never gives a final sigma: "ΟΣ" becomes "οσ"."""

    stored_name = "lowercase"
    description = "Make letters lower case"

    def replace(self, character: str) -> str:
        small = _SMALL_LETTERS.get(ord(character))
        return chr(small) if small else character.lower()


class StripAccents(CharacterMap):
    """Drops combining marks. "é" loses its accent only if NFD has taken it apart first."""

    stored_name = "strip-accents"
    description = "Drop combining marks"

    def replace(self, character: str) -> str:
        is_mark = unicode.contains(unicode.parse_ranges(tokenizers_tables.MARKS), character)
        return "" if is_mark else character


class Nmt(CharacterMap):
    stored_name = "nmt"
    description = "Drop control characters, and turn line ends and invisible signs into spaces"

    def replace(self, character: str) -> str:
        if unicode.contains(_NMT_DROPPED, character):
            return ""
        return " " if unicode.contains(_NMT_SPACES, character) else character


class ByteLetters(CharacterMap):
    """Hugging Face's ByteLevel, as a normalizer: " é" becomes "ĠÃ©"."""

    stored_name = "byte-letters"
    description = "Write each byte as a letter"

    def replace(self, character: str) -> str:
        return spell(as_bytes(character))

    def notes(self) -> Iterator[str]:
        return iter(())
