"""Earlier versions of our file, which are only read. Each is read as the one that followed it."""

from dataclasses import replace
from typing import Any, NamedTuple

from bpe.errors import BpeError, quoted
from bpe.formats.json_text import Fields, field, items, typed
from bpe.formats.native import bpe_fields, version_3
from bpe.formats.native.notation import only
from bpe.formats.native.values import ValueReader
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.post_processor import PostProcessor


class _Chat(NamedTuple):
    source: str
    for_tools: str = ""
    tokens: tuple[tuple[str, str], ...] = ()  # such as ("eos_token", "</s>")


def read_version_1(fields: Fields) -> Definition:
    """Only byte-level BPE, whose fields stand at the top level.

    "normalization" may be "NFC". A step of "split" is "prefix-space", or an object with "pattern",
    "behavior" and "invert", as in Hugging Face's Split.
    """
    kind, own = ("ranks", "ranks") if "ranks" in fields else ("bpe", bpe_fields.MERGE_LIST)
    only(fields, f"format version split normalization added_tokens template training {own}")
    fields = {key: value for key, value in fields.items() if value is not None}
    model = {key: fields.pop(key) for key in own.split() if key in fields}
    if (form := fields.pop("normalization", None)) == "NFC":
        fields["normalizer"] = {"type": "unicode-form", "form": form}
    elif form is not None:
        raise BpeError(f'Unknown normalization {quoted(form)}. Use "NFC", or none.')
    if isinstance(fields.get("split"), list):
        fields["split"] = list(map(_pre_tokenizer, fields["split"]))
    return read_version_2(fields | {"model": {"type": kind, **model}})


def _pre_tokenizer(step: Any) -> Fields:
    if step == "prefix-space":
        return {"type": step}
    fields = only(typed(step, dict, 'Each step of "split"'), "pattern behavior invert")
    others = {key: fields[key] for key in fields if key != "pattern"}
    return {"type": "pattern", "source": field(fields, "pattern", str), **others}


def read_version_2(fields: Fields) -> Definition:
    """It has "template" in place of "post_processor", with the ids of a "prefix" and a "suffix".

    It has "chat" in place of "chat_templates" and "roles".
    """
    same = version_3.read({key: fields[key] for key in fields if key not in ("template", "chat")})
    template = only(field(fields, "template", dict, {}), "prefix suffix")
    ends = (items(template, side, int) for side in ("prefix", "suffix"))
    definition = replace(same, post_processor=PostProcessor.without_pair(*ends))
    if not (chat := ValueReader().parser(_Chat | None, '"chat"')(fields.get("chat"))):
        return definition
    for_tools = {"tool_use": chat.for_tools} if chat.for_tools else {}
    roles = {name.removesuffix("_token"): text for name, text in chat.tokens}
    return replace(definition, chat_templates={"default": chat.source} | for_tools, roles=roles)
