from dataclasses import dataclass
from functools import cached_property
from unicodedata import combining

from bpe.splitting import tokenizers_tables, unicode
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence
from bpe.tokenizer.normalizers.character_maps import CharacterMap, Lowercase
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm
from bpe.utf8 import Span

# Hugging Face starts one range at 2B920, where Unicode has 2B820.
_IDEOGRAPHS = unicode.parse_ranges(
    "3400:4dbf 4e00:9fff f900:faff 20000:2a6df 2a700:2b81f 2b920:2ceaf 2f800:2fa1f"
)


@dataclass(frozen=True)
class BertNormalizer(CharacterMap):
    """Takes its steps in the order of its fields. `strip_accents=None` follows `lowercase`."""

    stored_name = "bert"
    clean_text: bool = True
    handle_chinese_chars: bool = True
    strip_accents: bool | None = None
    lowercase: bool = True

    def replace(self, character: str) -> str:
        return self._steps.apply(character)

    def apply(self, text: str) -> str:
        """One pass is enough, unless marks are left that NFD may have had to sort."""
        normal = super().apply(text)
        has_marks = not normal.isascii() and any(map(combining, set(normal)))
        return self._steps.apply(text) if has_marks and self._strips_accents else normal

    def align(self, text: str) -> list[Span]:
        return self._steps.align(text)

    def leading(self, text: str, count: int) -> int:
        return self._steps.leading(text, count)

    @property
    def description(self) -> str:
        return self._steps.description

    @property
    def _strips_accents(self) -> bool:
        return self.lowercase if self.strip_accents is None else self.strip_accents

    @cached_property
    def _steps(self) -> NormalizerSequence:
        steps: list[tuple[bool, Normalizer]] = [
            (self.clean_text, _Clean()),
            (self.handle_chinese_chars, _PadIdeographs()),
            (self._strips_accents, OldUnicodeForm("NFD")),
            (self._strips_accents, _DropAccents()),
            (self.lowercase, Lowercase()),
        ]
        return NormalizerSequence(tuple(step for is_on, step in steps if is_on))


class _Clean(CharacterMap):
    description = "Drop control characters, and turn whitespace into spaces"

    def replace(self, character: str) -> str:
        if unicode.contains(unicode.parse_ranges(tokenizers_tables.CONTROLS), character):
            return ""
        return " " if character in unicode.WHITESPACE_CHARACTERS else character


class _PadIdeographs(CharacterMap):
    description = "Put spaces around Chinese characters"

    def replace(self, character: str) -> str:
        return f" {character} " if unicode.contains(_IDEOGRAPHS, character) else character


class _DropAccents(CharacterMap):
    description = "Drop accents"

    def replace(self, character: str) -> str:
        is_accent = unicode.contains(unicode.parse_ranges(tokenizers_tables.ACCENTS), character)
        return "" if is_accent else character
