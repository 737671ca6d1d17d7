"""Hugging Face's pre-tokenizers as ours, and back. Its ByteLevel is up to three of ours."""

from collections.abc import Iterable, Iterator
from typing import Any

from bpe.errors import BpeError
from bpe.formats.format import CannotHold
from bpe.formats.huggingface.components import (
    Equivalents,
    read_equivalent,
    steps,
    text_field,
    unsupported,
    write_equivalent,
)
from bpe.formats.huggingface.patterns import read_regex
from bpe.formats.json_text import Fields, field
from bpe.models.bpe.byte_letters import SpellBytes, UnspellBytes
from bpe.splitting import Pattern, PrefixSpace, PreTokenizer, Splitter, named
from bpe.splitting.classes import BertSplit, Punctuation, Scripts, WhitespaceSplit, WordsAndSymbols
from bpe.splitting.metaspace import Metaspace
from bpe.splitting.patterns import dialects, foreign
from bpe.splitting.patterns.characters import escaped
from bpe.splitting.pre_tokenizers import DIGIT, Behavior, FixedLength, check_character
from bpe.splitting.word_splits import Words

_BEHAVIORS: dict[str, Behavior] = {
    "Isolated": "isolated",
    "Removed": "removed",
    "Contiguous": "contiguous",
    "MergedWithPrevious": "merged-with-previous",
    "MergedWithNext": "merged-with-next",
}
_BEHAVIOR_NAMES = {own: name for name, own in _BEHAVIORS.items()}
_EQUIVALENTS: Equivalents = {
    "BertPreTokenizer": (BertSplit, {}),
    "FixedLength": (FixedLength, {}),
    "UnicodeScripts": (Scripts, {}),
    "Whitespace": (WordsAndSymbols, {}),
    "WhitespaceSplit": (WhitespaceSplit, {}),
}

PRE_TOKENIZERS = {*(kind for kind, _ in _EQUIVALENTS.values()), Metaspace, Punctuation, Pattern}
PRE_TOKENIZERS |= {PrefixSpace, SpellBytes, UnspellBytes, Words}


def read_pre_tokenizers(fields: Fields) -> Iterator[PreTokenizer]:
    listed = steps(fields, "pre_tokenizer")
    for step in steps(fields, "piece_normalizer"):
        if step["type"] == "PrefixSpace":
            yield PrefixSpace()
        elif step["type"] == "Metaspace":
            yield from _read_piece_metaspace(step, listed)
        else:
            raise unsupported("piece normalizer", step["type"])
    for step in listed:
        if step["type"] != "ByteLevel":
            yield _read_step(step)
            continue
        if field(step, "add_prefix_space", bool):
            yield PrefixSpace()
        if field(step, "use_regex", bool, True):
            yield Pattern(named.PATTERNS["gpt2"])
        yield SpellBytes()
    is_spelled = any(step["type"] == "ByteLevel" for step in listed)
    if not is_spelled and field(fields["model"], "byte_level", bool, False):
        yield SpellBytes()


def _read_step(step: Fields) -> Any:
    match step["type"]:
        case "Split":
            return _read_split(step)
        case "Digits":
            return Pattern(DIGIT if field(step, "individual_digits", bool) else f"{DIGIT}+")
        case "CharDelimiterSplit":
            check_character(delimiter := text_field(step, "delimiter"), "The delimiter")
            return Pattern(escaped(delimiter), "removed")
        case "Punctuation":
            return Punctuation(_read_behavior(step))
        case "Metaspace":
            return read_metaspace(step)
        case "FixedLength":
            step = {"length": 5} | step
    return read_equivalent(_EQUIVALENTS, "pre-tokenizer", step)


def _read_behavior(step: Fields) -> Behavior:
    if (name := field(step, "behavior", str, "Isolated")) not in _BEHAVIORS:
        raise unsupported("split behavior", name)
    return _BEHAVIORS[name]


