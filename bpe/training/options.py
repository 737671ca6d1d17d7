"""The options of training. Each is declared here, and only here.

The keywords of `bpe.train`, the command's flags, the settings of a lesson, and the page's form with
its place in links and saved work are all made from these.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypedDict


class Choice(NamedTuple):
    label: str  # in the form
    meaning: str = ""  # in the command's help


class Option(NamedTuple):
    kind: Literal["choice", "number", "text", "tokens"]  # a number is whole, and 1 or more
    label: str
    default: Any = None
    about: str = ""  # in the command's help
    choices: Mapping[str, Choice] = {}
    hint: str = ""  # under its field in the form
    prefilled: str = ""  # in a new form, if not the default. Stored forms rely on it.
    shown_with: Mapping[str, tuple[str, ...]] = {}  # the values that other fields must have for it


def choice(label: str, choices: Mapping[str, Choice], **more: Any) -> Any:
    """The first choice is the default."""
    return _field(Option("choice", label, next(iter(choices)), choices=choices, **more))


def number(label: str, default: int, about: str, **more: Any) -> Any:
    return _field(Option("number", label, default, about, **more))


def text(label: str, about: str, **more: Any) -> Any:
    return _field(Option("text", label, None, about, **more))


def tokens(label: str, about: str, **more: Any) -> Any:
    return _field(Option("tokens", label, (), about, **more))


def _role(label: str, purpose: str, usual: str) -> Any:
    about = f"the special token that {purpose}, unless it has a usual name such as {usual}"
    return text(label, about, hint=f"Not needed for a usual name, such as {usual}")


def _field(option: Option) -> Any:
    return field(default=option.default, metadata={"option": option})


_MERGING = {"model": ("bpe", "wordpiece")}

TIE_RULES = {
    "first": Choice("first seen (minbpe)", "the pair that occurs first in the corpus"),
    "lowest-ids": Choice(
        "lowest ids", "the pair with the lowest left id, then the lowest right id"
    ),
    "greatest-bytes": Choice(
        "greatest bytes (CS336)",
        "the pair with the greatest left bytes, then the greatest right bytes",
    ),
    "commonest-word": Choice(
        "first, commonest word first",
        "the pair that occurs first when the commonest words are read first",
    ),
    "shortest": Choice(
        "shortest token (SentencePiece)",
        "the pair that makes the shortest token, then the first in alphabetical order",
    ),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """In the order of the form. A field that is added here is an option everywhere."""

    tie_break: str = choice("Tie rule", TIE_RULES, shown_with=_MERGING)
    pruning: str = choice(
        "Pruning",
        {
            "em": Choice("by EM", "Unigram learns its scores by EM, and drops a quarter a round"),
            "sentencepiece": Choice(
                "by EM, from SentencePiece's seeds",
                "the same, but it starts without the pieces that SentencePiece misses",
            ),
            "hf-course": Choice(
                "by counts, from parts of words",
                "it keeps the counts of the commonest parts of words, and drops a tenth a round",
            ),
            "hf-course-code": Choice(
                "by counts, from whole words too", "the same, but it starts from whole words too"
            ),
        },
        shown_with={"model": ("unigram",)},
    )
    special_tokens: tuple[tuple[str, int | None], ...] = tokens(  # with the unknown token
        "Special tokens",
        "a special token, which is cut out of the corpus; repeatable",
        hint="One a line. <pad>=5000 chooses an id.",
        prefilled="<|endoftext|>",
    )
    bos: str | None = _role("Start token", "starts a text", "<s>")
    eos: str | None = _role("End token", "ends a text", "</s>")
    pad: str | None = _role("Padding token", "fills up the short texts of a batch", "<pad>")
    single_template: str | None = text(
        "Template",
        "the special tokens around a text, such as '[CLS] $A [SEP]'",
        hint="Such as <s> $A, where $A is the text. Empty for the usual one.",
    )
    pair_template: str | None = text(
        "Template for a pair of texts",
        "the same for two texts, with type ids, such as '[CLS] $A [SEP] $B:1 [SEP]:1'",
        hint="Such as [CLS] $A [SEP] $B:1 [SEP]:1",
    )
    min_count: int = number(
        "Stop below this pair count", 1, "stop at a pair rarer than this", shown_with=_MERGING
    )
    normalize: str = choice(
        "Normalize",
        {
            "none": Choice("no", "keep the text as it is"),
            "nfc": Choice("NFC", "give each accented letter one spelling"),
            "nfkc": Choice("NFKC", "also replace variants, such as ² by 2"),
        },
    )
    alphabet: str = choice(
        "Alphabet",
        {
            "bytes": Choice("bytes", "the 256 bytes"),
            "characters": Choice("characters", "the characters of the corpus"),
            "byte-fallback": Choice(
                "characters, with byte fallback",
                "the characters of the corpus, and bytes for any other character",
            ),
        },
    )
    unknown_token: str | None = text(
        "Unknown token",
        "stands for a character that the corpus lacks; '' for none",
        prefilled="[UNK]",
        shown_with={"alphabet": ("characters", "byte-fallback")},
    )
    word_marks: str = choice(
        "Word marks",
        {
            "none": Choice("none", "no mark"),
            "end-symbol": Choice("l o w </w>", "</w> after each word, as a symbol of its own"),
            "end-suffix": Choice("l o w</w>", "</w> joined to the last symbol of each word"),
            "end-underscore": Choice("l o w _", "_ after each word, as a symbol of its own"),
            "inner-prefix": Choice("l ##o ##w", "## before each symbol inside a word"),
            "start-symbol": Choice("▁ l o w", "▁ for each space, and at the start of the text"),
        },
    )
    allowed_tokens: str = choice(
        "Allowed tokens",
        {
            "any": Choice("any", "any token"),
            "sentencepiece": Choice(
                "one script, no digits (SentencePiece)",
                "tokens of at most 16 characters of one script, without digits",
            ),
        },
    )
    size_counts: str = choice(
        "The size counts",
        {
            "ordinary": Choice("ordinary tokens", "the alphabet and the merges"),
            "all": Choice("special tokens too", "the alphabet, the merges and the special tokens"),
        },
        shown_with={"size_unit": ("tokens",)},
    )


class Keywords(TypedDict, total=False):
    """The options as a type checker sees them. None is the convention's value, or the default."""

    like: str | None
    model: str | None
    split: str | None
    pattern: str | None
    tie_break: str | None
    pruning: str | None
    special_tokens: Iterable[str] | Mapping[str, int | None] | None
    bos: str | None
    eos: str | None
    pad: str | None
    single_template: str | None
    pair_template: str | None
    min_count: int | None
    normalize: str | None
    alphabet: str | None
    unknown_token: str | None
    word_marks: str | None
    allowed_tokens: str | None
    size_counts: str | None
