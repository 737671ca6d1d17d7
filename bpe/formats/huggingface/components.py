"""Tells byte-level BPE from the other kinds of tokenizer that a tokenizer.json may hold."""

from collections.abc import Iterator
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.common.json_text import field, items

Fields = dict[str, Any]

_SEQUENCE_KEYS = {
    "normalizer": "normalizers",
    "piece_normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
}


def steps(fields: Fields, role: str) -> list[Fields]:
    """The steps of the normalizer, pre-tokenizer or post-processor, with sequences flattened."""

    def flattened(step: Fields) -> Iterator[Fields]:
        if field(step, "type", str) != "Sequence":
            yield step
            return
        for inner in items(step, _SEQUENCE_KEYS[role], dict):
            yield from flattened(inner)

    return [] if fields.get(role) is None else list(flattened(field(fields, role, dict)))


def unsupported(what: str, name: object) -> BpeError:
    return BpeError(
        f"It uses the {what} {quoted(name)}, which is not supported here, and ids would differ "
        "without it. Use the tokenizers library for this file."
    )


def require_byte_level_bpe(fields: Fields) -> None:
    if kind := _other_kind(fields):
        raise BpeError(
            f"This is {kind}. Only byte-level BPE opens here, as in GPT-2, RoBERTa, Llama 3 "
            "and Qwen."
        )


def _other_kind(fields: Fields) -> str | None:
    model = fields["model"]
    kind = field(model, "type", str, _implied_type(model))
    if kind != "BPE":
        is_known = kind in ("Unigram", "WordLevel", "WordPiece")
        return f"a {kind if is_known else quoted(kind)} tokenizer"
    types = {step["type"] for step in steps(fields, "pre_tokenizer")}
    is_byte_level = "ByteLevel" in types or field(model, "byte_level", bool, False)
    has_space_mark = not is_byte_level and "▁" in field(model, "vocab", dict)
    if model.get("byte_fallback") or "Metaspace" in types or has_space_mark:
        return "a SentencePiece-style BPE tokenizer, which merges characters and spells a space ▁"
    if model.get("continuing_subword_prefix") or model.get("end_of_word_suffix"):
        return "a BPE tokenizer that marks the parts or ends of words, as with ## or </w>"
    if not is_byte_level:
        return "a character-level BPE tokenizer"
    if model.get("dropout"):
        return "a BPE tokenizer with dropout, whose ids are random (set dropout to null)"
    return None


def _implied_type(model: Fields) -> str:
    """Older files do not name their model."""
    if "merges" in model:
        return "BPE"
    if isinstance(model.get("vocab"), list):
        return "Unigram"
    return "WordPiece" if "max_input_chars_per_word" in model else "WordLevel"
