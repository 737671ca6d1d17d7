"""From files' contents to a tokenizer: detect the format, read it, and settle the split."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.common.file_text import FileText
from bpe.formats.common.format import Reading
from bpe.formats.common.wrong_files import describe_wrong_file
from bpe.formats.table import FORMATS
from bpe.inputs import decode_document
from bpe.memo import collector_paused
from bpe.splitting import NeedsRegex, Splitter
from bpe.tokenizer import Tokenizer


class Loaded(NamedTuple):
    tokenizer: Tokenizer
    format: str
    stores_split: bool  # False where the split had to be given or assumed


class Found(NamedTuple):
    """A file of a known format."""

    format: str
    part: int  # which of the format's files it is
    file: FileText


def read(
    files: Sequence[tuple[str, bytes]], split: str | None = None, pattern: str | None = None
) -> Loaded:
    """The tokenizer in `files`, each a name and its content. Files of no use are passed over."""
    found, faults = [], []
    with collector_paused():
        for name, data in files:
            try:
                found.append(recognize(name, data))
            except BpeError as error:
                faults.append(error)
        if faults and not _complete_formats(found):
            raise faults[0]
        return read_found(found, split, pattern)


def recognize(name: str, data: bytes) -> Found:
    if len(data) > limits.TOKENIZER_FILE_BYTES:
        raise BpeError(
            f"{quoted(name)} is larger than the limit of "
            f"{limits.TOKENIZER_FILE_BYTES // limits.MB} MB for a tokenizer. "
            "Check that it is the right file."
        )
    if data[:1] == b"\n" and data[2:3] == b"\n" and b"<unk>\x15" in data[:4096]:
        raise BpeError(
            f"{quoted(name)} is a SentencePiece model, which works on characters, not bytes. "
            "Open a byte-level BPE tokenizer, such as GPT-2's."
        )
    file = FileText(name, decode_document(data, name))
    with _naming([file]):
        for key, format in FORMATS.items():
            for part, recognizes in enumerate(format.recognizers):
                if recognizes(file):
                    return Found(key, part, file)
        raise BpeError(describe_wrong_file(file))


def read_found(found: Sequence[Found], split: str | None, pattern: str | None) -> Loaded:
    chosen = None if split is None and pattern is None else Splitter.choose(split, pattern)
    key, files = _choose(found)
    with _naming(files), collector_paused():
        reading = FORMATS[key].read(*files)
        return Loaded(_with_split(reading, chosen), key, reading.split != "assumed")


def _complete_formats(found: Sequence[Found]) -> list[str]:
    return [
        key
        for key, format in FORMATS.items()
        if len({each.part for each in found if each.format == key}) == len(format.recognizers)
    ]


def _choose(found: Sequence[Found]) -> tuple[str, list[FileText]]:
    if not found:
        raise BpeError("No file was given. Choose a tokenizer file.")
    if not _complete_formats(found):
        wanted = ("merges.txt", "vocab.json")[found[0].part]
        raise BpeError(
            f"{quoted(found[0].file.name)} is half of a GPT-2 pair, and its {wanted} is "
            "missing. Open the two together, or the model's tokenizer.json."
        )
    # Models ship the pair beside their tokenizer.json, which knows more.
    chosen = [each for each in found if each.format != "gpt2"] or found
    if len(chosen) > len(FORMATS[chosen[0].format].recognizers):
        names = ", ".join(quoted(each.file.name) for each in chosen[:4])
        raise BpeError(f"There are several tokenizers here ({names}). Open one at a time.")
    return chosen[0].format, [each.file for each in sorted(chosen, key=lambda each: each.part)]


def _with_split(reading: Reading, chosen: Splitter | None) -> Tokenizer:
    definition, origin, remarks = reading
    own = definition.splitter
    if chosen is None and origin == "assumed":
        assumption = (
            f'This file stores no split, so "{own.name}" was assumed. If the tokenizer was '
            "trained with another, open it with that split, or ids will differ."
        )
        return Tokenizer(definition, (assumption, *remarks))
    if chosen is None or (chosen.name or chosen) == (own.name or own):
        return Tokenizer(definition, remarks)
    if origin == "stored":
        raise BpeError(
            f"The file stores its own split ({own.name or 'custom'}), and another would change "
            "its ids. Open it without giving a split."
        )
    return Tokenizer(replace(definition, splitter=chosen), remarks)


@contextmanager
def _naming(files: Sequence[FileText]) -> Iterator[None]:
    try:
        yield
    except NeedsRegex:
        raise  # the page knows this one by its class
    except BpeError as error:
        names = " and ".join(quoted(file.name) for file in files)
        raise BpeError(f"Cannot open {names}. {error}") from None
