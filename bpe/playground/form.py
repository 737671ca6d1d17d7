"""The training form, read field by field so that each error can stand beside its cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypedDict

from bpe.errors import BpeError
from bpe.inputs import parse_size, parse_special_tokens
from bpe.splitting import Splitter
from bpe.training.settings import Settings, merges_wanted


class Form(TypedDict):
    """The training form, as it was typed."""

    vocabSize: str
    split: str
    pattern: str
    tieBreak: str
    minCount: str
    specials: str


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
        merges = merges_wanted(parse_size(form["vocabSize"]), None)
    with field("split"):
        if form["split"] != "custom":
            splitter = Splitter.choose(form["split"])
        elif form["pattern"]:
            splitter = Splitter.choose(pattern=form["pattern"])
        else:
            raise BpeError(r"The pattern is empty. Type one, such as \p{L}+, or choose a split.")
    with field("tieBreak"):
        settings = Settings(merges, splitter, form["tieBreak"])
    with field("minCount"):
        settings = replace(settings, min_count=parse_size(form["minCount"]))
    with field("specials"):
        specials = parse_special_tokens(form["specials"])
        return replace(settings, special_tokens=tuple(specials.items()))
