"""A SentencePiece model in Hugging Face's stages, where those give equal ids."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bpe.errors import quoted
from bpe.formats.format import CannotHold
from bpe.models.bpe import MergeListBpe
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.merges import Merge
from bpe.models.scored import SentencePieceModel
from bpe.models.unigram.model import Unigram
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.splitting import Splitter
from bpe.splitting.pre_tokenizers import Pattern
from bpe.tokenizer import decoders
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence, steps_of
from bpe.tokenizer.normalizers.edits import Prepend, Replace
from bpe.tokenizer.normalizers.precompiled import Precompiled
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer


def in_hugging_face_terms(definition: Definition) -> Definition:
    """`definition` with each of SentencePiece's own stages replaced by its equal."""
    model, normalizer, decoder = definition.model, definition.normalizer, definition.decoder
    if SentencePieceNormalizer in map(type, steps := steps_of(normalizer)):
        normalizer = NormalizerSequence(tuple(map(_normalizer, steps)))
    if isinstance(decoder, decoders.SentencePieceDecoder):
        decoder = hugging_face_decoder(decoder)
    splitter = definition.splitter
    if isinstance(model, ScoredBpe):
        if whole := sorted(model.texts_of("user-defined"), key=len, reverse=True):
            apart = Pattern("|".join(map(re.escape, whole)))  # each is then a whole chunk
            splitter = Splitter((apart, *splitter.pre_tokenizers))
        model = _merge_list(model)
    elif isinstance(model, SentencePieceUnigram):
        model = _unigram(model)
    return replace(
        definition, model=model, normalizer=normalizer, splitter=splitter, decoder=decoder
    )


def differences(definition: Definition) -> Iterator[str]:
    """Where the ids may still differ."""
    model = definition.model
    if isinstance(model, SentencePieceUnigram) and not model.has_exact_sums:
        yield (
            "Hugging Face adds up scores more exactly than SentencePiece. If two ways to cut a "
            "word have almost the same sum, as in a run of dashes, it may take the other one."
        )
    normalizer = definition.normalizer
    if isinstance(normalizer, SentencePieceNormalizer) and normalizer.charsmap:
        yield (
            "Hugging Face may normalize a letter otherwise than SentencePiece if combining marks "
            "follow it. Normalize such text to NFKC first."
        )


def _normalizer(own: Normalizer) -> Normalizer:
    if not isinstance(own, SentencePieceNormalizer):
        return own
    if own.space_is_suffix or not own.marks_spaces:
        raise CannotHold("it treats spaces in a way that only SentencePiece does")
    unguarded = replace(own, kept=())
    for text in own.kept:
        if unguarded.apply(f"0{text}0") != own.apply(f"0{text}0"):
            raise CannotHold(f"Hugging Face would normalize its user-defined token {quoted(text)}")
    steps: list[Normalizer] = [Precompiled(own.charsmap)] if own.charsmap else []
    if own.trims_spaces:
        steps += Replace(" {2,}", " ", True), Replace(r"\A |[ ▁]+\Z", "", True)
    return NormalizerSequence((*steps, *[Prepend("▁")] * own.adds_space, Replace(" ", "▁")))


def _unigram(model: SentencePieceUnigram) -> Unigram:
    """Hugging Face knows no kinds of token, so scores must say which ones it may find in text."""
    lowest = min((-1.0, *map(model.scores.__getitem__, model.findable.values())))
    scores = list(model.scores)
    for id, kind in model.kinds.items():
        size = len(model.tokens[id])
        scores[id] = 0.1 * (size - 1) if kind == "user-defined" else lowest * (size + 1)
    _refuse_single_characters(model)
    return Unigram(model.texts, tuple(scores), model.unknown_id, bool(model.byte_ids))


def _refuse_single_characters(model: SentencePieceModel) -> None:
    for id, kind in model.kinds.items():
        if kind != "user-defined" and len(text := model.texts[id]) == 1:
            raise CannotHold(f"Hugging Face would find its {kind} token {quoted(text)} in text")


def hugging_face_decoder(own: decoders.SentencePieceDecoder) -> decoders.Decoder:
    if own.denormalizer:
        raise CannotHold("it has a denormalizer")
    return decoders.DecoderSequence(
        (
            decoders.ReplaceInTokens("▁", " "),
            *[decoders.ByteFallback()] * own.byte_fallback,
            decoders.Fuse(),
            *[decoders.StripTokens(" ", 1, 0)] * (own.strips != "none"),
        )
    )


def _merge_list(model: ScoredBpe) -> MergeListBpe:
    _refuse_single_characters(model)
    whole = model.texts_of("user-defined")
    if whole and len(model.merges) < model.merge_count:
        raise CannotHold("it has both user-defined tokens and tokens that no merge makes")
    merges: list[Merge] = []
    for _, group in groupby(model.merges, lambda merge: model.scores[merge.id]):
        merges += _in_order(list(group), model)
    return MergeListBpe(
        model.tokens,
        merges,
        alphabet=model.alphabet,
        whole_chunks=bool(whole),
        unknown=model.unknown,
    )


def _in_order(tied: list[Merge], model: ScoredBpe) -> list[Merge]:
    """A list has no ties, so merges of equal score must have an order that changes nothing.

    All the runs of one character have one, such as Mistral's runs of spaces. They join from the
    left, so the leftmost pair that can join is always the longest too.
    """
    if len(tied) == 1:
        return tied
    first = model.texts[tied[0].id]
    runs = {merge for merge in model.merges if not model.texts[merge.id].strip(first[0])}
    if runs != set(tied):
        raise CannotHold(
            f"its tokens {quoted(first)} and {quoted(model.texts[tied[1].id])} have equal scores, "
            "which a merge list cannot say"
        )
    return sorted(tied, key=lambda merge: len(model.texts[merge.id]), reverse=True)
