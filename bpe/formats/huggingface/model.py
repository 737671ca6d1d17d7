"""Hugging Face's models as ours."""

import re
from collections.abc import Collection, Mapping

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.gpt2 import spelled_vocab
from bpe.formats.huggingface.components import text_field, unsupported
from bpe.formats.json_text import Fields, LongNumber, field, wrong_value
from bpe.models import Merge, Model
from bpe.models.bpe import Alphabet, Bytes, Characters, MergeListBpe, Unknown
from bpe.models.bpe.byte_spelling import unspell
from bpe.models.model import check_token_count
from bpe.models.unigram import Unigram, written_score
from bpe.models.word_level import WordLevel
from bpe.models.wordpiece import WordPiece

Ids = Mapping[str, int]

_MODELS = ("BPE", "Unigram", "WordLevel", "WordPiece")
_NUMBERS = (float, int, LongNumber)


def model_type(model: Fields) -> str:
    """Older files do not name their model."""
    if "merges" in model:
        implied = "BPE"
    elif isinstance(model.get("vocab"), list):
        implied = "Unigram"
    else:
        implied = "WordPiece" if "max_input_chars_per_word" in model else "WordLevel"
    if (kind := field(model, "type", str, implied)) not in _MODELS:
        raise unsupported("model", kind)
    if kind == "BPE" and model.get("dropout"):
        raise BpeError(
            'This is a BPE tokenizer with dropout, whose ids are random. Set "dropout" to null.'
        )
    return kind


def read_ids(model: Fields) -> Ids:
    """The id of each key. A Unigram model lists its keys, and of two alike the later one counts."""
    if model_type(model) != "Unigram":
        return spelled_vocab.checked_ids(field(model, "vocab", dict))
    rows = field(model, "vocab", list)
    check_token_count(len(rows))
    for row in rows:
        text, score = row if type(row) is list and len(row) == 2 else (None, 0)
        if not (type(text) is str and type(score) in _NUMBERS and abs(score) < 1e308):
            raise wrong_value("An entry", "a token and its score", row)
    return {row[0]: id for id, row in enumerate(rows)}


def read_model(model: Fields, ids: Ids) -> Model:
    """The model as one that works on characters."""
    if (kind := model_type(model)) == "Unigram":
        return _read_unigram(model)
    try:
        tokens = {id: key.encode() for key, id in ids.items()}
    except UnicodeEncodeError as error:
        raise BpeError(
            f"The token {quoted(error.object)} holds half a character. Correct or remove it."
        ) from None
    if kind == "BPE":
        byte_fallback = field(model, "byte_fallback", bool, False)
        alphabet = Characters(byte_fallback=byte_fallback, **_marks(model))
        return _merge_list(model, ids, tokens, _merges(model, ids), alphabet)
    unknown_id = ids.get(field(model, "unk_token", str))
    if kind == "WordLevel":
        return WordLevel(tokens, unknown_id)
    prefix = text_field(model, "continuing_subword_prefix")
    longest = min(field(model, "max_input_chars_per_word", int), limits.TOKEN_ID)
    return WordPiece(tokens, unknown_id, prefix=prefix, longest_chunk=longest)


def read_byte_level(
    model: Fields, ids: Ids, added: Collection[str], hidden: Collection[str]
) -> Model | None:
    """The model as one that works on bytes, if that gives the same ids.

    `hidden` are those of the `added` tokens that never reach the model as a whole chunk.
    """
    marks, whole_chunks = _marks(model), field(model, "ignore_merges", bool, False)
    if field(model, "byte_fallback", bool, False) or not all(map(is_own_spelling, marks.values())):
        return None
    merges = _merges(model, ids)
    merging, tokens = set().union(*merges), {}
    prefix, suffix = map(re.escape, marks.values())
    symbol = re.compile(f"(?s)({prefix})?.({suffix})?")
    for key, id in ids.items():
        if (token := unspell(key)) is not None and key not in added:
            tokens[id] = token
        elif id in merging or symbol.fullmatch(key) or (whole_chunks and key not in hidden):
            if is_own_spelling(key):
                tokens[id] = key.encode()
            elif token is not None or id in merging or key not in added:
                return None
        elif key not in added:
            tokens[id] = key.encode(errors="replace")  # no text gives it, but its id decodes
    return _merge_list(model, ids, tokens, merges, Bytes(**marks))


def is_own_spelling(text: str) -> bool:
    return text.isascii() and unspell(text) is not None


def _marks(model: Fields) -> dict[str, str]:
    return {
        "prefix": text_field(model, "continuing_subword_prefix", ""),
        "suffix": text_field(model, "end_of_word_suffix", ""),
    }


def _merge_list(
    model: Fields, ids: Ids, tokens: Mapping[int, bytes], merges: list[Merge], alphabet: Alphabet
) -> MergeListBpe:
    whole_chunks = field(model, "ignore_merges", bool, False)
    return MergeListBpe(
        tokens, merges, alphabet=alphabet, whole_chunks=whole_chunks, unknown=_unknown(model, ids)
    )


def _merges(model: Fields, ids: Ids) -> list[Merge]:
    prefix, pairs = _marks(model)["prefix"], list(map(_pair, field(model, "merges", list)))
    for left, right in pairs if prefix else ():
        if not right.startswith(prefix):  # the library would cut off its start all the same
            raise BpeError(
                f"The merge of {quoted(left)} and {quoted(right)} lacks the prefix "
                f"{quoted(prefix)} in its second part. Correct it."
            )
    return spelled_vocab.merges_by_id(ids, pairs, prefix)


def _pair(merge: object) -> spelled_vocab.Pair:
    pair = merge.split(" ") if type(merge) is str else merge
    if type(pair) is list and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str:
        return pair
    raise wrong_value("A merge", "two tokens", merge)


def _unknown(model: Fields, ids: Ids) -> Unknown | None:
    if model.get("unk_token") is None:
        return None
    if (name := field(model, "unk_token", str)) not in ids:
        return Unknown(None)
    return Unknown(ids[name], field(model, "fuse_unk", bool, False))


def _read_unigram(model: Fields) -> Model:
    rows = model["vocab"]
    return Unigram(
        tuple(text for text, _ in rows),
        tuple(written_score(n.text) if type(n) is LongNumber else float(n) for _, n in rows),
        None if model.get("unk_id") is None else field(model, "unk_id", int),
        field(model, "byte_fallback", bool, False),
    )
