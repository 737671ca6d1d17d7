"""Writes version 1.0, with merges as strings where they can be, which every release reads."""

from typing import Any, NamedTuple

from bpe.formats.format import CannotHold
from bpe.formats.huggingface import vocabulary
from bpe.formats.huggingface.batching import write_batching
from bpe.formats.huggingface.components import write_sequence
from bpe.formats.huggingface.decoder import spelling_steps, write_decoder
from bpe.formats.huggingface.end_symbol import write_end_symbol
from bpe.formats.huggingface.normalizer import write_normalizer
from bpe.formats.huggingface.patterns import write_replace
from bpe.formats.huggingface.post_processor import with_pair, write_post_processor
from bpe.formats.huggingface.pre_tokenizer import byte_level, write_pre_tokenizers
from bpe.formats.json_text import Fields, block, finished, flat_block, inline, members
from bpe.formats.sentencepiece.to_hugging_face import differences, in_hugging_face_terms
from bpe.formats.settings_file import write_added_token
from bpe.models import Model
from bpe.models.bpe import Bpe, Bytes, Characters
from bpe.models.bpe.byte_letters import SpellBytes, UnspellBytes
from bpe.models.bpe.model import MergeListBpe, RankBpe
from bpe.models.unigram.model import Unigram
from bpe.models.word_level import WordLevel
from bpe.models.wordpiece.learned import LearnedWordPiece
from bpe.models.wordpiece.model import WordPiece
from bpe.splitting import PrefixSpace
from bpe.splitting.classes import WhitespaceSplit
from bpe.splitting.metaspace import Metaspace
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import steps_of
from bpe.tokenizer.normalizers.unicode_forms import NFC, UnicodeForm

NAME = "tokenizer.json"
MODELS = {MergeListBpe, RankBpe, Unigram, WordLevel, WordPiece, LearnedWordPiece, Bytes, Characters}


class _Stages(NamedTuple):
    normalizers: list[Fields]
    pre_tokenizers: list[Fields]
    decoders: list[Fields]
    keys: dict[int, str]  # of the model's vocabulary


def check(definition: Definition) -> None:
    """Ranks always fit: their recovered merges and ignore_merges give the same ids."""
    with_pair(definition)
    _stages(in_hugging_face_terms(definition))


def notes(definition: Definition) -> list[str]:
    found = []
    if definition.post_processor.pair is None:
        found.append(
            "The tokenizer was stored without its template for pairs of texts, so it got the one "
            "of models with the same special tokens. If you changed that one, open your own files."
        )
    if PrefixSpace() in definition.splitter.pre_tokenizers[1:]:
        found.append('tokenizers 1.0 refuses a space added after a split: use "tokenizers<1".')
    elif _has_unusual_order(definition):
        found.append('tokenizers 1.0 may refuse this order of steps: use "tokenizers<1".')
    # Qwen's own tokenizer.json says NFC too, so the file is the model's.
    if any(type(step) is UnicodeForm and step != NFC for step in steps_of(definition.normalizer)):
        found.append(
            "tokenizers before 1.0 normalizes by Unicode 9, so a few newer, rare characters get "
            "other ids there. If your text has them, normalize it with unicodedata first."
        )
    return [*found, *differences(definition)]


def write(definition: Definition) -> str:
    definition = in_hugging_face_terms(definition)
    normalizers, pre_tokenizers, decoders, keys = _stages(definition)
    model = _model(definition.model, keys)
    added = ({"id": token.id} | write_added_token(token) for token in definition.added)
    names = keys | {token.id: token.text for token in definition.added}
    post_processors = list(write_post_processor(with_pair(definition), names))
    fields: dict[str, str] = {
        "version": inline("1.0"),
        **{key: inline(value) for key, value in write_batching(definition.batching).items()},
        "added_tokens": block(map(inline, added), "[]", 1),
        "normalizer": inline(write_sequence("normalizer", normalizers)),
        "pre_tokenizer": inline(write_sequence("pre_tokenizer", pre_tokenizers)),
        "post_processor": inline(write_sequence("post_processor", post_processors)),
        "decoder": inline(write_sequence("decoder", decoders)),
        "model": members(model, 1),
    }
    return finished(members(fields, 0))


def _is_on_bytes(model: Model) -> bool:
    return isinstance(model, Bpe) and isinstance(model.alphabet, Bytes)


def _has_unusual_order(definition: Definition) -> bool:
    """tokenizers 1.0 knows Metaspace and ByteLevel only in their usual places."""
    kinds = list(map(type, definition.splitter.pre_tokenizers))
    return definition.splitter.rewrites and kinds not in ([Metaspace], [WhitespaceSplit, Metaspace])


