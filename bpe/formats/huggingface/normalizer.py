"""Hugging Face's normalizers as ours, and back."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from bpe.formats.format import CannotHold
from bpe.formats.huggingface.components import (
    Equivalents,
    read_equivalent,
    read_sequence,
    steps,
    write_equivalent,
)
from bpe.formats.huggingface.patterns import read_replace, write_replace
from bpe.formats.json_text import Fields, field, from_base64
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence, steps_of
from bpe.tokenizer.normalizers.bert import BertNormalizer
from bpe.tokenizer.normalizers.character_maps import ByteLetters, Lowercase, Nmt, StripAccents
from bpe.tokenizer.normalizers.edits import Prepend, Replace, Strip
from bpe.tokenizer.normalizers.precompiled import Precompiled
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm, UnicodeForm

_EQUIVALENTS: Equivalents = {
    "BertNormalizer": (BertNormalizer, {}),
    "ByteLevel": (ByteLetters, {}),
    "Lowercase": (Lowercase, {}),
    "Nmt": (Nmt, {}),
    "Prepend": (Prepend, {"prefix": "prepend"}),
    "Strip": (Strip, {"left": "strip_left", "right": "strip_right"}),
    "StripAccents": (StripAccents, {}),
}

NORMALIZERS = {*(kind for kind, _ in _EQUIVALENTS.values()), UnicodeForm, OldUnicodeForm}
NORMALIZERS |= {Precompiled, Replace, NormalizerSequence}


def read_normalizer(fields: Fields) -> Normalizer | None:
    # Only tokenizers 1.0 writes version 2.0, and its tables for the forms are up to date.
    forms = UnicodeForm if fields.get("version") == "2.0" else OldUnicodeForm
    read = (_read_step(step, forms) for step in steps(fields, "normalizer"))
    normalizer: Normalizer | None = read_sequence("normalizer", NormalizerSequence, read)
    return normalizer


def _read_step(step: Fields, forms: type[UnicodeForm]) -> Any:
    match kind := step["type"]:
        case "NFC" | "NFD" | "NFKC" | "NFKD":
            return forms(kind)
        case "Replace":
            return Replace(*read_replace(step))
        case "Precompiled":
            return Precompiled(
                from_base64(field(step, "precompiled_charsmap", str), "The charsmap")
            )
    return read_equivalent(_EQUIVALENTS, "normalizer", step)


def write_normalizer(normalizer: Normalizer | None) -> Iterator[Fields]:
    for step in steps_of(normalizer):
        match step:
            case SentencePieceNormalizer():
                raise CannotHold("it has SentencePiece's normalizer within a sequence")
            case UnicodeForm(form):
                yield {"type": form}
            case Replace(pattern, content, is_regex):
                yield write_replace(pattern, content, is_regex)
            case Precompiled(charsmap):
                yield {"type": "Precompiled", "precompiled_charsmap": b64encode(charsmap).decode()}
            case _:
                yield write_equivalent(_EQUIVALENTS, step)
