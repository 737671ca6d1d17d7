"""The pre-tokenizers. Most splits are one `Pattern`; imported ones may chain more."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, filterfalse, pairwise, repeat
from operator import itemgetter
from typing import ClassVar, Literal

from bpe.errors import BpeError, quoted
from bpe.splitting import boundaries, named
from bpe.splitting.engines import Engine, NamedEngine, custom_engine, named_engine
from bpe.splitting.stage import PipelineStage
from bpe.utf8 import Span

Chunk = tuple[int, str]
"""The code point at which a chunk starts, and its text. Text put before it moves its start back."""

Behavior = Literal["isolated", "removed", "contiguous", "merged-with-previous", "merged-with-next"]
# The neighbours that stay together. True is a match, and False the text between two.
_JOINED = {
    "contiguous": {(True, True), (False, False)},
    "merged-with-previous": {(False, True)},
    "merged-with-next": {(True, False)},
}

# Hugging Face's Digits goes by Unicode 17, which has thirteen numbers more than our tables.
DIGIT = r"[\p{N}\U00011de0-\U00011de9\U00016ff4-\U00016ff6]"


class PreTokenizer(PipelineStage, ABC):
    rewrites: ClassVar[bool] = False  # so its chunks' offsets must come from `align`

    @abstractmethod
    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        """The chunks of `text`, which is not empty. The input starts where `start` is 0."""

    def split_all(self, texts: list[str]) -> list[str]:
        """The chunks of all `texts`, without offsets. None of them starts the input."""
        return [chunk for text in texts for _, chunk in self.apply(1, text)]

    def align(self, origins: list[Span], text: str) -> Iterator[tuple[list[Span], str]]:
        """The chunks, with where each character came from. `origins` says that of `text`."""
        first = origins[0][0]
        for start, chunk in self.apply(first, text):
            at = start - first
            yield [(first, first)] * -at + origins[max(at, 0) : at + len(chunk)], chunk

    @property
    def split_name(self) -> str | None:
        """The name of the word split that is this pre-tokenizer alone, if there is one."""
        return None

    @property
    def reads_start(self) -> bool:
        """Whether it treats the start of the input unlike other text."""
        return False

    def always_cuts(self, text: str, at: int) -> bool:
        """Whether a chunk ends at `at`, and each side splits alone as it does in place.

        That must hold whatever comes before and after `text`. Streams are cut only at such places.
        """
        return False

    def ignores_cut(self, text: str, at: int) -> bool:
        """Whether a cut at `at` would change no chunk, except to cut the one that spans it."""
        return False

    def notes(self) -> Iterable[str]:
        """A sentence for each way in which decoding will not give the text back."""
        return ()


class Cutting(PreTokenizer):
    """Cuts at matches. What lies between matches is kept as chunks too.

    `behavior` and `invert` are those of Hugging Face's Split; only "removed" loses text.
    """

    behavior: Behavior
    invert: bool = False

    @abstractmethod
    def matches(self, text: str) -> Iterator[Span]: ...

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        return ((start + first, text[first:last]) for first, last, _ in self._spans(text))

    def split_all(self, texts: list[str]) -> list[str]:
        return [text[first:last] for text in texts for first, last, _ in self._spans(text)]

    def notes(self) -> Iterator[str]:
        if self.behavior == "removed":
            yield "This tokenizer's split may remove text, and decoding cannot restore it."

    def _matches_and_gaps(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """Matches and the gaps between them, each with whether it counts as a match."""
        position = 0
        for start, end in self.matches(text):
            if start > position:
                yield position, start, self.invert
                position = start
            if end > position:  # not from `start`, since \K can make a match start early
                yield position, end, not self.invert
                position = end
        if position < len(text):
            yield position, len(text), self.invert

    def _spans(self, text: str) -> Iterator[tuple[int, int, bool]]:
        spans = self._matches_and_gaps(text)
        if self.behavior == "isolated":
            return spans
        if self.behavior == "removed":
            return filterfalse(itemgetter(2), spans)
        joined = _JOINED[self.behavior]
        pairs = pairwise(spans)
        cuts = [0, *(right[0] for left, right in pairs if (left[2], right[2]) not in joined)]
        return zip(cuts, [*cuts[1:], len(text)], repeat(True))


@dataclass(frozen=True)
class Pattern(Cutting):
    """Cuts at a regular expression's matches."""

    stored_name = "pattern"
    source: str
    behavior: Behavior = "isolated"
    invert: bool = False
    _engine: Engine = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.source, str):
            raise BpeError(f"A pattern is a string, not {type(self.source).__name__}.")
        if name := named.NAME_OF_PATTERN.get(self.source):
            engine: Engine = named_engine(name, matches_gaps=self.behavior == "isolated")
        else:
            engine = custom_engine(self.source)
        object.__setattr__(self, "_engine", engine)

    @property
    def is_custom(self) -> bool:
        return self.source not in named.NAME_OF_PATTERN

    def __reduce__(self) -> tuple[type["Pattern"], tuple[str, Behavior, bool]]:
        return Pattern, (self.source, self.behavior, self.invert)

    def matches(self, text: str) -> Iterator[Span]:
        return self._engine.spans(text)

    def split_all(self, texts: list[str]) -> list[str]:
        if isinstance(self._engine, NamedEngine) and self.behavior == "isolated":
            return list(chain.from_iterable(self._engine.chunks_of_each(texts)))
        return super().split_all(texts)

    def always_cuts(self, text: str, at: int) -> bool:
        name = named.NAME_OF_PATTERN.get(self.source)
        return bool(name and self.behavior == "isolated" and boundaries.is_safe(text, at, name))

    def ignores_cut(self, text: str, at: int) -> bool:
        return self.source in (DIGIT, f"{DIGIT}+") and self.behavior == "isolated"

    @property
    def description(self) -> str:
        if self.source in (DIGIT, f"{DIGIT}+"):
            return "Cut around each digit" if self.source == DIGIT else "Cut around each number"
        name = named.NAME_OF_PATTERN.get(self.source)
        return f"Cut by the {name} split" if name else f"Cut by the pattern {quoted(self.source)}"


class PrefixSpace(PreTokenizer):
    """Puts a space before each chunk that lacks one, as Hugging Face's add_prefix_space does."""

    stored_name = "prefix-space"
    description = "Put a space before the text"

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        yield (start, text) if text.startswith(" ") else (start - 1, " " + text)

    def ignores_cut(self, text: str, at: int) -> bool:
        return text[at] == " "

    def notes(self) -> Iterator[str]:
        yield "This tokenizer puts a space before the text, and decoding keeps it."


@dataclass(frozen=True)
class FixedLength(PreTokenizer):
    stored_name = "fixed-length"
    length: int = 5

    def __post_init__(self) -> None:
        if self.length < 1:
            raise BpeError(f"A chunk cannot have {self.length} characters. Use 1 or more.")

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        length = self.length
        return ((start + at, text[at : at + length]) for at in range(0, len(text), length))

    @property
    def description(self) -> str:
        return f"Cut after every {self.length} characters"


def check_character(text: str, what: str) -> None:
    if len(text) != 1:
        raise BpeError(f"{what} should be one character, but is {quoted(text)}. Correct it.")
