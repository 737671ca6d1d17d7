"""The training form, read field by field so that each error can stand beside its cause."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NewType

from bpe.errors import BpeError
from bpe.inputs import parse_size, parse_special_tokens
from bpe.playground.wire import camel_case
from bpe.training.all_options import OPTIONS
from bpe.training.checks import OptionError
from bpe.training.options import Choice, Option
from bpe.training.settings import Settings, settings_for

Form = NewType("Form", dict[str, str])
"""What was typed or chosen in each field, by `field_name`."""

_SIZE_UNITS = {"tokens": Choice("a vocabulary size"), "merges": Choice("a number of merges")}
_SHARES = {"0": Choice("nothing"), "0.05": Choice("5%"), "0.1": Choice("10%"), "0.2": Choice("20%")}
_SPLIT = OPTIONS["split"]

FIELDS: Mapping[str, Option] = {
    "size": Option("number", "Vocabulary size", 4096),
    **{name: option for name, option in OPTIONS.items() if name != "size_counts"},
    "size_unit": Option("choice", "Give the size as", "tokens", choices=_SIZE_UNITS),
    "size_counts": OPTIONS["size_counts"],
    "split": _SPLIT._replace(choices={**_SPLIT.choices, "custom": Choice("custom pattern…")}),
    "hold_back": Option("choice", "Hold back, to measure on", "0", choices=_SHARES),
}


def field_name(option: str) -> str:
    """As links and saved work store it."""
    return {"size": "vocabSize", "special_tokens": "specials"}.get(option, camel_case(option))


DEFAULT_FORM = Form(
    {field_name(name): each.prefilled or str(each.default or "") for name, each in FIELDS.items()}
)


class FieldError(BpeError):
    def __init__(self, field: str, cause: BpeError) -> None:
        super().__init__(str(cause))
        self.field = field
        self.cause = cause


@contextmanager
def field(name: str) -> Iterator[None]:
    try:
        yield
    except BpeError as error:
        raise FieldError(name, error) from None


def read_settings(form: Mapping[str, str], merges: int | None = None) -> Settings:
    """`merges` is the place of the merge slider, which stops the training there."""
    typed = {name: form.get(field_name(name), DEFAULT_FORM[field_name(name)]) for name in FIELDS}
    options = {}
    for name, option in FIELDS.items():
        if all(typed[other] in values for other, values in option.shown_with.items()):
            with field(field_name(name)):
                options[name] = _value(name, typed[name])
    del options["like"]  # it only says which course filled in the other fields
    del options["hold_back"]  # it divides the corpus, before the trainer gets it
    size, is_merges = options.pop("size"), options.pop("size_unit") == "merges"
    if options["split"] == "custom":
        del options["split"]
        if not options["pattern"]:
            advice = r"The pattern is empty. Type one, such as \p{L}+, or choose a split."
            raise FieldError("pattern", BpeError(advice))
    try:
        read = settings_for(None, None if is_merges else size, size if is_merges else None, options)
    except BpeError as error:
        option_name = error.option if isinstance(error, OptionError) else "pattern"
        raise FieldError(field_name(option_name), error) from None
    return read if merges is None else replace(read, merges=merges)


def held_share(form: Mapping[str, str]) -> float:
    typed = form.get("holdBack", "0")
    if typed not in _SHARES:
        raise FieldError("holdBack", BpeError("Choose how much of the corpus to hold back."))
    return float(typed)


def _value(name: str, typed: str) -> Any:
    option = FIELDS[name]
    if option.kind == "number":
        return parse_size(typed)
    if option.kind == "tokens":
        return parse_special_tokens(typed)
    if option.kind == "choice" or name == "pattern":
        return typed
    # A field that starts empty asks for the default. To empty one that did not asks for none.
    return typed.strip() or ("" if option.prefilled else None)


def course_form(like: str) -> dict[str, str]:
    """The fields that a convention sets."""
    settings = settings_for(None, None, 0, {"like": like})
    values = {name: value for name, value in vars(settings).items() if name in OPTIONS}
    specials = [text for text in settings.special_texts if text != settings.unknown_token]
    values |= {"split": settings.splitter.name, "special_tokens": None}
    form = {
        field_name(name): str(value or DEFAULT_FORM[field_name(name)])
        for name, value in values.items()
    }
    return form if settings.alphabet == "bytes" else form | {"specials": "\n".join(specials)}
