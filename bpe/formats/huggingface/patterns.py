"""The pattern of a Split or a Replace: plain text, or a regular expression in some dialect."""

from bpe.formats.huggingface.components import text_field, unsupported
from bpe.formats.json_text import Fields, field, typed
from bpe.splitting.patterns import dialects, foreign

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
    return foreign.from_foreign(source, dialect, only_cuts=may_be_empty)


def read_replace(step: Fields) -> tuple[str, str, bool]:
    """The arguments of a `Replacement`."""
    given, content = field(step, "pattern", dict), text_field(step, "content")
    if "String" in given:
        return text_field(given, "String"), content, False
    return read_regex(given, may_be_empty=True), content, True


def write_replace(pattern: str, content: str, is_regex: bool = False) -> Fields:
    given = (
        {"Regex": foreign.for_oniguruma(pattern, only_cuts=True)}
        if is_regex
        else {"String": pattern}
    )
    return {"type": "Replace", "pattern": given, "content": content}
