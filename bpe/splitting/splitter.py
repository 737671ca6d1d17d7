"""The rule that cuts text into chunks. No merge crosses a chunk's edge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import itemgetter

from bpe.errors import BpeError, quoted
from bpe.splitting import named, words
from bpe.splitting.engines import NamedEngine, named_engine
from bpe.splitting.stages import Pattern, Piece, Stage


@dataclass(frozen=True)
class Splitter:
    """Stages that run in order, each on the pieces that the one before it made."""

    stages: tuple[Stage, ...]

    @staticmethod
    def choose(split: str | None = None, pattern: str | None = None) -> "Splitter":
        """The splitter for a split's name or for a custom pattern; with neither, the default."""
        if pattern is not None:
            if split is not None:
                raise BpeError("Give either split or pattern, not both.")
            return Splitter((Pattern(pattern),) if pattern else ())
        name = named.DEFAULT if split is None else split
        if name not in named.NAMES:
            raise BpeError(
                f"Unknown split {quoted(name)}. Use one of {', '.join(named.NAMES)}, "
                "or give a regular expression as the pattern."
            )
        return Splitter(() if name == named.NONE else (Pattern(named.PATTERNS[name]),))

    @cached_property
    def pattern(self) -> str | None:
        """The one regular expression that is the whole rule ("" for no split), if there is one."""
        match self.stages:
            case ():
                return ""
            case (Pattern(source, "isolated"),):
                return source
        return None

    @cached_property
    def name(self) -> str | None:
        return named.NAME_OF_PATTERN.get(self.pattern or "") if self.stages else named.NONE

    @property
    def has_words(self) -> bool:
        """Whether the sure cuts of `bpe.splitting.words` hold."""
        return self.name in named.PATTERNS

    @property
    def has_custom_pattern(self) -> bool:
        return any(
            isinstance(stage, Pattern) and stage.source not in named.NAME_OF_PATTERN
            for stage in self.stages
        )

    def pieces(self, text: str) -> Iterator[Piece]:
        """The chunks of `text`, each after its offset in code points."""
        pieces: Iterable[Piece] = [(0, text)] if text else []
        for stage in self.stages:
            pieces = _through(stage, pieces)
        return iter(pieces)

    def split(self, text: str) -> list[str]:
        if self._named_engine:
            return self._named_engine.chunks(text)
        return list(map(itemgetter(1), self.pieces(text)))

    def split_each(self, texts: list[str]) -> Iterator[list[str]]:
        """The chunks of each of many short texts."""
        if self._named_engine:
            return self._named_engine.chunks_of_each(texts)
        return map(self.split, texts)

    def batches(self, text: str) -> Iterator[list[str]]:
        """The chunks of a long text, some thousands at a time."""
        if self.has_words:
            return map(self.split, words.blocks(text))
        chunks = map(itemgetter(1), self.pieces(text))
        return iter(lambda: list(islice(chunks, 4096)), [])

    @cached_property
    def _named_engine(self) -> NamedEngine | None:
        return named_engine(self.name, matches_gaps=True) if self.name in named.PATTERNS else None

    def __reduce__(self) -> tuple[type["Splitter"], tuple[tuple[Stage, ...]]]:
        return Splitter, (self.stages,)


def _through(stage: Stage, pieces: Iterable[Piece]) -> Iterator[Piece]:
    for start, text in pieces:
        yield from stage.apply(start, text)
