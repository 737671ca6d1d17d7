"""Version 3 of our file: any pipeline of known components. Its fields are those of a Definition."""

from collections.abc import Iterator
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.json_text import Fields, block, field, flat_block, inline, items, members
from bpe.formats.native import bpe_fields
from bpe.formats.native.notation import only
from bpe.formats.native.values import ValueReader, record_to_json, to_json
from bpe.models import Model
from bpe.models.bpe import Alphabet, Bpe, Bytes, MergeListBpe, RankBpe
from bpe.splitting import PreTokenizer, Splitter
from bpe.splitting.splitter import splitter_of
from bpe.tokenizer import components
from bpe.tokenizer.definition import Definition, Training
from bpe.training.options import TIE_RULES

# Every other field of a Definition is stored under its own name, as its type hint says.
_LAID_OUT_HERE = ("model", "splitter", "added", "training")
_LONGEST_LINE = 100


def read(fields: Fields) -> Definition:
    reader = ValueReader()
    hints = {name: hint for name, hint, _ in components.arguments(Definition)}
    plain = [name for name in hints if name not in _LAID_OUT_HERE]
    only(fields, f"format version split added_tokens {' '.join(plain)} training model")
    model_fields = field(fields, "model", dict)
    return Definition(
        splitter=_read_splitter(fields, reader),
        added=reader.parser(hints["added"], '"added_tokens"')(fields.get("added_tokens", [])),
        model=_read_model(model_fields, reader),
        training=_read_training(field(fields, "training", dict, {}), model_fields),
        **{
            key: reader.parser(hints[key], f'"{key}"')(fields[key])
            for key in plain
            if key in fields
        },
    )


def _read_splitter(fields: Fields, reader: ValueReader) -> Splitter:
    if isinstance(fields.get("split"), list):
        return splitter_of(map(reader.parser(PreTokenizer, '"split"'), fields["split"]))
    return Splitter.choose(field(fields, "split", str))


def _read_model(fields: Fields, reader: ValueReader) -> Model:
    if fields.get("type") == "ranks":
        return bpe_fields.read_ranks(only(fields, "type ranks"))
    if fields.get("type") == "bpe":
        only(fields, f"type alphabet {bpe_fields.MERGE_LIST}")
        alphabet = field(fields, "alphabet", dict, {"type": "bytes"})
        return bpe_fields.read_merge_list(fields, reader.component("alphabet", alphabet))
    model: Model = reader.component("model", fields)
    return model


def _read_training(fields: Fields, model_fields: Fields) -> Training | None:
    """Not by `Reader`, which holds numbers to the range of ids: a count may be any size."""
    if not fields:
        return None
    in_merges = model_fields["type"] == "bpe"
    only(fields, "tie_break min_count stop_reason" + " counts" * (not in_merges))
    counts = bpe_fields.read_counts(model_fields) if in_merges else items(fields, "counts", int)
    tie_break, min_count = field(fields, "tie_break", str), field(fields, "min_count", int)
    if tie_break not in TIE_RULES:
        raise BpeError(f"Unknown tie rule {quoted(tie_break)}. Use one of: {', '.join(TIE_RULES)}.")
    stop_reason = field(fields, "stop_reason", str, "")
    if len(stop_reason) > 500 or not stop_reason.isprintable():
        raise BpeError('The field "stop_reason" is not one plain sentence. Remove it.')
    if min((min_count, *counts)) < 1:
        raise BpeError("A count is under 1, which training never gives. Correct it.")
    return Training(tie_break, min_count, tuple(counts), stop_reason or None)


def write(definition: Definition) -> Iterator[tuple[str, str]]:
    model, splitter, training = definition.model, definition.splitter, definition.training
    steps = [inline(to_json(step, PreTokenizer)) for step in splitter.pre_tokenizers]
    yield "split", inline(splitter.name) if splitter.name else block(steps, "[]", 1)
    if definition.added:
        yield "added_tokens", _laid_out(list(map(record_to_json, definition.added)), 1)
    for name, value in record_to_json(definition, without=_LAID_OUT_HERE).items():
        if value:
            yield name, _laid_out(value, 1)
    if training:
        in_merges = ["counts"] if isinstance(model, MergeListBpe) else []
        yield "training", inline(record_to_json(training, without=in_merges))
    if isinstance(model, MergeListBpe | RankBpe):
        yield "model", members(dict(_bpe_members(model, training)), 1)
    else:
        yield "model", _laid_out(to_json(model, Model), 1)


def _bpe_members(model: Bpe, training: Training | None) -> Iterator[tuple[str, str]]:
    yield "type", inline(components.name_of(model))
    if model.alphabet != Bytes():
        yield "alphabet", inline(to_json(model.alphabet, Alphabet))
    yield from bpe_fields.write(model, training, 2)


def _laid_out(value: Any, depth: int) -> str:
    """On one line if it is short, and otherwise one entry a line."""
    if not isinstance(value, dict | list) or _is_short(value):
        return inline(value)
    if isinstance(value, dict):
        return members({key: _laid_out(item, depth + 1) for key, item in value.items()}, depth)
    if isinstance(value[0], dict | list):
        return block(map(inline, value), "[]", depth)
    return flat_block(value, depth)


def _is_short(value: Any) -> bool:
    return len(value) < _LONGEST_LINE and len(inline(value)) <= _LONGEST_LINE
