"""Every component that a file can hold.

To add one, give its class a `stored_name` and list it here. Our own file stores that name and the
names of the class's arguments, so they never change. Each argument must be kept in an attribute of
the same name; `bpe.formats.native.values` lists the types that it may have.
"""

from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cache
from inspect import Parameter, signature
from typing import Any, NamedTuple, get_args, get_type_hints

from bpe.models import Model
from bpe.models.bpe import Alphabet
from bpe.models.bpe.alphabets import Bytes, Characters
from bpe.models.bpe.byte_letters import SpellBytes, UnspellBytes
from bpe.models.bpe.model import MergeListBpe, RankBpe
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.unigram.model import Unigram
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.models.word_level import WordLevel
from bpe.models.wordpiece.learned import LearnedWordPiece
from bpe.models.wordpiece.model import WordPiece
from bpe.splitting import PreTokenizer
from bpe.splitting.classes import BertSplit, Punctuation, Scripts, WhitespaceSplit, WordsAndSymbols
from bpe.splitting.metaspace import Metaspace
from bpe.splitting.pre_tokenizers import FixedLength, Pattern, PrefixSpace
from bpe.splitting.replacement import Replacement
from bpe.splitting.word_splits import Words
from bpe.tokenizer import decoders
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence
from bpe.tokenizer.normalizers.bert import BertNormalizer
from bpe.tokenizer.normalizers.character_maps import ByteLetters, Lowercase, Nmt, StripAccents
from bpe.tokenizer.normalizers.edits import Prepend, Replace, Strip
from bpe.tokenizer.normalizers.precompiled import Precompiled
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm, UnicodeForm


def _by_name(*kinds: type) -> dict[str, type]:
    return {vars(kind)["stored_name"]: kind for kind in kinds}


TABLES = {
    "normalizer": _by_name(
        UnicodeForm,
        SentencePieceNormalizer,
        Precompiled,
        OldUnicodeForm,
        BertNormalizer,
        Lowercase,
        StripAccents,
        Nmt,
        ByteLetters,
        Prepend,
        Replace,
        Strip,
        NormalizerSequence,
    ),
    "pre-tokenizer": _by_name(
        Pattern,
        Words,
        PrefixSpace,
        WhitespaceSplit,
        BertSplit,
        WordsAndSymbols,
        Punctuation,
        Metaspace,
        FixedLength,
        Scripts,
        SpellBytes,
        UnspellBytes,
    ),
    "model": _by_name(
        MergeListBpe,
        RankBpe,
        ScoredBpe,
        WordLevel,
        WordPiece,
        LearnedWordPiece,
        Unigram,
        SentencePieceUnigram,
    ),
    "alphabet": _by_name(Bytes, Characters),
    "decoder": _by_name(
        decoders.SentencePieceDecoder,
        decoders.EndOfWord,
        decoders.JoinWords,
        decoders.RestoreSpaces,
        decoders.JoinWithSpaces,
        decoders.ByteFallback,
        decoders.ReadByteLetters,
        decoders.Ctc,
        decoders.ReplaceInTokens,
        decoders.StripTokens,
        decoders.Fuse,
        decoders.DecoderSequence,
    ),
}
_STAGES: dict[object, str] = {
    Normalizer: "normalizer",
    PreTokenizer: "pre-tokenizer",
    Model: "model",
    Alphabet: "alphabet",
    decoders.Decoder: "decoder",
}


class Argument(NamedTuple):
    name: str
    hint: Any
    default: Any

    @property
    def is_required(self) -> bool:
        return self.default is Parameter.empty


def name_of(component: object) -> str | None:
    """None for a subclass without a name of its own: it may give other ids."""
    name: str | None = vars(type(component)).get("stored_name")
    return name


def stage_of(hint: object) -> str | None:
    """The stage whose protocol `hint` is: "pre-tokenizer" for PreTokenizer."""
    return _STAGES.get(hint)


def arguments_of(holder: object) -> tuple[Argument, ...]:
    kind: type = type(holder)
    return arguments(kind)


@cache
def arguments(kind: type[Any]) -> tuple[Argument, ...]:
    is_record = is_dataclass(kind) or issubclass(kind, tuple)
    hints = get_type_hints(kind if is_record else kind.__init__)
    parameters = signature(kind).parameters.values()
    return tuple(Argument(each.name, hints[each.name], each.default) for each in parameters)


def components_of(definition: Definition) -> Iterator[tuple[str, object]]:
    """Each component with its stage, and then those within it."""
    yield from _within(definition)
    for step in definition.splitter.pre_tokenizers:
        yield "pre-tokenizer", step


def runs_custom_pattern(definition: Definition) -> bool:
    """Whether it runs a regular expression from a file, which may never finish."""
    components = (component for _, component in components_of(definition))
    return any(isinstance(each, Pattern | Replacement) and each.is_custom for each in components)


def _within(holder: object) -> Iterator[tuple[str, object]]:
    for argument in arguments_of(holder):
        for stage in filter(None, map(stage_of, (argument.hint, *get_args(argument.hint)))):
            held = getattr(holder, argument.name)
            for component in held if type(held) in (tuple, list) else filter(None, [held]):
                yield stage, component
                yield from _within(component)
