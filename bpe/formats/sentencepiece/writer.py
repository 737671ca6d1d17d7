"""Writes a .model that SentencePiece runs with the same ids."""

from bpe.errors import quoted
from bpe.formats.format import CannotHold, Files
from bpe.formats.sentencepiece import schema
from bpe.formats.sentencepiece.from_merge_list import scored_bpe
from bpe.formats.sentencepiece.protobuf import Value, message
from bpe.models.bpe import Bpe, MergeListBpe
from bpe.models.model import TokenKind
from bpe.models.scored import SentencePieceModel
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.splitting import AddedToken
from bpe.tokenizer.decoders import SentencePieceDecoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer, steps_of
from bpe.tokenizer.normalizers.edits import Prepend, Replace
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer

NAME = "tokenizer.model"
_KIND_NUMBERS = {kind: number for number, kind in schema.KINDS.items()}
_MARKING = [Prepend("▁"), Replace(" ", "▁")]
_NAMED_IDS = {schema.BOS_ID: "<s>", schema.EOS_ID: "</s>", schema.PAD_ID: "<pad>"}


def fitted(definition: Definition) -> tuple[SentencePieceModel, SentencePieceNormalizer]:
    """The tokenizer as SentencePiece would hold it, special tokens included. Raises CannotHold."""
    normalizer, splitter = _own_normalizer(definition.normalizer), definition.splitter
    model = _scored_model(definition)
    rounds = isinstance(model, SentencePieceUnigram) and not model.has_exact_sums
    may_split = not rounds and normalizer.marks_spaces and model.keeps_words_apart
    if splitter.pre_tokenizers and not (splitter.name == "sentencepiece" and may_split):
        raise CannotHold("its split changes ids, and SentencePiece has none")
    if (normalizer.charsmap or normalizer.trims_spaces) and (
        set(normalizer.kept) != set(model.texts_of("user-defined"))
    ):
        raise CannotHold("its normalizer does not keep its user-defined tokens")
    if with_nul := [text for text in model.texts if "\0" in text]:
        raise CannotHold(f"its token {quoted(with_nul[0])} holds the character NUL")
    return model, normalizer


def write(definition: Definition) -> Files:
    model, normalizer = fitted(definition)
    decoder = definition.decoder
    if not isinstance(decoder, SentencePieceDecoder):
        decoder = SentencePieceDecoder()
    pieces = (message((schema.PIECES, _piece(model, id))) for id in model.tokens)
    fields: list[tuple[int, Value]] = [
        (schema.TRAINER, _trainer(model, normalizer, decoder, definition.added)),
        (schema.NORMALIZER, _normalizer(normalizer)),
    ]
    if isinstance(decoder.denormalizer, SentencePieceNormalizer):
        fields.append((schema.DENORMALIZER, _normalizer(decoder.denormalizer)))
    return {NAME: b"".join(pieces) + message(*fields)}


def _own_normalizer(normalizer: Normalizer | None) -> SentencePieceNormalizer:
    if isinstance(normalizer, SentencePieceNormalizer):
        return normalizer
    if (steps := steps_of(normalizer)) in (_MARKING, _MARKING[1:]):
        return SentencePieceNormalizer(adds_space=steps == _MARKING)
    raise CannotHold("it does not treat spaces as SentencePiece does")


def _scored_model(definition: Definition) -> SentencePieceModel:
    model, texts = definition.model, _texts(definition)
    controls = {token.id for token in definition.added} - {model.unknown_id}
    if isinstance(model, MergeListBpe):
        return scored_bpe(model, texts, controls)
    assert isinstance(model, SentencePieceModel)  # the format holds no other
    if clashes := [id for id in controls if id in model.tokens and model.kind(id) != "control"]:
        raise CannotHold(f"its special token {quoted(texts[clashes[0]])} is an ordinary token too")
    if not (more := len(texts) - len(model.texts)):
        return model
    if not set(model.texts).isdisjoint(texts[-more:]):
        raise CannotHold("one of its special tokens is an ordinary token too")
    kinds: dict[int, TokenKind] = {**model.kinds, **dict.fromkeys(controls, "control")}
    return type(model)(tuple(texts), model.scores + (0.0,) * more, kinds)


def _texts(definition: Definition) -> list[str]:
    for token in definition.added:
        if not token.special or token.lstrip or token.rstrip or token.single_word:
            raise CannotHold(f"its added token {quoted(token.text)} is not a plain special token")
    try:
        texts = {id: token.decode() for id, token in definition.model.tokens.items()}
    except UnicodeDecodeError:
        raise CannotHold("some of its tokens are not whole characters") from None
    texts |= {token.id: token.text for token in definition.added}
    if max(texts, default=0) >= len(texts):
        raise CannotHold("there are gaps between its ids")
    return [texts[id] for id in range(len(texts))]


def _piece(model: SentencePieceModel, id: int) -> bytes:
    kind = [(schema.KIND, _KIND_NUMBERS[model.kind(id)])] * (id in model.kinds)
    return message((schema.TEXT, model.tokens[id]), (schema.SCORE, model.scores[id]), *kind)


def _trainer(
    model: SentencePieceModel,
    normalizer: SentencePieceNormalizer,
    decoder: SentencePieceDecoder,
    added: tuple[AddedToken, ...],
) -> bytes:
    ids = {model.texts[id]: id for id in model.kinds}
    unknown = next(iter(model.texts_of("unknown")), "<unk>")
    # A token has one kind. So we say that the unknown one is special too in a setting that
    # SentencePiece reads only in training.
    is_special = any(token.text == unknown for token in added)
    return message(
        (schema.MODEL_TYPE, schema.BPE if isinstance(model, Bpe) else schema.UNIGRAM),
        (schema.VOCAB_SIZE, len(model.texts)),
        (schema.SPACE_IS_SUFFIX, normalizer.space_is_suffix),
        *[(schema.CONTROL_SYMBOL, unknown.encode())] * is_special,
        (schema.BYTE_FALLBACK, bool(model.byte_ids)),
        (schema.UNKNOWN_ID, ids.get(unknown, -1)),
        *((number, ids.get(text, -1)) for number, text in _NAMED_IDS.items()),
        (schema.UNKNOWN_TEXT, decoder.unknown_text.encode()),
        (schema.UNKNOWN_PIECE, unknown.encode()),
    )


def _normalizer(normalizer: SentencePieceNormalizer) -> bytes:
    return message(
        (schema.NAME, b"user_defined" if normalizer.charsmap else b"identity"),
        (schema.CHARSMAP, normalizer.charsmap),
        (schema.ADDS_SPACE, normalizer.adds_space),
        (schema.TRIMS_SPACES, normalizer.trims_spaces),
        (schema.MARKS_SPACES, normalizer.marks_spaces),
    )
