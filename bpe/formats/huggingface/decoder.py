"""Hugging Face's decoders as ours, and back."""

from collections.abc import Iterator
from typing import Any

from bpe.formats.common.components import name_of
from bpe.formats.common.format import Unfit
from bpe.formats.huggingface.components import (
    Fields,
    Twin,
    make,
    read_sequence,
    steps,
    unsupported,
    write_twin,
)
from bpe.formats.huggingface.patterns import read_replace, write_replace
from bpe.formats.huggingface.pre_tokenizer import byte_level, read_metaspace, write_metaspace
from bpe.tokenizer.decoders import Decoder

_TWINS = {
    "BPEDecoder": Twin("end-of-word", {"suffix": "suffix"}),
    "ByteFallback": Twin("byte-fallback"),
    "ByteLevel": Twin("byte-letters"),
    "CTC": Twin(
        "ctc", {"padding": "pad_token", "delimiter": "word_delimiter_token", "cleanup": "cleanup"}
    ),
    "Fuse": Twin("fuse"),
    "Strip": Twin("strip", {"character": "content", "left": "start", "right": "stop"}),
    "WordPiece": Twin("wordpiece", {"prefix": "prefix", "cleanup": "cleanup"}),
}

DECODERS = {*(twin.name for twin in _TWINS.values()), "metaspace", "replace", "sequence", "spaces"}


def read_decoder(fields: Fields) -> Decoder | None:
    if fields.get("decoder") is None:
        decoder: Decoder | None = make("decoder", "spaces")
    else:
        decoder = read_sequence("decoder", map(_read_step, steps(fields, "decoder")))
    return decoder


def _read_step(step: Fields) -> Any:
    match kind := step["type"]:
        case "Replace":
            return read_replace("decoder", step)
        case "Metaspace":
            metaspace = read_metaspace(step)
            return make("decoder", "metaspace", metaspace.mark, metaspace.prepend != "never")
    if kind not in _TWINS:
        raise unsupported("decoder", kind)
    return _TWINS[kind].read("decoder", step)


def write_decoder(decoder: Any) -> Iterator[Fields]:
    match name_of("decoder", decoder):
        case None:
            yield {"type": "Fuse"}
        case "spaces":
            pass
        case "sentencepiece":
            raise Unfit("it has SentencePiece's decoder within a sequence")
        case "sequence":
            for inner in decoder.decoders:
                yield from write_decoder(inner)
        case "replace":
            yield write_replace(decoder.pattern, decoder.content, decoder.is_regex)
        case "metaspace":
            yield write_metaspace(decoder.mark, "always" if decoder.prepended else "never", True)
        case "byte-letters":
            yield byte_level(adds_space=False, uses_regex=False)
        case _:
            yield write_twin(_TWINS, "decoder", decoder)
