"""The pre-tokenizers. Most splits are one `Pattern`; imported ones may chain more."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, Protocol, get_args

from bpe.errors import BpeError, quoted
from bpe.splitting import boundaries, named
from bpe.splitting.engines import Engine, custom_engine, named_engine
from bpe.utf8 import Span

Chunk = tuple[int, str]
"""The code point at which a chunk starts, and its text. Text put before it moves its start back."""

Behavior = Literal["isolated", "removed", "contiguous", "merged-with-previous", "merged-with-next"]


class PreTokenizer(Protocol):
    """Subclass this to get the default methods, which are right for any pre-tokenizer."""

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        """The chunks of `text`, which is not empty. `start` is 0 only where the input starts."""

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


@dataclass(frozen=True)
class Pattern(PreTokenizer):
    """Cuts at a regular expression's matches. What lies between matches is kept as chunks too.

    `behavior` and `invert` are those of Hugging Face's Split; only "removed" loses text.
    """

    source: str
    behavior: Behavior = "isolated"
    invert: bool = False
    _engine: Engine = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.behavior not in get_args(Behavior):
            raise BpeError(
                f"Unknown split behavior {quoted(self.behavior)}. "
                f"Use one of: {', '.join(get_args(Behavior))}."
            )
        if not isinstance(self.source, str):
            raise BpeError(f"A pattern is a string, not {type(self.source).__name__}.")
        if name := named.NAME_OF_PATTERN.get(self.source):
            engine: Engine = named_engine(name, matches_gaps=self.behavior == "isolated")
        else:
            engine = custom_engine(self.source)
        object.__setattr__(self, "_engine", engine)

    def __reduce__(self) -> tuple[type["Pattern"], tuple[str, Behavior, bool]]:
        return Pattern, (self.source, self.behavior, self.invert)

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        return ((start + first, text[first:last]) for first, last in self._spans(text))

    def always_cuts(self, text: str, at: int) -> bool:
        name = named.NAME_OF_PATTERN.get(self.source)
        return bool(name and self.behavior == "isolated" and boundaries.is_safe(text, at, name))

    def notes(self) -> Iterator[str]:
        if self.behavior == "removed":
            yield "This tokenizer's split may remove text, and decoding cannot restore it."

    def _matches_and_gaps(self, text: str) -> Iterator[tuple[int, int, bool]]:
        """Matches and the gaps between them, each with whether it counts as a match."""
        position = 0
        for start, end in self._engine.spans(text):
            start = max(start, position)  # \K can make a match start early
            if start > position:
                yield position, start, self.invert
            if end > start:
                yield start, end, not self.invert
            position = max(start, end)
        if position < len(text):
            yield position, len(text), self.invert

    def _spans(self, text: str) -> Iterator[Span]:
        spans = self._matches_and_gaps(text)
        if self.behavior in ("isolated", "removed"):
            keep_matches = self.behavior == "isolated"
            yield from (span[:2] for span in spans if keep_matches or not span[2])
        elif self.behavior == "contiguous":
            for _, group in groupby(spans, key=lambda span: span[2]):
                run = list(group)
                yield run[0][0], run[-1][1]
        else:
            joins = (False, True) if self.behavior == "merged-with-previous" else (True, False)
            opened, was_match = 0, False
            for start, _, is_match in spans:
                if start and (was_match, is_match) != joins:
                    yield opened, start
                    opened = start
                was_match = is_match
            if text:
                yield opened, len(text)


@dataclass(frozen=True)
class PrefixSpace(PreTokenizer):
    """Puts a space before each chunk that lacks one, as Hugging Face's add_prefix_space does."""

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        yield (start, text) if text.startswith(" ") else (start - 1, " " + text)

    def ignores_cut(self, text: str, at: int) -> bool:
        return text[at] == " "

    def notes(self) -> Iterator[str]:
        yield "This tokenizer puts a space before the text, and decoding keeps it."
