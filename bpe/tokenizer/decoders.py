"""Decoders turn tokens back into text. A tokenizer without one joins its tokens' bytes."""

import codecs
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import prod
from typing import ClassVar, Literal

from bpe import limits
from bpe.errors import BpeError
from bpe.memo import Memo
from bpe.models.bpe.alphabets import BYTES, FALLBACK_TOKENS
from bpe.models.bpe.byte_spelling import unspell
from bpe.splitting.pre_tokenizers import check_character
from bpe.splitting.replacement import Replacement
from bpe.splitting.stage import PipelineStage
from bpe.tokenizer.normalizers import Normalizer
from bpe.utf8 import as_bytes, as_text


class Decoder(PipelineStage, ABC):
    fuses: ClassVar[bool] = False  # all that it gives is one token to the decoders after it

    @abstractmethod
    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        """The UTF-8 of the text, lazily: b"low", b"er</w>", b"a" may give b"low", b"er ", b"a".

        It takes what it gives, so that decoders can be chained.
        """

    def stream_fused(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        """As `stream`, for one token that arrives in parts. Each part is whole characters."""
        yield from self.stream([b"".join(parts)])


@dataclass(frozen=True)
class DecoderSequence(Decoder):
    """Decoders that run in order, each on what the one before it gave."""

    stored_name = "sequence"
    decoders: tuple[Decoder, ...]

    def __post_init__(self) -> None:
        replacements = (step for step in _steps_of(self) if isinstance(step, Replacement))
        growths = (max(len(step.content) + step.is_regex, 1) for step in replacements)
        if prod(growths) > limits.TEXT_GROWTH**2:
            raise BpeError(
                f"The decoder's replacements could make a text over {limits.TEXT_GROWTH**2:,} "
                "times as long, which is the limit. Use fewer or shorter ones."
            )

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        is_fused = False
        for decoder in _steps_of(self):
            tokens = decoder.stream_fused(tokens) if is_fused else decoder.stream(tokens)
            is_fused |= decoder.fuses
        return iter(tokens)

    @property
    def description(self) -> str:
        return ". ".join(decoder.description for decoder in self.decoders)


def _steps_of(decoder: Decoder | None) -> list[Decoder]:
    """The single decoders that `decoder` runs."""
    if isinstance(decoder, DecoderSequence):
        return [step for inner in decoder.decoders for step in _steps_of(inner)]
    return [decoder] if decoder else []


class Fuse(Decoder):
    """Makes one token of all, for the decoders that follow it in a sequence."""

    stored_name = "fuse"
    description = "Join the tokens"
    fuses: ClassVar[bool] = True

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        return iter(tokens)

    def stream_fused(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        return iter(parts)


class JoinWithSpaces(Decoder):
    """What Hugging Face does for a tokenizer that has no decoder."""

    stored_name = "spaces"
    description = "Put spaces between tokens"

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        return (b" " + token if place else token for place, token in enumerate(tokens))


@dataclass(frozen=True)
class EndOfWord(Decoder):
    """Hugging Face's BPEDecoder: "low</w>", "new", "er</w>" give "low newer"."""

    stored_name = "end-of-word"
    suffix: str = "</w>"

    def __post_init__(self) -> None:
        if not self.suffix:
            raise BpeError("The decoder's end-of-word mark is empty. Give one, such as </w>.")

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        suffix = self.suffix.encode()
        held = None  # a token with the mark, until it is known whether it is the last
        for token in tokens:
            if held:
                yield held.replace(suffix, b" ")
            held = token if suffix in token else None
            if not held:
                yield token
        if held:
            yield held.replace(suffix, b"")

    @property
    def description(self) -> str:
        return f"Turn {self.suffix} into a space"


_CLEANUPS = (
    *((b" " + mark, mark) for mark in (b".", b"?", b"!", b",")),
    (b" ' ", b"'"),
    (b" n't", b"n't"),
    (b" 'm", b"'m"),
    (b" do not", b" don't"),
    *((b" " + ending, ending) for ending in (b"'s", b"'ve", b"'re")),
)


@dataclass(frozen=True)
class JoinWords(Decoder):
    """WordPiece's decoder: "hug", "##s", "pug" give "hugs pug".

    `cleanup` leaves out the space before some punctuation and English endings.
    """

    stored_name = "wordpiece"
    prefix: str = "##"
    cleanup: bool = True

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        prefix = self.prefix.encode()
        for place, token in enumerate(tokens):
            if place:
                token = token[len(prefix) :] if token.startswith(prefix) else b" " + token
            yield _cleaned_up(token) if self.cleanup else token

    @property
    def description(self) -> str:
        return f"Put spaces between tokens, but join those that start with {self.prefix}"


def _cleaned_up(token: bytes) -> bytes:
    if not token.removeprefix(b" ").isalnum():
        for spaced, joined in _CLEANUPS:
            token = token.replace(spaced, joined)
    return token


@dataclass(frozen=True)
class Ctc(Decoder):
    """For speech models: "h", "h", "<pad>", "i", "|", "o" give "hi o"."""

    stored_name = "ctc"
    padding: str = "<pad>"
    delimiter: str = "|"
    cleanup: bool = True

    def __post_init__(self) -> None:
        if self.cleanup and not self.delimiter:
            raise BpeError("The CTC decoder's word delimiter is empty. Give one, such as |.")

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        for token, _ in groupby(tokens):
            token = token.replace(self.padding.encode(), b"")
            if self.cleanup:
                token = _cleaned_up(token).replace(self.delimiter.encode(), b" ")
            if token:
                yield token

    @property
    def description(self) -> str:
        return f"Drop repeated tokens and {self.padding}"


@dataclass(frozen=True)
class RestoreSpaces(Decoder):
    """Metaspace's decoder: "▁to", "▁be" give "to be".

    With `prepended`, the first token loses every mark that it has, as in Hugging Face.
    """

    stored_name = "metaspace"
    mark: str = "▁"
    prepended: bool = True

    def __post_init__(self) -> None:
        check_character(self.mark, "The mark for a space")

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        mark, space = self.mark.encode(), b"" if self.prepended else b" "
        for token in tokens:
            yield token.replace(mark, space)
            space = b" "

    def stream_fused(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        return (text for part in parts for text in self.stream([part]))

    @property
    def description(self) -> str:
        return f"Turn {self.mark} into a space"


class ReadByteLetters(Decoder):
    """Hugging Face's ByteLevel, for a model whose tokens are stand-in letters: "ĠÃ©" gives " é"."""

    stored_name = "byte-letters"
    description = "Read each letter as a byte"
    fuses: ClassVar[bool] = True

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        data = (unspell(as_text(token)) or token for token in tokens)
        return map(str.encode, codecs.iterdecode(data, "utf-8", "replace"))


# Hugging Face's parser of numbers also takes a sign in place of the first digit.
_BYTE = re.compile(rb"<0x([+0-9A-Fa-f][0-9A-Fa-f])>")


class ByteFallback(Decoder):
    """Joins a run of byte tokens: "<0xC3>", "<0xA9>" give "é".

    As in Hugging Face, one invalid byte turns every byte of its run into U+FFFD. So a run is held
    until it ends.
    """

    stored_name = "byte-fallback"
    description = "Turn byte tokens such as <0x0A> into characters"

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        run = bytearray()
        for token in tokens:
            if byte := _BYTE.fullmatch(token):
                run.append(int(byte[1], 16))
                continue
            if run:
                yield from _text_of(run)
                run.clear()
            yield token
        if run:
            yield from _text_of(run)


def _text_of(run: bytearray) -> list[bytes]:
    try:
        return [run.decode().encode()]
    except UnicodeDecodeError:
        return ["\ufffd".encode()] * len(run)


class ReplaceInTokens(Replacement, Decoder):
    """Replaces within each token, never across two."""

    stored_name = "replace"

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        replaced = Memo(lambda token: as_bytes(self.apply(token)))
        return map(replaced.__getitem__, map(as_text, tokens))

    def stream_fused(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        return self.stream(parts) if self.finds_one_character else super().stream_fused(parts)


@dataclass(frozen=True)
class StripTokens(Decoder):
    """Takes `character` off each token: up to `left` times before, and `right` times after."""

    stored_name = "strip"
    character: str = " "
    left: int = 0
    right: int = 0

    def __post_init__(self) -> None:
        check_character(self.character, "What the decoder strips")
        if min(self.left, self.right) < 0:
            raise BpeError("The decoder strips a negative number of characters. Use 0 or more.")

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        return (b"".join(self.stream_fused([token])) for token in tokens)

    def stream_fused(self, parts: Iterable[bytes]) -> Iterator[bytes]:
        left, held = self.left, ""  # `held` is stripped if nothing follows it
        for text in map(as_text, parts):
            start = min(left, len(text) - len(text.lstrip(self.character)))
            left = left - start if start == len(text) else 0
            text = held + text[start:]
            end = max(len(text) - self.right, len(text.rstrip(self.character)))
            held = text[end:]
            yield as_bytes(text[:end])

    @property
    def description(self) -> str:
        return f"Strip {self.character!r} from the ends"


_MARK = "▁".encode()
_BYTE_OF = dict(zip(FALLBACK_TOKENS, BYTES, strict=True))
_REPLACED = dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd")


def _characters_of(run: Iterable[bytes]) -> Iterator[bytes]:
    """As `codecs.iterdecode`, but twice as fast on single bytes."""
    held = b""
    for byte in run:
        text, used = codecs.utf_8_decode(held := held + byte, "surrogateescape")
        if used:
            yield text.translate(_REPLACED).encode()
            held = held[used:]
    yield from ["\ufffd".encode()] * len(held)


@dataclass(frozen=True)
class SentencePieceDecoder(Decoder):
    """SentencePiece's own: "▁a", "▁b" give "a b".

    Each byte that is no part of a character becomes U+FFFD.
    """

    stored_name = "sentencepiece"
    description = "Join the tokens, and turn each ▁ back into a space"
    byte_fallback: bool = False
    # Which tokens lose their leading "▁": the first, or all before the first text.
    strips: Literal["none", "first", "leading"] = "first"
    hidden: tuple[str, ...] = ()  # the control tokens, which give no text
    unknown: str | None = None  # the token that is shown as `unknown_text`
    unknown_text: str = " ⁇ "
    denormalizer: Normalizer | None = None

    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        texts = self._texts(tokens)
        if self.denormalizer:
            return iter([as_bytes(self.denormalizer.apply(as_text(b"".join(texts))))])
        return texts

    def _texts(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        byte_of, fixed = _BYTE_OF if self.byte_fallback else {}, self._fixed_texts
        is_stripping = self.strips != "none"
        for is_byte, run in groupby(tokens, byte_of.__contains__):
            if is_byte:
                is_stripping = False
                yield from _characters_of(map(byte_of.__getitem__, run))
                continue
            for token in run:
                if (text := fixed.get(token)) is None:
                    text = token.removeprefix(_MARK) if is_stripping else token
                    text = text.replace(_MARK, b" ")
                    is_stripping &= self.strips == "leading"
                if text:
                    is_stripping = False
                    yield text

    @cached_property
    def _fixed_texts(self) -> dict[bytes, bytes]:
        unknown = {self.unknown.encode(): self.unknown_text.encode()} if self.unknown else {}
        return dict.fromkeys(map(str.encode, self.hidden), b"") | unknown
