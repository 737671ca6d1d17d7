"""Normalizers change text before it is split."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bpe import limits
from bpe.errors import BpeError
from bpe.splitting.stage import PipelineStage
from bpe.utf8 import Span


class Normalizer(PipelineStage, ABC):
    @abstractmethod
    def apply(self, text: str) -> str: ...

    @abstractmethod
    def align(self, text: str) -> list[Span]:
        """For each code point of `apply(text)`, the code points of `text` that it came from."""

    def leading(self, text: str, count: int) -> int:
        """How many characters of the result Hugging Face traces to `text[:count]`.

        Its Metaspace can mark only the text that it traces to the input's first character.
        """
        return len(self.apply(text[:count]))

    @property
    def is_local(self) -> bool:
        """Whether each character, with its combining marks, changes by itself.

        Lower-casing is local. Stripping the ends is not, so a stream waits for an added token.
        """
        return False

    @property
    def restarts_after_space(self) -> bool:
        """Whether "a b" gives what "a" and "b" give, one after the other, if neither is a space.

        SentencePiece puts a space before each text, so "▁a" and "▁b" make up "▁a▁b".
        """
        return False

    def notes(self) -> Iterable[str]:
        """A sentence for each way in which decoding will not give the text back."""
        return ["This tokenizer normalizes text, so decoding gives the normalized text."]


@dataclass(frozen=True)
class NormalizerSequence(Normalizer):
    """Normalizers that run in order, each on what the one before it gave."""

    stored_name = "sequence"
    normalizers: tuple[Normalizer, ...]

    def apply(self, text: str) -> str:
        longest = limits.TEXT_GROWTH * (len(text) + 1)
        for normalizer in self.normalizers:
            if len(text := normalizer.apply(text)) > longest:
                raise BpeError(
                    f"This tokenizer's normalizer makes the text over {limits.TEXT_GROWTH} times "
                    "as long, which is the limit. Look for replacements that feed each other."
                )
        return text

    def align(self, text: str) -> list[Span]:
        origins = [(at, at + 1) for at in range(len(text))]
        for normalizer in self.normalizers:
            origins = [_origin(origins, start, end) for start, end in normalizer.align(text)]
            text = normalizer.apply(text)
        return origins

    def leading(self, text: str, count: int) -> int:
        for normalizer in self.normalizers:
            count, text = normalizer.leading(text, count), normalizer.apply(text)
        return count

    @property
    def is_local(self) -> bool:
        return all(normalizer.is_local for normalizer in self.normalizers)

    @property
    def description(self) -> str:
        return ". ".join(normalizer.description for normalizer in self.normalizers)

    def notes(self) -> Iterator[str]:
        return (note for normalizer in self.normalizers for note in normalizer.notes())


def steps_of(normalizer: Normalizer | None) -> list[Normalizer]:
    """The single normalizers that `normalizer` runs."""
    if isinstance(normalizer, NormalizerSequence):
        return [step for inner in normalizer.normalizers for step in steps_of(inner)]
    return [normalizer] if normalizer else []


def _origin(origins: list[Span], start: int, end: int) -> Span:
    if start < end:
        return origins[start][0], origins[end - 1][1]
    place = origins[start - 1][1] if start else origins[0][0]  # added text covers nothing
    return place, place
