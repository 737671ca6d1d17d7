"""The pattern of a Split or a Replace: plain text, or a regular expression in some dialect."""

from typing import Any

from bpe.formats.common import patterns
from bpe.formats.common.json_text import field, typed
from bpe.formats.huggingface.components import Fields, make, text_field, unsupported
from bpe.splitting.patterns import dialects

_SYNTAXES = {"oniguruma": dialects.ONIGURUMA_IMITATED, "fancy_regex": dialects.FANCY_REGEX}


def read_regex(given: Fields, *, may_be_empty: bool) -> str:
    """In our own dialect."""
    dialect = dialects.ONIGURUMA
    if isinstance(labelled := given.get("Regex"), dict):
        if (syntax := field(labelled, "syntax", str)) not in _SYNTAXES:
            raise unsupported("regex syntax", syntax)
        source, dialect = field(labelled, "pattern", str), _SYNTAXES[syntax]
    else:
        source = typed(labelled, str, 'The field "Regex"')
    return patterns.from_foreign(source, dialect, only_cuts=may_be_empty)


def read_replace(stage: str, step: Fields) -> Any:
    given, content = field(step, "pattern", dict), text_field(step, "content")
    if "String" in given:
        return make(stage, "replace", text_field(given, "String"), content)
    return make(stage, "replace", read_regex(given, may_be_empty=True), content, True)


def write_replace(pattern: str, content: str, is_regex: bool = False) -> Fields:
    given = (
        {"Regex": patterns.for_oniguruma(pattern, only_cuts=True)}
        if is_regex
        else {"String": pattern}
    )
    return {"type": "Replace", "pattern": given, "content": content}
