"""The symbols that a chunk starts as, before any merge.

| alphabet | "né" starts as |
|---|---|
| Bytes() | n, C3, A9 |
| Characters() | n, é |
| Characters(suffix="</w>") | n, é</w> |
| Characters(end_symbol="</w>") | n, é, </w> |
| Characters(prefix="##") | n, ##é |
| Characters(byte_fallback=True), if é has no token | n, <0xC3>, <0xA9> |
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import add

from bpe.models.bpe import byte_spelling
from bpe.utf8 import Span, as_bytes, as_text

BYTES = tuple(bytes([value]) for value in range(256))
BYTE_TOKENS: Mapping[int, bytes] = dict(enumerate(BYTES))
FALLBACK_TOKENS = tuple(b"<0x%02X>" % value for value in range(256))

_NEVER_IN_UTF8 = bytes([0xC0, 0xC1, *range(0xF5, 0x100)])


@dataclass(frozen=True, kw_only=True)
class Alphabet(ABC):
    prefix: str = ""  # joined to every symbol but the first
    suffix: str = ""  # joined to the last symbol
    end_symbol: str = ""  # a symbol of its own, after the last

    @property
    def has_marks(self) -> bool:
        return bool(self.prefix or self.suffix or self.end_symbol)

    def symbols(self, chunk: str) -> list[bytes]:
        symbols = self._unmarked(chunk)
        if self.prefix:
            prefix = self.prefix.encode()
            symbols[1:] = [prefix + symbol for symbol in symbols[1:]]
        if self.suffix and symbols:
            symbols[-1] += self.suffix.encode()
        if self.end_symbol:
            symbols.append(self.end_symbol.encode())
        return symbols

    def spans(self, chunk: str) -> list[Span]:
        """The code points that each symbol covers. The end symbol covers none."""
        spans = [(at, at + 1) for at, letter in enumerate(chunk) for _ in self._unmarked(letter)]
        return spans + [(len(chunk), len(chunk))] * bool(self.end_symbol)

    @property
    def join(self) -> Callable[[bytes, bytes], bytes]:
        """Makes a merge's token of its two parts: "hu" and "##g" give "hug"."""
        prefix = self.prefix.encode()
        return (lambda left, right: left + right.removeprefix(prefix)) if prefix else add

    def inventory(self, chunks: Collection[bytes]) -> list[bytes]:
        """The symbols that training on `chunks` starts from, in the order of their ids."""
        symbols = self._possible(chunks)
        if self.suffix:  # whether or not the corpus has a word that ends in it
            symbols += [symbol + self.suffix.encode() for symbol in symbols]
        return list(dict.fromkeys(symbols + [self.end_symbol.encode()] * bool(self.end_symbol)))

    def numbering(self, inventory: list[bytes]) -> Callable[[bytes], Sequence[int]] | None:
        """Gives a chunk as its symbols' places in `inventory`. None if those are its bytes."""
        if self == Bytes():
            return None
        place_of = {symbol: place for place, symbol in enumerate(inventory)}.__getitem__
        return lambda chunk: list(map(place_of, self.symbols(as_text(chunk))))

    def fallback(self, symbol: bytes) -> Sequence[bytes]:
        """The tokens that stand for a symbol which the vocabulary lacks, if there are any."""
        return ()

    @abstractmethod
    def _unmarked(self, chunk: str) -> list[bytes]: ...

    @abstractmethod
    def _possible(self, chunks: Collection[bytes]) -> list[bytes]:
        """The symbols before any mark is put at a word's end."""

    @abstractmethod
    def spell(self, token: bytes) -> str: ...

    @abstractmethod
    def unspell(self, text: str) -> bytes: ...

    @abstractmethod
    def notes(self, tokens: Container[bytes], fate: str) -> Iterator[str]:
        """What a vocabulary of `tokens` cannot encode. `fate` says what becomes of that."""


class Bytes(Alphabet):
    """Byte-level BPE. Files spell its tokens in GPT-2's stand-in letters."""

    stored_name = "bytes"

    def _unmarked(self, chunk: str) -> list[bytes]:
        return [BYTES[value] for value in as_bytes(chunk)]

    def _possible(self, chunks: Collection[bytes]) -> list[bytes]:
        return [*BYTES, *(self.prefix.encode() + byte for byte in BYTES if self.prefix)]

    def spell(self, token: bytes) -> str:
        return byte_spelling.spell(token)

    def unspell(self, text: str) -> bytes:
        """Text that cannot be stand-in letters, such as " the", stands for itself."""
        return byte_spelling.unspell(text) or as_bytes(text)

    def notes(self, tokens: Container[bytes], fate: str) -> Iterator[str]:
        if missing := missing_bytes(tokens):
            listed = missing[:24].hex(" ").upper() + " …" * (len(missing) > 24)
            harmless = " None of them occurs in valid text." * (not missing.strip(_NEVER_IN_UTF8))
            yield (
                f"This vocabulary has no token for {len(missing)} of the 256 bytes ({listed}): "
                f"they {fate}.{harmless}"
            )


@dataclass(frozen=True, kw_only=True)
class Characters(Alphabet):
    stored_name = "characters"
    byte_fallback: bool = False

    def _unmarked(self, chunk: str) -> list[bytes]:
        return [letter.encode("utf-8", "surrogateescape") for letter in chunk]

    def _possible(self, chunks: Collection[bytes]) -> list[bytes]:
        texts = [chunk.decode("utf-8", "surrogateescape") for chunk in chunks]
        if not self.prefix:
            return _sorted_symbols("".join(texts))
        inner = _sorted_symbols("".join(text[1:] for text in texts))
        first = _sorted_symbols(text[0] for text in texts)
        return [*(self.prefix.encode() + symbol for symbol in inner), *first]

    def numbering(self, inventory: list[bytes]) -> Callable[[bytes], Sequence[int]] | None:
        """Looks characters up as they are, which is twice as fast as making each symbol."""
        if self.prefix:
            return super().numbering(inventory)
        place_of = {as_text(symbol): place for place, symbol in enumerate(inventory)}.__getitem__
        suffix, end = self.suffix, [place_of(self.end_symbol)] if self.end_symbol else []

        def places(chunk: bytes) -> list[int]:
            text = chunk.decode("utf-8", "surrogateescape")
            found = [*map(place_of, text), *end]
            if suffix:
                found[len(text) - 1] = place_of(text[-1] + suffix)
            return found

        return places

    def fallback(self, symbol: bytes) -> Sequence[bytes]:
        return [FALLBACK_TOKENS[value] for value in symbol] if self.byte_fallback else ()

    def spell(self, token: bytes) -> str:
        return token.decode("utf-8", "backslashreplace")

    def unspell(self, text: str) -> bytes:
        return as_bytes(text)

    def notes(self, tokens: Container[bytes], fate: str) -> Iterator[str]:
        if not (self.byte_fallback and all(token in tokens for token in FALLBACK_TOKENS)):
            yield f"Characters that this vocabulary lacks {fate}, and decoding cannot restore them."


def _sorted_symbols(letters: Iterable[str]) -> list[bytes]:
    return sorted(map(as_bytes, set(letters)))


def missing_bytes(tokens: Container[bytes]) -> bytes:
    return bytes(value for value, token in enumerate(BYTES) if token not in tokens)
