"""Models whose vocabulary is a list of tokens with a score each, as SentencePiece's is."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isnan

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.models.model import Model, TokenKind, check_token_bytes, check_token_count

BYTE_TEXTS = tuple(f"<0x{value:02X}>" for value in range(256))
SPACE_MARK = "▁"


@dataclass(eq=False, repr=False)
class ScoredModel(Model):
    texts: tuple[str, ...]  # in the order of their ids
    scores: tuple[float, ...]

    def __post_init__(self) -> None:
        texts = self.texts
        check_token_count(len(texts))
        if not texts or len(texts) != len(self.scores):
            raise BpeError(
                f"The vocabulary has {len(texts):,} tokens and {len(self.scores):,} scores. "
                "It needs at least one token, and a score for each."
            )
        if max(map(len, texts)) > limits.SCORED_TOKEN_LENGTH:
            longest = max(texts, key=len)
            raise BpeError(
                f"The token {quoted(longest)} has {len(longest):,} characters; the limit is "
                f"{limits.SCORED_TOKEN_LENGTH:,}. Check that the file is whole."
            )
        if max(map(abs, self.scores)) > limits.SCORE or isnan(sum(self.scores)):
            id = next(id for id, score in enumerate(self.scores) if not abs(score) <= limits.SCORE)
            raise BpeError(
                f"The token {quoted(texts[id])} has the score {quoted(self.scores[id])}. Give it "
                f"a number from {-limits.SCORE:g} to {limits.SCORE:g}."
            )
        try:
            check_token_bytes(len("".join(texts).encode()))
        except UnicodeEncodeError as error:
            text = next(text for text in texts if error.object[error.start] in text)
            raise BpeError(
                f"The token {quoted(text)} holds half a character. Correct or remove it."
            ) from None

    @cached_property
    def tokens(self) -> Mapping[int, bytes]:  # type: ignore[override]
        return dict(enumerate(map(str.encode, self.texts)))

    def score(self, id: int) -> float:
        return self.scores[id]


@dataclass(eq=False, repr=False)
class SentencePieceModel(ScoredModel):
    """Only normal and user-defined tokens are ever found in text."""

    kinds: Mapping[int, TokenKind]  # of the tokens that are not normal

    def __post_init__(self) -> None:
        super().__post_init__()
        advice = "Check that the file is whole."
        if stray := [id for id in self.kinds if id not in range(len(self.texts))]:
            raise BpeError(f"The id {quoted(stray[0])} has a kind but no token. {advice}")
        distinct = set(self.texts)
        if "" in distinct:
            raise BpeError(f"The token with the id {self.texts.index('')} is empty. {advice}")
        if len(distinct) < len(self.texts):
            ((text, _),) = Counter(self.texts).most_common(1)
            raise BpeError(f"The token {quoted(text)} is listed twice. {advice}")
        byte_texts = set(self.texts_of("byte"))
        if byte_texts and byte_texts != set(BYTE_TEXTS):
            raise BpeError(f"The byte tokens are not exactly <0x00> to <0xFF>. {advice}")
        if (count := len(self.texts_of("unknown"))) > 1 or not (count or byte_texts):
            raise BpeError(f"There are {count} unknown tokens, where one is needed. {advice}")
        if len(self.texts_of("user-defined")) > limits.ADDED_TOKENS:
            raise BpeError(
                f"There are over {limits.ADDED_TOKENS:,} user-defined tokens. Use fewer."
            )

    def kind(self, id: int) -> TokenKind:
        return self.kinds.get(id, "normal")

    def texts_of(self, kind: TokenKind) -> tuple[str, ...]:
        """The tokens of a kind other than "normal"."""
        return tuple(self.texts[id] for id in sorted(self.kinds) if self.kinds[id] == kind)

    @cached_property
    def unknown_id(self) -> int | None:
        return next((id for id, kind in self.kinds.items() if kind == "unknown"), None)

    @cached_property
    def byte_ids(self) -> tuple[int, ...]:
        """The id of each byte's token; empty without byte fallback."""
        ids = {self.texts[id]: id for id, kind in self.kinds.items() if kind == "byte"}
        return tuple(ids[text] for text in BYTE_TEXTS) if ids else ()

    @cached_property
    def findable(self) -> dict[str, int]:
        """The id of each token that can be found in text."""
        ids = dict(zip(self.texts, range(len(self.texts)), strict=True))
        for id, kind in self.kinds.items():
            if kind not in ("normal", "user-defined"):
                del ids[self.texts[id]]
        return ids

    @cached_property
    def keeps_words_apart(self) -> bool:
        """Whether a token starts wherever "▁" follows another character, whatever the text."""
        spans_words = (SPACE_MARK in text.lstrip(SPACE_MARK) for text in self.findable)
        return SPACE_MARK in self.findable and not any(spans_words)

    def notes(self) -> Iterator[str]:
        if not self.byte_ids:
            yield LOSES_CHARACTERS


LOSES_CHARACTERS = (
    "Characters that this vocabulary lacks become the unknown token, and decoding cannot restore "
    "them."
)
