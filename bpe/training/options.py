"""The options of training, declared once for every function, command and form that trains."""

from collections.abc import Callable, Mapping
from functools import wraps
from inspect import Parameter, signature
from typing import Any, ParamSpec, TypedDict, TypeVar

from bpe.errors import BpeError
from bpe.models.ties import TIE_RULES
from bpe.tokenizer.definition import SpecialTokens

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Options(TypedDict, total=False):
    """One that is left out, or None, is the convention's, or else the default."""

    split: str | None
    pattern: str | None
    special_tokens: SpecialTokens | Mapping[str, int | None] | None
    tie_break: str | None
    min_count: int | None
    like: str | None
    model: str | None
    alphabet: str | None
    word_marks: str | None
    unknown_token: str | None  # "" for none
    allowed_tokens: str | None
    size_counts: str | None


# The options that are a choice, and what each value means. The first is the default.
CHOICES: Mapping[str, Mapping[str, str]] = {
    "tie_break": TIE_RULES,
    "model": {
        "bpe": "merge the most frequent pair, and encode by replaying the merges",
        "wordpiece": "merge the pair with the highest score, and encode by the longest match",
    },
    "alphabet": {
        "bytes": "the 256 bytes",
        "characters": "the characters of the corpus",
        "byte-fallback": "the characters of the corpus, and bytes for any other character",
    },
    "word_marks": {
        "none": "no mark",
        "end-symbol": "</w> after each word, as a symbol of its own",
        "end-suffix": "</w> joined to the last symbol of each word",
        "end-underscore": "_ after each word, as a symbol of its own",
        "inner-prefix": "## before each symbol inside a word",
        "start-symbol": "▁ for each space, and at the start of the text",
    },
    "allowed_tokens": {
        "any": "any token",
        "sentencepiece": "tokens of at most 16 characters of one script, without digits",
    },
    "size_counts": {
        "ordinary": "the alphabet and the merges",
        "all": "the alphabet, the merges and the special tokens",
    },
}

DEFAULTS: Mapping[str, Any] = {
    **{option: next(iter(values)) for option, values in CHOICES.items()},
    "min_count": 1,
}


class OptionError(BpeError):
    """Knows the option at fault, so that a form can show the error beside it."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option


def takes_options(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Spells `**options` out in the signature, so that help() lists them and a typo is refused."""
    *named, _ = signature(function).parameters.values()
    options = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=DEFAULTS.get(name))
        for name in Options.__annotations__
    ]
    spelled_out = signature(function).replace(parameters=[*named, *options])

    @wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if unknown := keywords.keys() - spelled_out.parameters.keys():
            name = function.__name__
            raise TypeError(f"{name}() got an unexpected keyword argument {min(unknown)!r}")
        return function(*arguments, **keywords)

    checked.__signature__ = spelled_out  # type: ignore[attr-defined]
    return checked
