"""Hugging Face's normalizers as ours, and back."""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from typing import Any

from bpe.errors import BpeError
from bpe.formats.common.components import name_of
from bpe.formats.common.format import Unfit
from bpe.formats.common.json_text import field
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
from bpe.tokenizer.normalizers import Normalizer

_BERT_FIELDS = ("clean_text", "handle_chinese_chars", "strip_accents", "lowercase")
_TWINS = {
    "BertNormalizer": Twin("bert", {key: key for key in _BERT_FIELDS}),
    "ByteLevel": Twin("byte-letters"),
    "Lowercase": Twin("lowercase"),
    "Nmt": Twin("nmt"),
    "Prepend": Twin("prepend", {"prefix": "prepend"}),
    "Strip": Twin("strip", {"left": "strip_left", "right": "strip_right"}),
    "StripAccents": Twin("strip-accents"),
}
_FORMS = ("unicode-form", "unicode-9-form")

NORMALIZERS = {*(twin.name for twin in _TWINS.values()), *_FORMS}
NORMALIZERS |= {"precompiled", "replace", "sequence"}


def read_normalizer(fields: Fields) -> Normalizer | None:
    # Only tokenizers 1.0 writes version 2.0, and its tables for the forms are up to date.
    forms = "unicode-form" if fields.get("version") == "2.0" else "unicode-9-form"
    read = (_read_step(step, forms) for step in steps(fields, "normalizer"))
    normalizer: Normalizer | None = read_sequence("normalizer", read)
    return normalizer


def _read_step(step: Fields, forms: str) -> Any:
    match kind := step["type"]:
        case "NFC" | "NFD" | "NFKC" | "NFKD":
            return make("normalizer", forms, kind)
        case "Replace":
            return read_replace("normalizer", step)
        case "Precompiled":
            return make("normalizer", "precompiled", _charsmap(step))
    if kind not in _TWINS:
        raise unsupported("normalizer", kind)
    return _TWINS[kind].read("normalizer", step)


def _charsmap(step: Fields) -> bytes:
    text = field(step, "precompiled_charsmap", str)
    try:
        return b64decode(text, validate=True)
    except ValueError:
        raise BpeError(
            'The field "precompiled_charsmap" is not base64. Download the file again.'
        ) from None


def write_normalizer(normalizer: Any) -> Iterator[Fields]:
    match name_of("normalizer", normalizer):
        case None:
            pass
        case "sentencepiece":
            raise Unfit("it has SentencePiece's normalizer within a sequence")
        case "sequence":
            for inner in normalizer.normalizers:
                yield from write_normalizer(inner)
        case "unicode-form" | "unicode-9-form":
            yield {"type": normalizer.form}
        case "replace":
            yield write_replace(normalizer.pattern, normalizer.content, normalizer.is_regex)
        case "precompiled":
            charsmap = b64encode(normalizer.charsmap).decode()
            yield {"type": "Precompiled", "precompiled_charsmap": charsmap}
        case _:
            yield write_twin(_TWINS, "normalizer", normalizer)
