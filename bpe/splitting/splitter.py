"""The rule that cuts text into chunks. No merge crosses a chunk's edge."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain, islice, starmap
from operator import itemgetter

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting import boundaries, named
from bpe.splitting.engines import NamedEngine, named_engine
from bpe.splitting.patterns import foreign
from bpe.splitting.patterns.dialects import Untranslatable
from bpe.splitting.pre_tokenizers import Chunk, Pattern, PreTokenizer
from bpe.splitting.word_splits import WORD_SPLITS
from bpe.utf8 import Span

SPLIT_NAMES = (*named.NAMES, *WORD_SPLITS)
_MOST_AT_ONCE = 1 << 16  # characters, so that a caller can pause


@dataclass(frozen=True)
class Splitter:
    """Pre-tokenizers that run in order, each on the chunks that the one before it made."""

    pre_tokenizers: tuple[PreTokenizer, ...]

    @staticmethod
    def choose(split: str | None = None, pattern: str | None = None) -> "Splitter":
        """The splitter for a split's name or for a custom pattern; with neither, the default."""
        if pattern is not None:
            if split is not None:
                raise BpeError("Give either split or pattern, not both.")
            source = foreign.from_findall(pattern) if isinstance(pattern, str) else pattern
            return Splitter((Pattern(source),) if source else ())
        name = named.DEFAULT if split is None else split
        if name not in SPLIT_NAMES:
            raise BpeError(
                f"Unknown split {quoted(name)}. Use one of {', '.join(SPLIT_NAMES)}, "
                "or give a regular expression as the pattern."
            )
        if name in WORD_SPLITS:
            return Splitter((WORD_SPLITS[name],))
        return Splitter(() if name == named.NONE else (Pattern(named.PATTERNS[name]),))

    @cached_property
    def pattern(self) -> str | None:
        """The one regular expression that is the whole rule ("" for no split), if there is one."""
        match self.pre_tokenizers:
            case ():
                return ""
            case (Pattern(source, "isolated"),):
                return source
        return None

    @property
    def gapless_pattern(self) -> str | None:
        """`pattern` for a tool that keeps only the matches. None also for no split."""
        try:
            return foreign.for_tiktoken(self.pattern) if self.pattern else None
        except Untranslatable:
            return self.pattern

    @cached_property
    def name(self) -> str | None:
        if len(self.pre_tokenizers) == 1 and (name := self.pre_tokenizers[0].split_name):
            return name
        return named.NAME_OF_PATTERN.get(self.pattern or "") if self.pre_tokenizers else named.NONE

    @property
    def has_words(self) -> bool:
        """Whether the shortcut of `bpe.splitting.words` holds."""
        return self.name in named.PATTERNS

    def located(self, text: str, start: int = 0) -> Iterator[Chunk]:
        """The chunks of `text`, which lies at `start` in the input, with where each starts."""
        chunks: Iterable[Chunk] = [(start, text)] if text else []
        for pre_tokenizer in self.pre_tokenizers:
            chunks = _through(pre_tokenizer, chunks)
        return iter(chunks)

    def aligned(self, text: str, start: int = 0) -> Iterator[tuple[list[Span], str]]:
        """As `located`, with the span that each character came from. Needed if it `rewrites`."""
        chunks = [([(at, at + 1) for at in range(start, start + len(text))], text)] if text else []
        for pre_tokenizer in self.pre_tokenizers:
            chunks = list(chain.from_iterable(starmap(pre_tokenizer.align, chunks)))
        return iter(chunks)

    @property
    def rewrites(self) -> bool:
        return any(pre_tokenizer.rewrites for pre_tokenizer in self.pre_tokenizers)

    @property
    def reads_start(self) -> bool:
        return any(pre_tokenizer.reads_start for pre_tokenizer in self.pre_tokenizers)

    def split(self, text: str) -> list[str]:
        if self._named_engine:
            return self._named_engine.chunks(text)
        return self._split(text, 0)

    def split_each(self, texts: list[str]) -> Iterator[list[str]]:
        """The chunks of each of many short texts."""
        if self._named_engine:
            return self._named_engine.chunks_of_each(texts)
        return map(self.split, texts)

    def batches(self, text: str, start: int = 0) -> Iterator[list[str]]:
        """The chunks of a long text, some thousands at a time."""
        if self.has_words:
            return map(self.split, boundaries.blocks(text))
        if self.reads_start or self.is_safe_boundary("a b", 1):
            return (self._split(block, start + at) for at, block in self._blocks(text))
        return reduce(_in_batches, self.pre_tokenizers, iter([[text]] if text else []))

    def is_safe_boundary(self, text: str, at: int) -> bool:
        """Whether `text[:at]` and `text[at:]` split alone as they do within any longer text."""
        for place, pre_tokenizer in enumerate(self.pre_tokenizers):
            if pre_tokenizer.always_cuts(text, at):
                return not any(later.reads_start for later in self.pre_tokenizers[place + 1 :])
            if not pre_tokenizer.ignores_cut(text, at):
                break
        return False

    def _split(self, text: str, start: int) -> list[str]:
        chunks, rest = [text] if text else [], self.pre_tokenizers
        if text and start <= 0 and self.reads_start:
            if any(later.reads_start for later in rest[1:]):
                return list(map(itemgetter(1), self.aligned(text, start)))
            chunks, rest = list(map(itemgetter(1), rest[0].apply(start, text))), rest[1:]
        for pre_tokenizer in rest:
            chunks = pre_tokenizer.split_all(chunks)
        return chunks

    def _blocks(self, text: str) -> Iterator[Chunk]:
        start, at = 0, boundaries.BLOCK_LENGTH
        while (at := text.find(" ", at + 1)) > 0:
            if self.is_safe_boundary(text, at):
                yield start, text[start:at]
                start, at = at, at + boundaries.BLOCK_LENGTH
        yield start, text[start:]

    @cached_property
    def _named_engine(self) -> NamedEngine | None:
        return named_engine(self.name, matches_gaps=True) if self.name in named.PATTERNS else None

    def __reduce__(self) -> tuple[type["Splitter"], tuple[tuple[PreTokenizer, ...]]]:
        return Splitter, (self.pre_tokenizers,)


def _through(pre_tokenizer: PreTokenizer, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
    for start, text in chunks:
        yield from pre_tokenizer.apply(start, text)


def _in_batches(batches: Iterator[list[str]], pre_tokenizer: PreTokenizer) -> Iterator[list[str]]:
    for batch in batches:
        if sum(map(len, batch)) <= _MOST_AT_ONCE:
            yield pre_tokenizer.split_all(batch)
            continue
        chunks = (chunk for text in batch for _, chunk in pre_tokenizer.apply(1, text))
        while some := list(islice(chunks, 4096)):
            yield some


def splitter_of(steps: Iterable[PreTokenizer]) -> Splitter:
    """Of the steps that a file lists. If they are lazy, none past the limit is compiled."""
    taken = tuple(islice(steps, limits.SPLIT_STEPS + 1))
    if len(taken) > limits.SPLIT_STEPS:
        raise BpeError(
            f"The split has more steps than the limit of {limits.SPLIT_STEPS}. Use fewer."
        )
    if sum(step.rewrites for step in taken) > limits.REWRITING_STEPS:  # each may double a text
        raise BpeError(
            f"The split has more steps that rewrite text, as ByteLevel and Metaspace do, than the "
            f"limit of {limits.REWRITING_STEPS}. Use fewer."
        )
    splitter = Splitter(taken)
    return Splitter.choose(splitter.name) if splitter.name else splitter
