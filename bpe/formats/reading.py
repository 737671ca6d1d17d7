"""From files' contents to a tokenizer: find the format, read it, and settle the split."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats import native
from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Reading
from bpe.formats.missing_split import SplitNeeded
from bpe.formats.model_folder.files import choose_model_files, companion_key, is_model_file
from bpe.formats.model_folder.reading import read_model
from bpe.formats.table import ALL_FORMATS
from bpe.formats.wrong_files import describe_wrong_file, refuse_wrong_binary
from bpe.memo import collector_paused
from bpe.splitting import NeedsRegex, Splitter
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import Definition


class Loaded(NamedTuple):
    tokenizer: Tokenizer
    format: str
    stores_split: bool  # False where the split had to be given or assumed
    files: list[tuple[str, bytes]]  # those that it was read from, and their companions
    warnings: tuple[str, ...]  # those of its notes that say why ids may be other than expected


def read(
    files: Sequence[tuple[str, bytes]],
    split: str | None = None,
    pattern: str | None = None,
    *,
    lenient: bool = False,
) -> Loaded:
    """The tokenizer in `files`, each a name and its content. Files of no use are passed over.

    `lenient` warns of a missing split or a contradiction, where otherwise it is an error. It is
    for what the page has stored, which must always open, and for those who need only the merges.
    """
    return read_files(
        [FileText(name, data) for name, data in files], split, pattern, lenient=lenient
    )


@collector_paused()
def read_files(
    files: Sequence[FileText], split: str | None, pattern: str | None, *, lenient: bool = False
) -> Loaded:
    chosen = None if split is None and pattern is None else Splitter.choose(split, pattern)
    format, own = _choose(files)
    companions = {
        key: file for file in files if file not in own and (key := companion_key(file.name))
    }
    for file in companions.values():
        check_size(file.name, len(file.data))
    for file in own:
        file.companions = companions
    with _naming(own):
        reading = _with_split(read_model(format, own), chosen)
        if reading.contradiction and not lenient:
            raise BpeError(reading.contradiction)
    if reading.split == "missing" and not chosen and not lenient:
        raise SplitNeeded(own[0].name, reading.definition)
    gap = None if format is native.FORMAT else _gap(reading.definition)
    warnings = tuple(filter(None, (*reading.warnings, reading.contradiction, gap)))
    tokenizer = Tokenizer(reading.definition, warnings + reading.notes)
    used = [(file.name, file.data) for file in (*own, *companions.values())]
    return Loaded(tokenizer, format.name, reading.split in ("stored", "known"), used, warnings)


def check_size(name: str, size: int) -> None:
    if size > limits.TOKENIZER_FILE_BYTES:
        raise BpeError(
            f"{quoted(name)} is larger than the limit of "
            f"{limits.TOKENIZER_FILE_BYTES // limits.MB} MB for a tokenizer. "
            "Check that it is the right file."
        )


def recognize(file: FileText) -> Format:
    refuse_wrong_binary(file.name, file.data)
    check_size(file.name, len(file.data))
    for format in ALL_FORMATS:
        if format.is_binary and format.recognize(file):
            return format
    _ = file.text  # whose errors name the file themselves
    with _naming([file]):
        for format in ALL_FORMATS:
            if format.recognize(file):
                return format
        raise BpeError(describe_wrong_file(file))


def _choose(files: Sequence[FileText]) -> tuple[Format, list[FileText]]:
    """The one tokenizer among `files`: its format, its file, and that file's partner."""
    formats, faults = {}, []
    # What is wrong with a tokenizer matters more than that a companion is none.
    for file in sorted(files, key=lambda file: bool(companion_key(file.name))):
        try:
            formats[file] = recognize(file)
        except BpeError as error:
            faults.append(error)
    if not formats:
        raise faults[0] if faults else BpeError("No file was given. Choose a tokenizer file.")
    # Models ship older forms of their tokenizer beside the one that knows the most.
    found = [file for file in formats if not formats[file].partner] or list(formats)
    names = [file.name for file in found]
    if all(map(is_model_file, names)) and (best := choose_model_files(names)):
        found = [file for file in found if file.name in best]
    own, format = found[:1], formats[found[0]]
    if format.partner:
        own += [file for file in files if file not in own and completes(format, own[0], file)][:1]
        if not own[1:]:
            raise faults[0] if faults else BpeError(format.partner.missing(own[0]))
        check_size(own[1].name, len(own[1].data))
    if set(found) - set(own):
        listed = ", ".join(map(quoted, names[:4]))
        raise BpeError(f"There are several tokenizers here ({listed}). Open one at a time.")
    return format, own


def completes(format: Format, file: FileText, other: FileText) -> bool:
    try:
        return bool(format.partner and format.partner.completes(file, other))
    except BpeError:
        return False


def _with_split(reading: Reading, chosen: Splitter | None) -> Reading:
    own = reading.definition.splitter
    if chosen is None and reading.split in ("assumed", "missing"):
        assumption = (
            f'This file stores no split, so "{own.name}" was assumed. If the tokenizer was '
            "trained with another, open it with that split, or ids will differ."
        )
        return reading._replace(warnings=(assumption, *reading.warnings))
    if chosen is None or (chosen.name or chosen) == (own.name or own):
        return reading
    if reading.split == "stored":
        raise BpeError(
            f"The file stores its own split ({own.name or 'custom'}), and another would change "
            "its ids. Open it without giving a split."
        )
    return reading._replace(definition=replace(reading.definition, splitter=chosen))


def _gap(definition: Definition) -> str | None:
    tokens, added = definition.model.tokens, {token.id for token in definition.added}
    if len(tokens) == max(tokens, default=-1) + 1 - min(tokens, default=0):
        return None
    # Models keep free ids beside their special tokens, and an extension's ids follow those.
    for before, after in pairwise(sorted(tokens.keys() | added)):
        if after > before + 1 and added.isdisjoint((before, after)):
            return (
                f"No token has the id {before + 1}, although later ids are used. Unless that is "
                "the place of a special token, the file has lost a token, and some texts get "
                "other ids."
            )
    return None


@contextmanager
def _naming(files: Sequence[FileText]) -> Iterator[None]:
    try:
        yield
    except NeedsRegex:
        raise  # the page knows this one by its class
    except BpeError as error:
        names = " and ".join(quoted(file.name) for file in files)
        raise BpeError(f"Cannot open {names}. {error}") from None
