"""SentencePiece's way with spaces, as Hugging Face does it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from bpe.errors import BpeError, quoted
from bpe.splitting.pre_tokenizers import Chunk, PreTokenizer, check_character

Prepending = Literal["always", "first", "never"]


@dataclass(frozen=True)
class Metaspace(PreTokenizer):
    """Writes each space as `mark`, and with `cuts` starts a chunk at each mark.

    `prepend` says which text gets a mark before it, if it has none: "first" is only the text at the
    very start of the input.
    """

    mark: str = "▁"
    prepend: Prepending = "always"
    cuts: bool = True
    rewrites: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_character(self.mark, "The mark for a space")
        if self.prepend not in get_args(Prepending):
            raise BpeError(
                f"Unknown prepend scheme {quoted(self.prepend)}. "
                f"Use one of: {', '.join(get_args(Prepending))}."
            )

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        chunks = self._chunks(text, self.prepend == "always" or (self.reads_start and start <= 0))
        start -= sum(map(len, chunks)) - len(text)
        for chunk in chunks:
            yield start, chunk
            start += len(chunk)

    def split_all(self, texts: list[str]) -> list[str]:
        prepends = self.prepend == "always"
        if prepends and self.cuts:  # one pass over all, since each starts a chunk anyway
            starts = (" ", self.mark)
            texts = ["".join([text if text[0] in starts else " " + text for text in texts])]
        return [chunk for text in texts if text for chunk in self._chunks(text, prepends)]

    def always_cuts(self, text: str, at: int) -> bool:
        return self.cuts and text[at] in (" ", self.mark)

    @property
    def reads_start(self) -> bool:
        return self.prepend == "first"

    @property
    def description(self) -> str:
        return f"Write spaces as {self.mark}" + ", and cut before each" * self.cuts

    def notes(self) -> Iterator[str]:
        yield f"This tokenizer writes a space as {self.mark}, so it cannot tell the two apart."

    def _chunks(self, text: str, prepends: bool) -> list[str]:
        mark = self.mark
        text = text.replace(" ", mark)
        if prepends and text[0] != mark:
            text = mark + text
        if not self.cuts:
            return [text]
        first, *rest = text.split(mark)
        return [first] * bool(first) + [mark + word for word in rest]
