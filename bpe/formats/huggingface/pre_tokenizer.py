"""Hugging Face's pre-tokenizers as our split's stages, and back."""

from collections.abc import Iterator

from bpe.formats.common import patterns
from bpe.formats.common.format import Unfit
from bpe.formats.common.json_text import field, typed
from bpe.formats.huggingface.components import Fields, steps, unsupported
from bpe.splitting import Pattern, PrefixSpace, PreTokenizer, Splitter, named
from bpe.splitting.patterns import dialects
from bpe.splitting.patterns.characters import escaped
from bpe.splitting.pre_tokenizers import Behavior

_BEHAVIORS: dict[str, Behavior] = {
    "Isolated": "isolated",
    "Removed": "removed",
    "Contiguous": "contiguous",
    "MergedWithPrevious": "merged-with-previous",
    "MergedWithNext": "merged-with-next",
}
_SYNTAXES = {"oniguruma": dialects.ONIGURUMA_IMITATED, "fancy_regex": dialects.FANCY_REGEX}
# Digits goes by Unicode 17, which has thirteen more numbers than the regex engines know.
_DIGIT = r"[\p{N}\U00011de0-\U00011de9\U00016ff4-\U00016ff6]"


def read_stages(fields: Fields) -> Iterator[PreTokenizer]:
    for step in steps(fields, "piece_normalizer"):
        if step["type"] != "PrefixSpace":
            raise unsupported("piece normalizer", step["type"])
        yield PrefixSpace()
    is_spelled = False
    for step in steps(fields, "pre_tokenizer"):
        if is_spelled:
            raise unsupported("pre-tokenizer", f"{step['type']} after ByteLevel")
        if is_spelled := step["type"] == "ByteLevel":
            if field(step, "add_prefix_space", bool):
                yield PrefixSpace()
            if field(step, "use_regex", bool, True):
                yield Pattern(named.PATTERNS["gpt2"])
        elif step["type"] == "Digits":
            yield Pattern(_DIGIT if field(step, "individual_digits", bool) else f"{_DIGIT}+")
        elif step["type"] == "Split":
            yield _read_split(step)
        else:
            raise unsupported("pre-tokenizer", step["type"])


def _read_split(step: Fields) -> Pattern:
    if (name := field(step, "behavior", str, "Isolated")) not in _BEHAVIORS:
        raise unsupported("split behavior", name)
    behavior, invert = _BEHAVIORS[name], field(step, "invert", bool, False)
    given, dialect = field(step, "pattern", dict), dialects.ONIGURUMA
    if "String" in given:
        source = "".join(map(escaped, field(given, "String", str)))
    elif isinstance(labelled := given.get("Regex"), dict):
        if (syntax := field(labelled, "syntax", str)) not in _SYNTAXES:
            raise unsupported("regex syntax", syntax)
        source, dialect = field(labelled, "pattern", str), _SYNTAXES[syntax]
    else:
        source = typed(labelled, str, 'The field "Regex"')
    source = patterns.from_foreign(source, dialect, only_cuts=behavior == "isolated")
    # transformers converts rank files so: it drops the gaps, and most named splits leave none.
    has_gaps = named.NAME_OF_PATTERN.get(source) in (None, "gpt4-marks")
    if behavior == "removed" and invert and not has_gaps:
        return Pattern(source)
    return Pattern(source, behavior, invert)


def write_stages(splitter: Splitter) -> Fields:
    stages = list(splitter.pre_tokenizers)
    uses_regex = Splitter(tuple(stages[-1:])).name == "gpt2"
    if uses_regex:
        stages.pop()
    adds_space = stages[-1:] == [PrefixSpace()]
    if adds_space:
        stages.pop()
    last = byte_level(adds_space, uses_regex)
    before = [_write_stage(stage) for stage in stages]
    return {"type": "Sequence", "pretokenizers": [*before, last]} if before else last


def byte_level(adds_space: bool, uses_regex: bool) -> Fields:
    return {
        "type": "ByteLevel",
        "add_prefix_space": adds_space,
        "trim_offsets": False,
        "use_regex": uses_regex,
    }


def _write_stage(stage: PreTokenizer) -> Fields:
    if not isinstance(stage, Pattern):
        raise Unfit("it adds a space before a split other than GPT-2's, which needs version 2.0")
    only_cuts = stage.behavior == "isolated"
    if only_cuts and stage.source in (_DIGIT, f"{_DIGIT}+"):
        return {"type": "Digits", "individual_digits": stage.source == _DIGIT}
    return {
        "type": "Split",
        "pattern": {"Regex": patterns.for_oniguruma(stage.source, only_cuts=only_cuts)},
        "behavior": next(name for name, own in _BEHAVIORS.items() if own == stage.behavior),
        "invert": stage.invert,
    }
