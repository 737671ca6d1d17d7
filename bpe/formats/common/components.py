"""Every component that a file can hold: one table a stage, from a name to a class.

To add one, add its row. The name is what our own file stores, so it never changes, and neither do
the names of the class's arguments. Each argument must be kept in an attribute of the same name;
`bpe.formats.native.values` lists the types that it may have. A module is imported only when a
file names its component.
"""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cache
from importlib import import_module
from inspect import Parameter, signature
from typing import Any, NamedTuple, get_args, get_type_hints

NORMALIZERS = {
    "unicode-form": "bpe.tokenizer.normalizers.unicode_forms:UnicodeForm",
    "sentencepiece": "bpe.tokenizer.normalizers.sentencepiece:SentencePieceNormalizer",
    "precompiled": "bpe.tokenizer.normalizers.precompiled:Precompiled",
    "unicode-9-form": "bpe.tokenizer.normalizers.old_forms:OldUnicodeForm",
    "bert": "bpe.tokenizer.normalizers.bert:BertNormalizer",
    "lowercase": "bpe.tokenizer.normalizers.character_maps:Lowercase",
    "strip-accents": "bpe.tokenizer.normalizers.character_maps:StripAccents",
    "nmt": "bpe.tokenizer.normalizers.character_maps:Nmt",
    "byte-letters": "bpe.tokenizer.normalizers.character_maps:ByteLetters",
    "prepend": "bpe.tokenizer.normalizers.prepend:Prepend",
    "replace": "bpe.tokenizer.normalizers.replace:Replace",
    "strip": "bpe.tokenizer.normalizers.strip:Strip",
    "sequence": "bpe.tokenizer.normalizers.sequence:NormalizerSequence",
}

PRE_TOKENIZERS = {
    "pattern": "bpe.splitting.pre_tokenizers:Pattern",
    "words": "bpe.splitting.word_splits:Words",
    "prefix-space": "bpe.splitting.pre_tokenizers:PrefixSpace",
    "whitespace": "bpe.splitting.classes:WhitespaceSplit",
    "bert": "bpe.splitting.classes:BertSplit",
    "words-and-symbols": "bpe.splitting.classes:WordsAndSymbols",
    "punctuation": "bpe.splitting.classes:Punctuation",
    "metaspace": "bpe.splitting.metaspace:Metaspace",
    "fixed-length": "bpe.splitting.fixed_length:FixedLength",
    "scripts": "bpe.splitting.scripts:Scripts",
    "spell-bytes": "bpe.models.bpe.byte_letters:SpellBytes",
    "unspell-bytes": "bpe.models.bpe.byte_letters:UnspellBytes",
}

MODELS = {
    "bpe": "bpe.models.bpe.model:MergeListBpe",
    "ranks": "bpe.models.bpe.model:RankBpe",
    "sentencepiece-bpe": "bpe.models.bpe.scored:ScoredBpe",
    "word-level": "bpe.models.word_level:WordLevel",
    "wordpiece": "bpe.models.wordpiece.model:WordPiece",
    "learned-wordpiece": "bpe.models.wordpiece.learned:LearnedWordPiece",
    "unigram": "bpe.models.unigram.model:Unigram",
    "sentencepiece-unigram": "bpe.models.unigram.sentencepiece:SentencePieceUnigram",
}

ALPHABETS = {
    "bytes": "bpe.models.bpe.alphabets:Bytes",
    "characters": "bpe.models.bpe.alphabets:Characters",
}

DECODERS = {
    "sentencepiece": "bpe.tokenizer.decoders.sentencepiece:SentencePieceDecoder",
    "end-of-word": "bpe.tokenizer.decoders.end_of_word:EndOfWord",
    "wordpiece": "bpe.tokenizer.decoders.wordpiece:JoinWords",
    "metaspace": "bpe.tokenizer.decoders.metaspace:RestoreSpaces",
    "spaces": "bpe.tokenizer.decoders.spaces:JoinWithSpaces",
    "byte-fallback": "bpe.tokenizer.decoders.byte_fallback:ByteFallback",
    "byte-letters": "bpe.tokenizer.decoders.byte_level:ReadByteLetters",
    "ctc": "bpe.tokenizer.decoders.ctc:Ctc",
    "replace": "bpe.tokenizer.decoders.replace:ReplaceInTokens",
    "strip": "bpe.tokenizer.decoders.strip:StripTokens",
    "fuse": "bpe.tokenizer.decoders.fuse:Fuse",
    "sequence": "bpe.tokenizer.decoders.sequence:DecoderSequence",
}

TABLES: Mapping[str, Mapping[str, str]] = {
    "normalizer": NORMALIZERS,
    "pre-tokenizer": PRE_TOKENIZERS,
    "model": MODELS,
    "alphabet": ALPHABETS,
    "decoder": DECODERS,
}
_STAGE_OF_PROTOCOL = {stage.title().replace("-", ""): stage for stage in TABLES}


class Argument(NamedTuple):
    name: str
    hint: Any
    default: Any

    @property
    def is_required(self) -> bool:
        return self.default is Parameter.empty


def class_named(stage: str, name: str) -> type:
    module, _, attribute = TABLES[stage][name].partition(":")
    found: type = getattr(import_module(module), attribute)
    return found


def name_of(stage: str, component: object) -> str | None:
    """None for any class without a row, a subclass too: it may give other ids."""
    place = f"{type(component).__module__}:{type(component).__qualname__}"
    return next((name for name, listed in TABLES[stage].items() if listed == place), None)


def stage_of(hint: object) -> str | None:
    """The stage whose protocol `hint` is: "pre-tokenizer" for PreTokenizer."""
    return _STAGE_OF_PROTOCOL.get(getattr(hint, "__name__", ""))


def arguments_of(holder: object) -> tuple[Argument, ...]:
    kind: type = type(holder)
    return arguments(kind)


@cache
def arguments(kind: type[Any]) -> tuple[Argument, ...]:
    is_record = is_dataclass(kind) or issubclass(kind, tuple)
    hints = get_type_hints(kind if is_record else kind.__init__)
    parameters = signature(kind).parameters.values()
    return tuple(Argument(each.name, hints[each.name], each.default) for each in parameters)


def inner_components(holder: object) -> Iterator[tuple[str, object]]:
    """Each component among the arguments of `holder`, with its stage."""
    for argument in arguments_of(holder):
        for stage in filter(None, map(stage_of, (argument.hint, *get_args(argument.hint)))):
            held = getattr(holder, argument.name)
            each_one = held if type(held) in (tuple, list) else [held]
            yield from ((stage, component) for component in each_one if component is not None)
