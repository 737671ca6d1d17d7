"""The training form, read field by field so that each error can stand beside its cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypedDict

from bpe.errors import BpeError
from bpe.inputs import parse_size, parse_special_tokens
from bpe.training.options import OptionError, Options
from bpe.training.settings import Settings, settings_for


class Form(TypedDict):
    """The training form, as it was typed."""

    vocabSize: str
    split: str
    pattern: str
    tieBreak: str
    minCount: str
    specials: str


_FIELD_OF_OPTION = {
    "size": "vocabSize",
    "split": "split",
    "tie_break": "tieBreak",
    "min_count": "minCount",
    "special_tokens": "specials",
}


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


def read_settings(form: Form) -> Settings:
    with field("vocabSize"):
        size = parse_size(form["vocabSize"])
    with field("minCount"):
        options = Options(tie_break=form["tieBreak"], min_count=parse_size(form["minCount"]))
    with field("specials"):
        options["special_tokens"] = parse_special_tokens(form["specials"])
    with field("split"):
        if form["split"] != "custom":
            options["split"] = form["split"]
        elif form["pattern"]:
            options["pattern"] = form["pattern"]
        else:
            raise BpeError(r"The pattern is empty. Type one, such as \p{L}+, or choose a split.")
    try:
        return settings_for(None, size, None, options)
    except BpeError as error:
        option = error.option if isinstance(error, OptionError) else "split"
        raise FieldError(_FIELD_OF_OPTION[option], error) from None
