"""The steps of a split. Most splits are one `Pattern`; imported ones may chain more."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, get_args

from bpe.errors import BpeError, quoted
from bpe.splitting import named
from bpe.splitting.engines import Engine, Span, custom_engine, named_engine

Piece = tuple[int, str]
"""A stretch of text, after the code point at which it starts."""

Behavior = Literal["isolated", "removed", "contiguous", "merged-with-previous", "merged-with-next"]


@dataclass(frozen=True)
class Pattern:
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

    def apply(self, start: int, text: str) -> Iterator[Piece]:
        return ((start + first, text[first:last]) for first, last in self._spans(text))

    def _segments(self, text: str) -> Iterator[tuple[int, int, bool]]:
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
        segments = self._segments(text)
        if self.behavior in ("isolated", "removed"):
            keep_matches = self.behavior == "isolated"
            yield from (span[:2] for span in segments if keep_matches or not span[2])
        elif self.behavior == "contiguous":
            for _, group in groupby(segments, key=lambda segment: segment[2]):
                run = list(group)
                yield run[0][0], run[-1][1]
        else:
            joins = (False, True) if self.behavior == "merged-with-previous" else (True, False)
            opened, was_match = 0, False
            for start, _, is_match in segments:
                if start and (was_match, is_match) != joins:
                    yield opened, start
                    opened = start
                was_match = is_match
            if text:
                yield opened, len(text)


@dataclass(frozen=True)
class PrefixSpace:
    """Puts a space before each piece that lacks one, as Hugging Face's add_prefix_space does."""

    def apply(self, start: int, text: str) -> Iterator[Piece]:
        yield (start, text) if text.startswith(" ") else (start - 1, " " + text)


Stage = Pattern | PrefixSpace
