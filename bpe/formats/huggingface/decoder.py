"""Hugging Face's decoders as ours, and back."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bpe.formats.format import CannotHold
from bpe.formats.gpt2.spelled_vocab import looks_spelled
from bpe.formats.huggingface.components import (
    Equivalents,
    read_equivalent,
    read_sequence,
    steps,
    write_equivalent,
)
from bpe.formats.huggingface.patterns import read_replace, write_replace
from bpe.formats.huggingface.pre_tokenizer import byte_level, read_metaspace, write_metaspace
from bpe.formats.json_text import Fields
from bpe.models.bpe.byte_spelling import spell
from bpe.tokenizer import decoders

_EQUIVALENTS: Equivalents = {
    "BPEDecoder": (decoders.EndOfWord, {}),
    "ByteFallback": (decoders.ByteFallback, {}),
    "ByteLevel": (decoders.ReadByteLetters, {}),
    "CTC": (decoders.Ctc, {"padding": "pad_token", "delimiter": "word_delimiter_token"}),
    "Fuse": (decoders.Fuse, {}),
    "Strip": (decoders.StripTokens, {"character": "content", "left": "start", "right": "stop"}),
    "WordPiece": (decoders.JoinWords, {}),
}

DECODERS = {
    *(kind for kind, _ in _EQUIVALENTS.values()),
    decoders.RestoreSpaces,
    decoders.ReplaceInTokens,
    decoders.DecoderSequence,
    decoders.JoinWithSpaces,
}


def read_decoder(fields: Fields) -> decoders.Decoder | None:
    if fields.get("decoder") is None:
        return decoders.JoinWithSpaces()
    read = map(_read_step, steps(fields, "decoder"))
    decoder: decoders.Decoder | None = read_sequence("decoder", decoders.DecoderSequence, read)
    return decoder


def _read_step(step: Fields) -> Any:
    match step["type"]:
        case "Replace":
            return decoders.ReplaceInTokens(*read_replace(step))
        case "Metaspace":
            metaspace = read_metaspace(step)
            return decoders.RestoreSpaces(metaspace.mark, metaspace.prepend != "never")
    return read_equivalent(_EQUIVALENTS, "decoder", step)


def write_decoder(decoder: decoders.Decoder | None) -> Iterator[Fields]:
    match decoder:
        case None:
            yield {"type": "Fuse"}
        case decoders.JoinWithSpaces():
            pass
        case decoders.SentencePieceDecoder():
            raise CannotHold("it has SentencePiece's decoder within a sequence")
        case decoders.DecoderSequence(sequence):
            for inner in sequence:
                yield from write_decoder(inner)
        case decoders.ReplaceInTokens(pattern, content, is_regex):
            yield write_replace(pattern, content, is_regex)
        case decoders.RestoreSpaces(mark, prepended):
            yield write_metaspace(mark, "always" if prepended else "never", True)
        case decoders.ReadByteLetters():
            yield byte_level(adds_space=False, uses_regex=False)
        case _:
            yield write_equivalent(_EQUIVALENTS, decoder)


def spelling_steps(added: Iterable[str]) -> list[Fields]:
    """These go before ByteLevel, so that it decodes each of the `added` tokens to its own text."""
    # A spelling is longer than its text, so in this order no step changes the result of another.
    texts = sorted(filter(looks_spelled, added), key=lambda text: (-len(text), text))
    return [
        write_replace(rf"\A{re.escape(text)}\Z", spell(text.encode()), is_regex=True)
        for text in texts
    ]