def _read_split(step: Fields) -> Pattern:
    behavior, invert = _read_behavior(step), field(step, "invert", bool, False)
    given, only_cuts = field(step, "pattern", dict), behavior == "isolated"
    if "String" in given:
        source = "".join(map(escaped, field(given, "String", str)))
        source = foreign.from_foreign(source, dialects.ONIGURUMA, only_cuts=only_cuts)
    else:
        source = read_regex(given, may_be_empty=only_cuts)
    # transformers converts rank files so: it drops the gaps, and most named splits leave none.
    has_gaps = named.NAME_OF_PATTERN.get(source) in (None, "gpt4-marks")
    if behavior == "removed" and invert and not has_gaps:
        return Pattern(source)
    return Pattern(source, behavior, invert)


def read_metaspace(step: Fields) -> Metaspace:
    """Old files say add_prefix_space, and new ones prepend_scheme."""
    adds_space = field(step, "add_prefix_space", bool, True)
    prepend: Any = field(step, "prepend_scheme", str, "always" if adds_space else "never")
    if not adds_space and prepend != "never":
        raise BpeError("Metaspace has add_prefix_space off, but a prepend_scheme. Remove one.")
    mark = text_field(step, "replacement")
    return Metaspace(mark, prepend, field(step, "split", bool, True))


def _read_piece_metaspace(step: Fields, after: list[Fields]) -> Iterator[PreTokenizer]:
    """Version 2.0 has a Metaspace that never cuts. The Split that does is taken out of `after`."""
    mark, spaces = text_field(step, "replacement"), field(step, "whitespace_match", str)
    split = {"type": "Split", "pattern": {"String": mark}, "behavior": "MergedWithNext"}
    if cuts := bool(after) and {"invert": False} | after[0] == split | {"invert": False}:
        del after[0]
    prepend: Any = field(step, "prepend", str)
    if spaces == "any_unicode" and cuts and prepend == "always":
        yield WhitespaceSplit()
    elif spaces != "only_space":
        raise unsupported("Metaspace with whitespace_match", spaces)
    yield Metaspace(mark, prepend, cuts)


def write_pre_tokenizers(pre_tokenizers: Iterable[PreTokenizer]) -> list[Fields]:
    written: list[Fields] = []
    held: list[PreTokenizer] = []
    for pre_tokenizer in map(as_plain, pre_tokenizers):
        if pre_tokenizer != SpellBytes():
            held.append(pre_tokenizer)
            continue
        if uses_regex := Splitter(tuple(held[-1:])).name == "gpt2":
            held.pop()
        if adds_space := held[-1:] == [PrefixSpace()]:
            held.pop()
        written += [*map(_write_step, held), byte_level(adds_space, uses_regex)]
        held = []
    return [*written, *map(_write_step, held)]


def as_plain(step: PreTokenizer) -> PreTokenizer:
    """A textbook's split as the pattern that it is."""
    return step.as_pattern() if isinstance(step, Words) else step


def byte_level(adds_space: bool, uses_regex: bool) -> Fields:
    return {
        "type": "ByteLevel",
        "add_prefix_space": adds_space,
        "trim_offsets": False,
        "use_regex": uses_regex,
    }


def write_metaspace(mark: str, prepend: str, cuts: bool) -> Fields:
    return {"type": "Metaspace", "replacement": mark, "prepend_scheme": prepend, "split": cuts}


def _write_step(step: PreTokenizer) -> Fields:
    match step:
        case PrefixSpace():
            raise CannotHold(
                "it adds a space before a split other than GPT-2's, which needs version 2.0"
            )
        case UnspellBytes():
            raise CannotHold("its split reads letters as bytes before the model does")
        case Pattern():
            return _write_pattern(step)
        case Punctuation():
            return {"type": "Punctuation", "behavior": _BEHAVIOR_NAMES[step.behavior]}
        case Metaspace():
            return write_metaspace(step.mark, step.prepend, step.cuts)
    return write_equivalent(_EQUIVALENTS, step)


def _write_pattern(pattern: Pattern) -> Fields:
    only_cuts = pattern.behavior == "isolated"
    if only_cuts and pattern.source in (DIGIT, f"{DIGIT}+"):
        return {"type": "Digits", "individual_digits": pattern.source == DIGIT}
    return {
        "type": "Split",
        "pattern": {"Regex": foreign.for_oniguruma(pattern.source, only_cuts=only_cuts)},
        "behavior": _BEHAVIOR_NAMES[pattern.behavior],
        "invert": pattern.invert,
    }
