"""Writes version 1.0 with merges as strings, which every release of the library reads."""

from bpe.formats.common import byte_level_vocab, capabilities
from bpe.formats.common.json_text import block, finished, inline, members
from bpe.formats.huggingface.post_processor import write_template
from bpe.formats.huggingface.pre_tokenizer import byte_level, write_stages
from bpe.models.bpe import Bpe, RankBpe
from bpe.splitting import AddedToken, PrefixSpace
from bpe.tokenizer.definition import Definition


def check(definition: Definition) -> None:
    """Ranks always fit: their recovered merges and ignore_merges give the same ids."""
    capabilities.normalization(definition)
    write_stages(definition.splitter)
    byte_level_vocab.check(definition)


def caveats(definition: Definition) -> list[str]:
    found = byte_level_vocab.decoding_caveats(definition)
    if PrefixSpace() in definition.splitter.pre_tokenizers[1:]:
        found.append('tokenizers 1.0 refuses a space added after a split: use "tokenizers<1".')
    return found


def write(definition: Definition) -> tuple[str]:
    keys, normalization = byte_level_vocab.names(definition), capabilities.normalization(definition)
    fields = {
        "version": inline("1.0"),
        "truncation": inline(None),
        "padding": inline(None),
        "added_tokens": block(map(_added_token, definition.added), "[]", 1),
        "normalizer": inline({"type": normalization} if normalization else None),
        "pre_tokenizer": inline(write_stages(definition.splitter)),
        "post_processor": inline(write_template(definition.template, keys)),
        "decoder": inline(byte_level(adds_space=False, uses_regex=False)),
        "model": _model(capabilities.byte_level_model(definition), keys),
    }
    return (finished(members(fields, 0)),)


def _added_token(token: AddedToken) -> str:
    flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
    return inline(
        {"id": token.id, "content": token.text} | {flag: getattr(token, flag) for flag in flags}
    )


def _model(vocabulary: Bpe, keys: dict[int, str]) -> str:
    unknown, merges = vocabulary.unknown, byte_level_vocab.merge_lines(vocabulary, keys)
    merging_makes_all = isinstance(vocabulary, RankBpe) and len(merges) == vocabulary.merge_count
    settings = {
        "type": "BPE",
        "dropout": None,
        "unk_token": keys[unknown.id] if unknown else None,
        "continuing_subword_prefix": None,
        "end_of_word_suffix": None,
        "fuse_unk": bool(unknown and unknown.fuse),
        "byte_fallback": False,
        "ignore_merges": vocabulary.whole_chunks and not merging_makes_all,
    }
    tables = {
        "vocab": members({key: str(id) for id, key in keys.items()}, 2),
        "merges": block(map(inline, merges), "[]", 2),
    }
    return members({key: inline(value) for key, value in settings.items()} | tables, 1)
