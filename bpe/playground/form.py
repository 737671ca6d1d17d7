"""The training form, read field by field so that each error can stand beside its cause."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypedDict, cast

from bpe.errors import BpeError
from bpe.inputs import parse_size, parse_special_tokens
from bpe.training.options import OptionError, Options
from bpe.training.run import Run
from bpe.training.settings import Settings, settings_for


class Form(TypedDict):
    """The training form, as it was typed."""

    vocabSize: str
    split: str
    pattern: str
    tieBreak: str
    minCount: str
    specials: str
    sizeUnit: str  # whether `vocabSize` is a number of "tokens" or of "merges"
    like: str  # the course that set the options, if one did. The options themselves decide.
    model: str
    alphabet: str
    wordMarks: str
    unknownToken: str
    allowedTokens: str
    sizeCounts: str


_CHOICES = {
    "tie_break": "tieBreak",
    "model": "model",
    "alphabet": "alphabet",
    "word_marks": "wordMarks",
    "allowed_tokens": "allowedTokens",
    "size_counts": "sizeCounts",
}
_FIELD_OF_OPTION = {
    **_CHOICES,
    "size": "vocabSize",
    "split": "split",
    "min_count": "minCount",
    "special_tokens": "specials",
    "unknown_token": "unknownToken",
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
        options = Options(min_count=parse_size(form["minCount"]))
    options |= cast(Options, {option: form.get(name) for option, name in _CHOICES.items()})
    if options["alphabet"] not in (None, "bytes"):
        options["unknown_token"] = form["unknownToken"].strip()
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
        if form.get("sizeUnit") == "merges":
            return settings_for(None, None, size, options)
        return settings_for(None, size, None, options)
    except BpeError as error:
        option = error.option if isinstance(error, OptionError) else "split"
        raise FieldError(_FIELD_OF_OPTION[option], error) from None


def course_form(like: str) -> dict[str, str]:
    """The fields that a convention sets."""
    settings = settings_for(None, None, 0, Options(like=like))
    specials = [text for text in settings.special_texts if text != settings.unknown_token]
    return {
        **{name: getattr(settings, option) for option, name in _CHOICES.items()},
        "split": str(settings.splitter.name),
        "minCount": str(settings.min_count),
        "unknownToken": settings.unknown_token or "[UNK]",
        "specials": "<|endoftext|>" if settings.alphabet == "bytes" else "\n".join(specials),
    }


def start_run(chunks: Mapping[bytes, int], settings: Settings) -> Run:
    """Only the corpus can show that a size is too small for its alphabet."""
    with field("vocabSize"):
        return Run(chunks, settings)
