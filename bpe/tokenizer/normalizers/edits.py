"""Normalizers that add, replace or take away stretches of text."""

from collections.abc import Iterator
from dataclasses import dataclass

from bpe.splitting.replacement import SPACE_RUNS, Replacement, check_inserted
from bpe.splitting.unicode import WHITESPACE_CHARACTERS
from bpe.tokenizer.normalizers import Normalizer
from bpe.utf8 import Span


@dataclass(frozen=True)
class Prepend(Normalizer):
    """Puts `prefix` before each segment that is not empty."""

    stored_name = "prepend"
    prefix: str

    def __post_init__(self) -> None:
        check_inserted(self.prefix)

    def apply(self, text: str) -> str:
        return text and self.prefix + text

    def align(self, text: str) -> list[Span]:
        added = [(0, 0)] * len(self.prefix) if text else []
        return added + [(at, at + 1) for at in range(len(text))]

    @property
    def description(self) -> str:
        return f"Put {self.prefix!r} before the text"

    def notes(self) -> Iterator[str]:
        yield f"This tokenizer puts {self.prefix!r} before the text."


class Replace(Replacement, Normalizer):
    stored_name = "replace"

    def align(self, text: str) -> list[Span]:
        origins: list[Span] = []
        position = 0
        for start, end in self.matches(text):
            origins += ((at, at + 1) for at in range(position, start))
            origins += [(start, end)] * len(self.content)
            position = end
        return origins + [(at, at + 1) for at in range(position, len(text))]

    def leading(self, text: str, count: int) -> int:
        """Hugging Face traces a replacement to the last character of its match."""
        total = count
        for start, end in self.matches(text):
            if start > count or not count:
                break
            total += len(self.content) * (end <= count) - (min(end, count) - start)
        return total

    @property
    def is_local(self) -> bool:
        """A run of spaces becomes one space, whether or not the text is cut at the run's ends."""
        joins_spaces = self.is_regex and self.pattern in SPACE_RUNS and self.content == " "
        return self.finds_one_character or joins_spaces


@dataclass(frozen=True)
class Strip(Normalizer):
    """Takes the whitespace off the ends of each segment."""

    stored_name = "strip"
    description = "Strip whitespace from the ends"
    left: bool = True
    right: bool = True

    def apply(self, text: str) -> str:
        kept = self._kept(text)
        return text[kept.start : kept.stop]

    def align(self, text: str) -> list[Span]:
        return [(at, at + 1) for at in self._kept(text)]

    def leading(self, text: str, count: int) -> int:
        kept = self._kept(text)
        return len(range(kept.start, min(kept.stop, count)))

    def _kept(self, text: str) -> range:
        start = len(text) - len(text.lstrip(WHITESPACE_CHARACTERS)) if self.left else 0
        return range(start, len(text.rstrip(WHITESPACE_CHARACTERS) if self.right else text))
