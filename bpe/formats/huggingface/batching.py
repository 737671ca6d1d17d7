"""The settings for truncation and padding, as Hugging Face's two files hold them."""

from dataclasses import asdict, replace
from dataclasses import fields as fields_of
from typing import Any, TypeVar

from bpe import limits
from bpe.formats.json_text import Fields, field
from bpe.formats.native.values import ValueReader
from bpe.tokenizer.batching import Batching, Padding, Truncation

Settings = TypeVar("Settings", Batching, Padding, Truncation)


def read_batching(fields: Fields) -> Batching:
    """Of a tokenizer.json."""
    truncation, padding = (field(fields, key, dict, {}) for key in ("truncation", "padding"))
    strategy = padding.get("strategy")
    length = strategy.get("Fixed") if isinstance(strategy, dict) else None
    return Batching(
        _read(Truncation, truncation) if truncation else None,
        _read(Padding, padding | {"length": length}) if padding else None,
    )


def write_batching(batching: Batching) -> Fields:
    truncation, padding = (
        each and asdict(each) for each in (batching.truncation, batching.padding)
    )
    if padding:
        length = padding.pop("length")
        padding["strategy"] = "BatchLongest" if length is None else {"Fixed": length}
    return {"truncation": truncation, "padding": padding}


def with_config(batching: Batching, config: Fields) -> Batching:
    """`batching` with the settings of a tokenizer_config.json."""
    config = config | {"truncation": None, "padding": None}
    length = config.get("model_max_length", config.get("max_len"))
    # transformers writes 1e30 for a model that has no limit.
    config["model_max_length"] = (
        length if type(length) is int and length <= limits.TOKEN_ID else None
    )
    read = _read(Batching, config)
    return replace(read, truncation=batching.truncation, padding=batching.padding)


def config_of(batching: Batching) -> Fields:
    settings = asdict(replace(batching, truncation=None, padding=None))
    return {key: value for key, value in settings.items() if value is not None}


def _read(kind: type[Settings], given: dict[str, Any]) -> Settings:
    known = {each.name: given[each.name] for each in fields_of(kind) if each.name in given}
    return kind(**ValueReader().arguments(known, kind))
