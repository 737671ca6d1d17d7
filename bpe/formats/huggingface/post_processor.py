"""Hugging Face's post-processors as ours, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain

from bpe.errors import BpeError, quoted
from bpe.formats.format import CannotHold
from bpe.formats.huggingface.components import steps, unsupported
from bpe.formats.json_text import Fields, field, items, typed
from bpe.models.wordpiece import WordPiece
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.post_processor import (
    NO_PAIR,
    B,
    Piece,
    PostProcessor,
    Template,
    TrimOffsets,
    check_length,
    template,
)

# The library hands a list of encodings from step to step. Each part stands for one of them.
Parts = list[Template]


def read_post_processor(fields: Fields) -> PostProcessor:
    plain = PostProcessor()
    single: Parts = [plain.single]
    pair: Parts = [(piece,) for piece in plain.pair or ()]
    trim: TrimOffsets = "none"
    for step in steps(fields, "post_processor"):
        single, pair = _after(step, single), _after(step, pair)
        if step["type"] in ("ByteLevel", "RobertaProcessing") and field(
            step, "trim_offsets", bool, True
        ):
            trim = "except-first" if field(step, "add_prefix_space", bool, True) else "all"
    return PostProcessor(tuple(chain(*single)), tuple(chain(*pair)) or None, trim)


def _after(step: Fields, parts: Parts) -> Parts:
    match step["type"]:
        case "ByteLevel":
            return parts
        case "TemplateProcessing":
            return _filled(step, parts)
        case "BertProcessing":
            first, separator = _wrapper_id(step, "cls"), _wrapper_id(step, "sep")
            start = [(Piece(first), *part, Piece(separator)) for part in parts[:1]]
            parts = start + [(*part, Piece(separator, type_id=1)) for part in parts[1:]]
        case "RobertaProcessing":
            first, separator = _wrapper_id(step, "cls"), _wrapper_id(step, "sep")
            parts = [
                template(separator if at else first, *part, separator)
                for at, part in enumerate(parts)
            ]
        case kind:
            raise unsupported("post-processor", kind)
    check_length(sum(map(len, parts)))
    return parts


def _wrapper_id(step: Fields, key: str) -> int:
    return typed([None, *field(step, key, list)][-1], int, f'The id in "{key}"')


def _filled(step: Fields, parts: Parts) -> Parts:
    if len(parts) not in (1, 2):  # the library stops with an error
        return []
    texts, filled, length = dict(zip("AB", parts, strict=False)), [], 0
    for entry in items(step, "pair" if parts[1:] else "single", dict):
        name, ids, type_id = _piece(entry, step)
        if name and name not in texts:
            raise BpeError(f"The post-processor's template has no text {quoted(name)}. Correct it.")
        filled.append(template(*texts[name] if name else ids, type_id=type_id))
        check_length(length := length + len(filled[-1]))
    return filled


def _piece(entry: Fields, step: Fields) -> tuple[str, list[int], int]:
    """The name of its text or else its ids, and its type id. Version 2.0 spells it more briefly."""
    if "Sequence" in entry:
        entry = field(entry, "Sequence", dict)
        name, ids = field(entry, "id", str), []
    elif "SpecialToken" in entry:
        entry = field(entry, "SpecialToken", dict)
        token = field(step, "special_tokens", dict).get(field(entry, "id", str))
        name, ids = "", items(typed(token, dict, "A special token of the template"), "ids", int)
    else:
        name, ids = field(entry, "seq", str, ""), items(entry, "ids", int)
    return name, ids, field(entry, "type_id", int, 0)


def with_pair(definition: Definition) -> PostProcessor:
    """Earlier releases stored no template for pairs. Four families of models show in their ids."""
    own, texts = definition.post_processor, {token.id: token.text for token in definition.added}
    if own.pair is not None:
        return own
    match [[(texts.get(id), id) for id in ids] for ids in (own.prefix, own.suffix)]:
        case [("[CLS]", first)], [("[SEP]", last)] if isinstance(definition.model, WordPiece):
            return PostProcessor.bert(first, last)
        case [("<s>", 0)], [("</s>", 2)]:  # RoBERTa, XLM-RoBERTa, BART and MPNet
            return PostProcessor.roberta(0, 2)
        case [], [("</s>", 1)]:  # T5
            return replace(own, pair=own.single + template(B, 1))
        case [("<s>" | "<bos>" | "<|begin_of_text|>", first)], []:  # Llama, Mistral and Gemma
            return PostProcessor.around([first])
    raise CannotHold(NO_PAIR)


def write_post_processor(own: PostProcessor, keys: Mapping[int, str]) -> Iterator[Fields]:
    def pieces(template: Template) -> list[Fields]:
        return [
            {"Sequence": {"id": piece.text, "type_id": piece.type_id}}
            if piece.id is None
            else {"SpecialToken": {"id": keys[piece.id], "type_id": piece.type_id}}
            for piece in template
        ]

    trim, ends = own.trim_offsets, own.prefix + own.suffix
    trimming = {"trim_offsets": trim != "none", "add_prefix_space": trim == "except-first"}
    if len(ends) == 2 and own == PostProcessor.roberta(ends[0], ends[1], trim):
        first, separator = ([keys[id], id] for id in ends)
        yield {"type": "RobertaProcessing", "sep": separator, "cls": first} | trimming
        return
    if trim != "none":
        yield {"type": "ByteLevel"} | trimming | {"use_regex": True}
    if replace(own, trim_offsets="none") != PostProcessor():
        yield {
            "type": "TemplateProcessing",
            "single": pieces(own.single),
            "pair": pieces(own.pair or ()),
            "special_tokens": {
                keys[id]: {"id": keys[id], "ids": [id], "tokens": [keys[id]]} for id in own.ids
            },
        }
