"""BERT's vocab.txt: a token on each line, whose id is the line's number from 0.

The rest of the tokenizer is BERT's. Its settings are in tokenizer_config.json, if that is there.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.format import CannotHold, Files, Format, Reading, Writer
from bpe.formats.huggingface.batching import config_of
from bpe.formats.huggingface.post_processor import with_pair
from bpe.formats.json_text import field
from bpe.formats.model_folder.config import Config, looks_special
from bpe.formats.settings_file import SETTINGS_NAME, settings_file, settings_name
from bpe.formats.snippets import EXAMPLE
from bpe.models.model import check_token_count
from bpe.models.wordpiece import WordPiece
from bpe.splitting import AddedToken, Splitter
from bpe.splitting.classes import BertSplit
from bpe.splitting.unicode import WHITESPACE_CHARACTERS
from bpe.tokenizer.decoders import JoinWords
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.bert import BertNormalizer
from bpe.tokenizer.post_processor import PostProcessor

_NAME = "vocab.txt"
_BERT = {"unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "pad": "[PAD]", "mask": "[MASK]"}
_MPNET = _BERT | {"cls": "<s>", "sep": "</s>", "pad": "<pad>", "mask": "<mask>"}
_MPNET["other_unk"] = "<unk>"  # never given for a word, but special all the same


def _recognize(file: FileText) -> bool:
    return bool(re.search(r"(?m)^\[(?:PAD|UNK)\][ \t]*+$", file.text))


def read(file: FileText) -> Reading:
    keys, config = _keys(file), Config(file)
    ids = {key: id for id, key in enumerate(keys)}  # of two alike, the later one counts
    usual = _MPNET if keys[0] == _MPNET["cls"] else _BERT
    names, settings = usual | config.usual_roles | config.roles, config.settings
    if config.class_name:
        names.pop("other_unk", None)
        settings = {"do_lower_case": True} | settings
    if names["unk"] not in ids:
        raise BpeError(
            f"The vocabulary has no line {quoted(names['unk'])}, which WordPiece needs for "
            "unknown words. Check that the file is whole."
        )
    added = {name: AddedToken(name, ids[name]) for name in names.values() if name in ids}
    is_cased = any(key.isascii() and key != key.lower() for key in keys if not looks_special(key))
    normalizer = BertNormalizer(
        handle_chinese_chars=field(settings, "tokenize_chinese_chars", bool, True),
        strip_accents=None
        if settings.get("strip_accents") is None
        else field(settings, "strip_accents", bool),
        lowercase=field(settings, "do_lower_case", bool, not is_cased),
    )
    first, last = ids.get(names["cls"]), ids.get(names["sep"])
    wrapped = PostProcessor.roberta if names["cls"] == _MPNET["cls"] else PostProcessor.bert
    definition = Definition(
        WordPiece({id: key.encode() for key, id in ids.items()}, ids[names["unk"]]),
        Splitter((BertSplit(),)),
        tuple(added.values()),
        normalizer,
        PostProcessor() if first is None or last is None else wrapped(first, last),
        decoder=JoinWords(),
    )
    return Reading(definition, warnings=tuple(_warnings(keys, settings, is_cased)))


def _keys(file: FileText) -> list[str]:
    text = file.text.rstrip("\n")
    if b"```" in file.data[:16]:  # the line end after a Markdown fence is no entry
        text = text.removeprefix("\n")
    check_token_count(text.count("\n"))
    return [line.rstrip(WHITESPACE_CHARACTERS) for line in text.split("\n")]


def _warnings(keys: list[str], settings: Mapping[str, Any], is_cased: bool) -> Iterator[str]:
    if settings.get("do_lower_case") is None and not settings.get("tokenizer_class"):
        yield (
            f"This vocabulary has {'capitals' if is_cased else 'no capitals'}, so text is assumed "
            f"to {'keep its case' if is_cased else 'be made lower case'}. To be sure, open it "
            "together with its tokenizer_config.json."
        )
    if "" in keys:
        yield (
            f"Line {keys.index('') + 1:,} is blank. As in Hugging Face, it takes an id all the "
            "same. If it was added by mistake, remove it, or every later id is too high."
        )


def _write(definition: Definition) -> Files:
    model, normalizer = definition.model, definition.normalizer
    if not isinstance(normalizer, BertNormalizer) or not normalizer.clean_text:
        raise CannotHold("it lacks BERT's normalizer, which the file's readers apply")
    lines = [model.spell(id) if id in model.tokens else "" for id in range(len(model.tokens))]
    ids = {line: id for id, line in enumerate(lines)}
    if len(ids) < len(lines) or any(map(_is_no_line, lines)):
        raise CannotHold("its ids have a gap, or a token is repeated or cannot stand on a line")
    if not (
        isinstance(model, WordPiece)
        and ids.keys() >= {*_BERT.values()}
        and set(definition.added) == {AddedToken(text, ids[text]) for text in _BERT.values()}
        and (model.unknown_id, model.prefix, model.longest_chunk) == (ids["[UNK]"], "##", 100)
        and definition.splitter.pre_tokenizers == (BertSplit(),)
        and definition.decoder == JoinWords()
        and with_pair(definition) == PostProcessor.bert(ids["[CLS]"], ids["[SEP]"])
    ):
        raise CannotHold("its special tokens or settings are not BERT's")
    settings = settings_file(
        definition,
        "BertTokenizer",
        _BERT,
        do_lower_case=normalizer.lowercase,
        strip_accents=normalizer.strip_accents,
        tokenize_chinese_chars=normalizer.handle_chinese_chars,
        **config_of(definition.batching),
    )
    return {_NAME: "\n".join([*lines, ""]), SETTINGS_NAME: settings}


def _is_no_line(key: str) -> bool:
    return not key or "\n" in key or "\r" in key or key != key.rstrip(WHITESPACE_CHARACTERS)


def _snippet(definition: Definition) -> str:
    return f"""\
from transformers import BertTokenizer

# This folder must hold {_NAME} and {SETTINGS_NAME}.
tokenizer = BertTokenizer.from_pretrained(".")
print(tokenizer.encode({EXAMPLE}, add_special_tokens=False))
"""


FORMAT = Format(
    name="bert-vocab",
    title="BERT",
    recognize=_recognize,
    read=read,
    endings=(_NAME,),
    writer=Writer(
        {WordPiece, BertNormalizer, BertSplit, PostProcessor, JoinWords},
        _write,
        _snippet,
        _write,
        names_for=lambda name: (name, settings_name(name, _NAME)),
        prefers_folder=True,
    ),
)
