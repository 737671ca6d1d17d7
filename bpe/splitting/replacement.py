"""Find and replace, as a normalizer and a decoder both do it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting.engines import custom_engine
from bpe.utf8 import Span

SPACE_RUNS = (" {2,}", " +", r"\s+")

_engine = lru_cache(maxsize=64)(custom_engine)


def check_inserted(text: str) -> None:
    if len(text) > limits.REPLACEMENT_LENGTH:
        raise BpeError(
            f"A step puts {quoted(text)} into the text, which is longer than the limit of "
            f"{limits.REPLACEMENT_LENGTH} characters. Shorten it."
        )


@dataclass(frozen=True)
class Replacement:
    """Puts `content`, which is plain text, in the place of each match of `pattern`."""

    pattern: str
    content: str
    is_regex: bool = False

    def __post_init__(self) -> None:
        if not self.pattern:
            raise BpeError("A replacement has an empty pattern. Give the text to look for.")
        check_inserted(self.content)
        if self.is_regex:
            _engine(self.pattern)  # which refuses a faulty one

    def apply(self, text: str) -> str:
        if not self.is_regex:
            return text.replace(self.pattern, self.content)
        kept, position = [], 0
        for start, end in self.matches(text):
            kept.append(text[position:start])
            position = end
        return self.content.join([*kept, text[position:]])

    def matches(self, text: str) -> Iterator[Span]:
        end = 0
        if not self.is_regex:
            while (start := text.find(self.pattern, end)) >= 0:
                yield start, (end := start + len(self.pattern))
        elif text:
            for place, span in enumerate(_engine(self.pattern).spans(text)):
                # Unlike Python, Hugging Face skips an empty match right after another match.
                if not place or span[1] > end:
                    yield max(span[0], end), (end := span[1])

    @property
    def finds_one_character(self) -> bool:
        return len(self.pattern) == 1 and not self.is_regex

    @property
    def is_custom(self) -> bool:
        return self.is_regex and self.pattern not in SPACE_RUNS

    @property
    def description(self) -> str:
        found = "matches of " * self.is_regex + quoted(self.pattern)
        return f"Replace {found} with {quoted(self.content)}"
