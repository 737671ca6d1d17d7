"""The ways to mark where words start or end, and the stages that each way needs."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TypedDict

from bpe.errors import quoted
from bpe.tokenizer.decoders import (
    ByteFallback,
    Decoder,
    DecoderSequence,
    EndOfWord,
    JoinWords,
    SentencePieceDecoder,
)
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer


class SymbolMarks(TypedDict, total=False):
    """Arguments of an alphabet."""

    prefix: str
    suffix: str
    end_symbol: str


class WordMarks(NamedTuple):
    on_symbols: SymbolMarks
    split: str | None  # that suits them, if none is given
    marks_spaces: bool = False  # with ▁, as SentencePiece does

    def normalizer(self) -> Normalizer | None:
        return SentencePieceNormalizer() if self.marks_spaces else None

    def decoder(self, byte_fallback: bool) -> Decoder | None:
        if self.marks_spaces:
            return SentencePieceDecoder(byte_fallback=byte_fallback)
        if not (byte_fallback or self.on_symbols):
            return None
        steps = tuple(self._decoders(byte_fallback))
        return steps[0] if len(steps) == 1 else DecoderSequence(steps)

    def notes(self, chunks: Iterable[bytes]) -> Iterator[str]:
        for mark in map(str, self.on_symbols.values()):
            if mark.encode() in b"\0".join(chunks):
                yield (
                    f"The corpus itself holds {quoted(mark)}, which is also the word mark. Tokens "
                    "do not show which is which, and decoding takes both for the mark. Remove it "
                    "from the corpus, or choose other word marks."
                )

    def _decoders(self, byte_fallback: bool) -> Iterator[Decoder]:
        marks = self.on_symbols
        if byte_fallback:
            yield ByteFallback()
        if "prefix" in marks:
            yield JoinWords(marks["prefix"], cleanup=False)
        if end := marks.get("suffix") or marks.get("end_symbol"):
            yield EndOfWord(end)


WORD_MARKS: Mapping[str, WordMarks] = {
    "none": WordMarks({}, None),
    "end-symbol": WordMarks({"end_symbol": "</w>"}, "words"),
    "end-suffix": WordMarks({"suffix": "</w>"}, "words"),
    "end-underscore": WordMarks({"end_symbol": "_"}, "words"),
    "inner-prefix": WordMarks({"prefix": "##"}, "words"),
    "start-symbol": WordMarks({}, "sentencepiece", marks_spaces=True),
}
