"""The steps that transformers' classes put around a vocabulary, in place of the file's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bpe import limits
from bpe.errors import BpeError
from bpe.formats.json_text import Fields, field
from bpe.formats.sentencepiece.to_hugging_face import hugging_face_decoder
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.scored import SPACE_MARK, SentencePieceModel
from bpe.models.unigram import Unigram
from bpe.splitting import AddedToken, Pattern, PrefixSpace, PreTokenizer, Splitter, named
from bpe.splitting.classes import Punctuation, WhitespaceSplit
from bpe.splitting.metaspace import Metaspace
from bpe.tokenizer.decoders import (
    RestoreSpaces,
    SentencePieceDecoder,
)
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence
from bpe.tokenizer.normalizers.character_maps import Lowercase, StripAccents
from bpe.tokenizer.normalizers.edits import Replace, Strip
from bpe.tokenizer.normalizers.precompiled import Precompiled
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm

Prepend = Literal["always", "first", "never"]


def gpt2(read: Definition, settings: Fields) -> Definition:
    prefix = (PrefixSpace(),) * field(settings, "add_prefix_space", bool, False)
    return replace(read, splitter=Splitter((*prefix, Pattern(named.PATTERNS["gpt2"]))))


def neox(read: Definition, settings: Fields) -> Definition:
    return replace(gpt2(read, settings), normalizer=OldUnicodeForm("NFC"))


def qwen2(read: Definition, settings: Fields) -> Definition:
    prefix = (PrefixSpace(),) * field(settings, "add_prefix_space", bool, False)
    splitter = Splitter((Pattern(named.PATTERNS["qwen"]), *prefix))
    return replace(read, splitter=splitter, normalizer=OldUnicodeForm("NFC"))


def llama(read: Definition, settings: Fields) -> Definition:
    prepend = _prepend(settings)
    if prepend == "always" and not field(settings, "legacy", bool, False):
        prepend = "first"
    steps = (Metaspace(SPACE_MARK, prepend, False), *read.splitter.pre_tokenizers)
    return _bpe(read, None, Splitter(steps), strips=prepend != "never")


def gemma(read: Definition, settings: Fields) -> Definition:
    return _bpe(read, Replace(" ", SPACE_MARK), read.splitter, strips=False)


def t5(read: Definition, settings: Fields) -> Definition:
    count = min(field(settings, "extra_ids", int, 100), limits.ADDED_TOKENS + 1)
    sentinels = [f"<extra_id_{number}>" for number in reversed(range(count))]
    return _unigram(read, _charsmap(read), WhitespaceSplit(), "always", last=sentinels)


def xlm_roberta(read: Definition, settings: Fields) -> Definition:
    """fairseq put <pad> among the first tokens, so every later id is one higher."""
    first = ("<s>", "<pad>", "</s>", "<unk>")
    return _unigram(read, _charsmap(read), WhitespaceSplit(), _prepend(settings), first, ["<mask>"])


def albert(read: Definition, settings: Fields) -> Definition:
    normalizers: list[Normalizer] = [Replace("``", '"'), Replace("''", '"')]
    if not field(settings, "keep_accents", bool, False):
        normalizers += [OldUnicodeForm("NFKD"), StripAccents()]
    normalizers += [Lowercase()] * field(settings, "do_lower_case", bool, True)
    return _unigram(read, [*normalizers, *_charsmap(read)], WhitespaceSplit(), _prepend(settings))


def deberta(read: Definition, settings: Fields) -> Definition:
    normalizers: list[Normalizer] = [Lowercase()] * field(settings, "do_lower_case", bool, False)
    strip = Strip(left=False, right=True)
    if charsmap := _charsmap(read):
        normalizers += [*charsmap, strip, Replace(" {2,}", " ", is_regex=True)]
    else:
        spaces = Replace(r"\s{2,}|[\n\r\t]", " ", is_regex=True)
        normalizers += [spaces, OldUnicodeForm("NFC"), strip]
    split = Punctuation() if field(settings, "split_by_punct", bool, False) else None
    return _unigram(
        read, normalizers, split, "first" if _prepend(settings) == "never" else "always"
    )


def _prepend(settings: Fields) -> Prepend:
    return "always" if field(settings, "add_prefix_space", bool, True) else "never"


def _charsmap(read: Definition) -> list[Normalizer]:
    assert isinstance(read.normalizer, SentencePieceNormalizer)
    return [Precompiled(read.normalizer.charsmap)] if read.normalizer.charsmap else []


def _unigram(
    read: Definition,
    normalizers: Sequence[Normalizer],
    split: PreTokenizer | None,
    prepend: Prepend,
    first: Sequence[str] = (),
    last: Sequence[str] = (),
) -> Definition:
    """`first` take the place of the file's first three tokens, and `last` follow its own."""
    own = read.model
    assert isinstance(own, SentencePieceModel)
    start = 3 if first else 0
    texts = (*first, *own.texts[start:], *last)
    scores = (*[0.0] * len(first), *own.scores[start:], *[0.0] * len(last))
    ids = {text: id for id, text in enumerate(texts)}
    unknown = ids["<unk>"] if first else own.unknown_id
    specials = dict.fromkeys([*own.texts_of("control"), *last])
    return Definition(
        Unigram(texts, scores, unknown),
        Splitter((*([split] if split else []), Metaspace(SPACE_MARK, prepend, True))),
        tuple(AddedToken(text, ids[text]) for text in specials if text in ids),
        NormalizerSequence(tuple(normalizers))
        if normalizers[1:]
        else next(iter(normalizers), None),
        decoder=RestoreSpaces(SPACE_MARK, prepend != "never"),
    )


def _bpe(
    read: Definition, normalizer: Normalizer | None, splitter: Splitter, *, strips: bool
) -> Definition:
    """It merges by score, as the model was trained. transformers goes by id, which can differ."""
    if not isinstance(model := read.model, ScoredBpe):
        raise BpeError('Its class is for BPE, but the model is Unigram. Correct "tokenizer_class".')
    added = tuple(
        AddedToken(model.texts[id], id, special=kind == "control")
        for id, kind in model.kinds.items()
        if kind in ("control", "user-defined")
    )
    decoder = hugging_face_decoder(SentencePieceDecoder(True, "first" if strips else "none"))
    return Definition(model, splitter, added, normalizer, decoder=decoder)
