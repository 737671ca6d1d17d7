"""What each format's module provides to the table."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from bpe.errors import BpeError
from bpe.formats.common.file_text import FileText
from bpe.tokenizer.definition import Definition

DEFAULT_STEM = "tokenizer"


class Unfit(BpeError):
    """The format cannot hold this tokenizer. The message is a clause that says why."""


class Reading(NamedTuple):
    definition: Definition
    # A "known" split is not in the file, but is certain unless the user says otherwise.
    split: Literal["stored", "known", "assumed"] = "stored"
    remarks: tuple[str, ...] = ()


class Format(NamedTuple):
    title: str
    # A test for each file that a tokenizer is read from: one, or two for a pair.
    recognizers: tuple[Callable[[FileText], bool], ...]
    read: Callable[..., Reading]  # takes a file for each recognizer
    check: Callable[[Definition], object]  # raises Unfit; quick even for a large vocabulary
    file_names: Callable[[str], tuple[str, ...]]  # for a stem, the main file first
    write: Callable[[Definition], tuple[str, ...]]  # a text for each file name
    snippet: Callable[..., str]  # takes the definition, then the file names
    # What the user must carry along, since the files do not.
    caveats: Callable[[Definition], list[str]] = lambda definition: []


def suffixed(*suffixes: str) -> Callable[[str], tuple[str, ...]]:
    return lambda stem: tuple(stem + suffix for suffix in suffixes)


def conventional(*names: str) -> Callable[[str], tuple[str, ...]]:
    """File names that other tools look for. A stem of the user's own goes before them."""
    return lambda stem: tuple(name if stem == DEFAULT_STEM else f"{stem}-{name}" for name in names)
