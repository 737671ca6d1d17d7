"""Version 1 of our file: byte-level BPE. It is only read.

The model's fields stand at the top level, and "normalization" may be "NFC". A step of "split" is
"prefix-space", or an object with "pattern", "behavior" and "invert", as in Hugging Face's Split.
"""

from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.json_text import field, items, typed
from bpe.formats.native import bpe_fields
from bpe.formats.native.notation import checked_training, only
from bpe.models.bpe import Bytes
from bpe.splitting import AddedToken, Pattern, PrefixSpace, PreTokenizer, Splitter
from bpe.splitting.steps import splitter_of
from bpe.tokenizer.definition import Definition, Training
from bpe.tokenizer.normalizers.unicode_forms import NFC
from bpe.tokenizer.post_processor import PostProcessor

Fields = dict[str, Any]

_FLAGS = ("special", "lstrip", "rstrip", "single_word", "normalized")


def read(fields: Fields) -> Definition:
    has_ranks = "ranks" in fields
    own = "ranks" if has_ranks else f"training {bpe_fields.MERGE_LIST}"
    only(fields, f"format version split normalization added_tokens template {own}")
    if (normalization := fields.get("normalization")) not in (None, "NFC"):
        raise BpeError(f'Unknown normalization {quoted(normalization)}. Use "NFC", or none.')
    model = (
        bpe_fields.read_ranks(fields) if has_ranks else bpe_fields.read_merge_list(fields, Bytes())
    )
    return Definition(
        model,
        _read_splitter(fields),
        added=tuple(map(_read_added_token, items(fields, "added_tokens", dict))),
        normalizer=NFC if normalization else None,
        post_processor=read_template(fields),
        training=_read_training(fields),
    )


def read_template(fields: Fields) -> PostProcessor:
    template = only(field(fields, "template", dict, {}), "prefix suffix")
    return PostProcessor.without_pair(
        *(items(template, side, int) for side in ("prefix", "suffix"))
    )


def _read_splitter(fields: Fields) -> Splitter:
    if isinstance(fields.get("split"), list):
        return splitter_of(map(_read_step, fields["split"]))
    return Splitter.choose(field(fields, "split", str))


def _read_step(entry: object) -> PreTokenizer:
    if entry == "prefix-space":
        return PrefixSpace()
    fields = only(typed(entry, dict, 'Each step of "split"'), "pattern behavior invert")
    behavior: Any = field(fields, "behavior", str, "isolated")
    return Pattern(field(fields, "pattern", str), behavior, field(fields, "invert", bool, False))


def _read_added_token(fields: Fields) -> AddedToken:
    only(fields, f"text id {' '.join(_FLAGS)}")
    flags = {flag: field(fields, flag, bool) for flag in _FLAGS if flag in fields}
    return AddedToken(field(fields, "text", str), field(fields, "id", int), **flags)


def _read_training(fields: Fields) -> Training | None:
    if not (training := field(fields, "training", dict, {})):
        return None
    only(training, "tie_break min_count stop_reason")
    return checked_training(
        Training(
            field(training, "tie_break", str),
            field(training, "min_count", int),
            bpe_fields.read_counts(fields),
            field(training, "stop_reason", str, "") or None,
        )
    )