def _stages(definition: Definition) -> _Stages:
    model, split = definition.model, list(definition.splitter.pre_tokenizers)
    normalizers, on_bytes = list(write_normalizer(definition.normalizer)), _is_on_bytes(model)
    keys = vocabulary.model_keys(model)
    decoders = list(write_decoder(definition.decoder))
    if isinstance(model, Bpe) and model.alphabet.end_symbol:
        end, normalizer, pre_tokenizer, keys = write_end_symbol(definition, model, keys)
        normalizers.append(normalizer)
        pre_tokenizers = [pre_tokenizer, *[byte_level(False, False)] * on_bytes]
        decoders = [step | {"suffix": end} if "suffix" in step else step for step in decoders]
    else:
        if on_bytes:
            split = split[:-1] if split[-1:] == [UnspellBytes()] else [*split, SpellBytes()]
        pre_tokenizers = write_pre_tokenizers(split)
    if isinstance(model, Bpe) and on_bytes:
        _check_marks(model)
        # ByteLevel joins all tokens, so it comes last, and must find spaces spelled as it does.
        decoders = [*decoders, write_replace(" ", "Ġ")] if definition.decoder else []
        decoders += spelling_steps(token.text for token in definition.added)
        decoders.append(byte_level(False, False))
    if isinstance(model, Unigram):
        _check_unigram_added(definition, keys)
    else:
        keys = vocabulary.with_added_tokens(definition, keys)
    return _Stages(normalizers, pre_tokenizers, decoders, keys)


def _check_marks(model: Bpe) -> None:
    for mark in (model.alphabet.prefix, model.alphabet.suffix):
        if model.alphabet.spell(mark.encode()) != mark:
            raise CannotHold("it works on bytes, and has a word mark that is not visible ASCII")


def _check_unigram_added(definition: Definition, keys: dict[int, str]) -> None:
    """A token that was put into this model's list would need a score, and would change paths."""
    texts = {token.text for token in definition.added}
    ids = {key: id for id, key in keys.items() if key in texts}
    outside = [token for token in definition.added if ids.get(token.text) != token.id]
    if any(token.text in ids for token in outside) or not vocabulary.are_next(outside, len(keys)):
        raise CannotHold("its added tokens do not follow the last id of its vocabulary")


def _model(model: Model, keys: dict[int, str]) -> dict[str, str]:
    fields: dict[str, str] = {key: inline(value) for key, value in _settings(model, keys).items()}
    if isinstance(model, Unigram):
        rows = zip(model.texts, model.scores, strict=True)
        fields["vocab"] = block((f"[{inline(text)}, {score}]" for text, score in rows), "[]", 2)
    else:
        fields["vocab"] = flat_block({key: id for id, key in keys.items()}, 2)
    if isinstance(model, Bpe):
        lines = [f"{keys[left]} {keys[right]}" for left, right, _ in model.merges]
        # In a string, the library takes "#version" for the header of merges.txt.
        if any(line.count(" ") > 1 or line.startswith("#version") for line in lines):
            pairs = (inline([keys[left], keys[right]]) for left, right, _ in model.merges)
            fields["merges"] = block(pairs, "[]", 2)
        else:
            fields["merges"] = flat_block(lines, 2)
    return fields


def _settings(model: Any, keys: dict[int, str]) -> Fields:
    unknown = keys.get(model.unknown_id)
    if unknown is None and (model.unknown if isinstance(model, Bpe) else True):
        unknown = max(keys.values(), key=len, default="") + "[UNK]"  # a token that there is not
    if isinstance(model, Unigram):
        return {"type": "Unigram", "unk_id": model.unknown, "byte_fallback": model.byte_fallback}
    if isinstance(model, Bpe):
        alphabet = model.alphabet
        return {
            "type": "BPE",
            "dropout": None,
            "unk_token": unknown,
            "continuing_subword_prefix": alphabet.prefix or None,
            "end_of_word_suffix": alphabet.suffix or None,
            "fuse_unk": bool(model.unknown and model.unknown.fuse),
            "byte_fallback": isinstance(alphabet, Characters) and alphabet.byte_fallback,
            "ignore_merges": vocabulary.takes_whole_chunks(model),
        }
    if isinstance(model, WordLevel):
        return {"type": "WordLevel", "unk_token": unknown}
    return {
        "type": "WordPiece",
        "unk_token": unknown,
        "continuing_subword_prefix": model.prefix,
        "max_input_chars_per_word": model.longest_chunk,
    }
