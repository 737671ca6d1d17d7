"""Reads a .model with the ids and the decoding of SentencePiece itself."""

from collections.abc import Mapping
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText, too_many_entries
from bpe.formats.format import Reading
from bpe.formats.sentencepiece import schema
from bpe.formats.sentencepiece.protobuf import FLOAT_32, Value, damaged, fields
from bpe.models import MergingModel
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.model import TokenKind
from bpe.models.scored import SentencePieceModel
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.splitting import AddedToken, Splitter
from bpe.tokenizer.decoders import SentencePieceDecoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer

Settings = Mapping[int, Value]
Typed = TypeVar("Typed", int, float, bytes)

_MOST_PIECE_FIELDS = 8


class _Pieces(NamedTuple):
    texts: list[str]
    scores: list[float]
    kinds: dict[int, TokenKind]


def read(file: FileText) -> Reading:
    pieces, settings = _parse(file.data)
    if not settings.keys() & {schema.TRAINER, schema.NORMALIZER}:
        raise damaged("it ends before its settings")
    trainer = settings.get(schema.TRAINER, {})
    model = _model(pieces, _get(trainer, schema.MODEL_TYPE, schema.UNIGRAM))
    if bool(_get(trainer, schema.BYTE_FALLBACK, 0)) != bool(model.byte_ids):
        raise damaged("its byte tokens and its setting for byte fallback disagree")
    normalizer = _normalizer(
        settings.get(schema.NORMALIZER, {}),
        space_is_suffix=bool(_get(trainer, schema.SPACE_IS_SUFFIX, 0)),
        kept=model.texts_of("user-defined"),
    )
    denormalizer = _normalizer(settings.get(schema.DENORMALIZER, {}))
    decoder = SentencePieceDecoder(
        byte_fallback=bool(model.byte_ids),
        strips=_strips(normalizer),
        hidden=model.texts_of("control"),
        unknown=next(iter(model.texts_of("unknown")), None),
        unknown_text=_text(_get(trainer, schema.UNKNOWN_TEXT, " ⁇ ".encode())),
        denormalizer=denormalizer if denormalizer.charsmap else None,
    )
    marked = trainer.get(schema.CONTROL_SYMBOL)  # see the writer
    controls = (
        id
        for id, kind in model.kinds.items()
        if kind == "control" or (kind == "unknown" and model.texts[id].encode() == marked)
    )
    added = tuple(AddedToken(model.texts[id], id) for id in controls)
    splitter = _splitter(model, normalizer)
    return Reading(Definition(model, splitter, added, normalizer, decoder=decoder))


def _strips(normalizer: SentencePieceNormalizer) -> Literal["none", "first", "leading"]:
    return "leading" if normalizer.trims_spaces else "first" if normalizer.adds_space else "none"


def _parse(data: bytes) -> tuple[_Pieces, dict[int, dict[int, Value]]]:
    pieces, settings = _Pieces([], [], {}), dict[int, dict[int, Value]]()
    room = limits.VOCAB_SIZE + limits.ADDED_TOKENS  # so that a file of tiny fields ends quickly
    for number, value in fields(data):
        if number == schema.PIECES:
            text, score, kind = _piece(_typed(value, bytes))
            if kind != "normal":
                pieces.kinds[len(pieces.texts)] = kind
            pieces.texts.append(_text(text))
            pieces.scores.append(score)
        elif number in (schema.TRAINER, schema.NORMALIZER, schema.DENORMALIZER):
            inner = list(islice(fields(_typed(value, bytes)), room))
            settings.setdefault(number, {}).update(inner)
            room -= len(inner)
        if (room := room - 1) < 0:
            raise too_many_entries()
    return pieces, settings


def _piece(data: bytes) -> tuple[bytes, float, TokenKind]:
    # Nearly all are a short text and then a score, which is read faster this way.
    if 7 < len(data) < 128 and data[0] == 0x0A and data[1] == len(data) - 7 and data[-5] == 0x15:
        return data[2:-5], FLOAT_32.unpack(data[-4:])[0], "normal"
    piece = dict(islice(fields(data), _MOST_PIECE_FIELDS))
    if (kind := _get(piece, schema.KIND, 1)) not in schema.KINDS:
        raise damaged(f"a token is of the unknown kind {kind}")
    return _get(piece, schema.TEXT, b""), _get(piece, schema.SCORE, 0.0), schema.KINDS[kind]


def _model(pieces: _Pieces, model_type: int) -> SentencePieceModel:
    texts, scores, kinds = tuple(pieces.texts), tuple(pieces.scores), pieces.kinds
    if model_type == schema.UNIGRAM:
        return SentencePieceUnigram(texts, scores, kinds)
    if model_type in (schema.BPE, schema.CHARACTER):
        model = ScoredBpe(texts, scores, kinds)
        if model_type == schema.CHARACTER and model.merged_ids:
            text = texts[model.merged_ids[0]]
            raise damaged(f"it is a character model, but has the token {quoted(text)}")
        return model
    name = "word" if model_type == schema.WORD else str(model_type)
    raise BpeError(
        f"This SentencePiece model is of the type {quoted(name)}, which cannot be opened. "
        "Open one of the type unigram, bpe or char."
    )


def _normalizer(
    settings: Settings, *, space_is_suffix: bool = False, kept: tuple[str, ...] = ()
) -> SentencePieceNormalizer:
    return SentencePieceNormalizer(
        charsmap=_get(settings, schema.CHARSMAP, b""),
        adds_space=bool(_get(settings, schema.ADDS_SPACE, 1)),
        space_is_suffix=space_is_suffix,
        trims_spaces=bool(_get(settings, schema.TRIMS_SPACES, 1)),
        marks_spaces=bool(_get(settings, schema.MARKS_SPACES, 1)),
        kept=kept,
    )


def _splitter(model: SentencePieceModel, normalizer: SentencePieceNormalizer) -> Splitter:
    """SentencePiece has no split. But where no token spans two words, BPE may take each alone.

    Unigram may not: its rounding depends on all the text before a word.
    """
    if isinstance(model, MergingModel) and normalizer.marks_spaces and model.keeps_words_apart:
        return Splitter.choose("sentencepiece")
    return Splitter(())


def _get(message: Settings, number: int, default: Typed) -> Typed:
    return _typed(message.get(number, default), type(default))


def _typed(value: Value, kind: type[Typed]) -> Typed:
    if not isinstance(value, kind):
        raise damaged("a field holds the wrong kind of value")
    return value


def _text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise damaged(f"the text {quoted(data)} is not UTF-8") from None
