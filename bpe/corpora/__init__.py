"""Training in Python on files and folders, which are read as the command reads them."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Unpack

from bpe.errors import BpeError, BpeWarning, quoted
from bpe.formats.saving import is_saved_tokenizer
from bpe.inputs.documents import DocumentReader, whole
from bpe.inputs.files import unreadable
from bpe.inputs.folders import files_under
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer
from bpe.training import ChunkCounts, Step
from bpe.training.all_options import takes_options
from bpe.training.counting import Corpus
from bpe.training.options import Keywords
from bpe.training.settings import Settings, settings_for

Files = os.PathLike[str] | Iterable[os.PathLike[str] | str | bytes]

_FIRST_DOCUMENTS = 10
_LONGEST_PATH = 4096


@takes_options
def train(
    text: Corpus | Files | ChunkCounts,
    vocab_size: int | None = None,
    *,
    merges: int | None = None,
    progress: Callable[[Step], object] | None = None,
    **options: Unpack[Keywords],
) -> Tokenizer:
    """Learn `merges` merges, or enough for `vocab_size`: over bytes, that is 256 + merges.

    `text` is a string, an iterable of documents (no merge crosses from one to the next), raw
    bytes, `{word: count}`, or the result of `bpe.count`. A `Path` stands for the documents of that
    file or folder. The split is "gpt4-marks" unless given, and "none" for raw bytes. `like` names
    a course's convention, and any other option overrides that part of it. If training ends early,
    a BpeWarning and `tokenizer.notes` say why.

    >>> words = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
    >>> train(words, merges=2).tokens[257]
    b'un'
    >>> train(words, merges=3, like="sennrich").id_to_token(11)
    'un</w>'
    """
    corpus = text if isinstance(text, ChunkCounts) else with_files_read(text)
    settings = settings_for(corpus, vocab_size, merges, options)
    trainer = settings.trainer(_counted(corpus, settings).chunks)
    with collector_paused():
        for step in trainer.train():
            if step and progress:
                progress(step)
        tokenizer, stop_reason = trainer.tokenizer(), trainer.stop_reason
        del trainer  # or the collector's first act is to walk all of it
    if stop_reason:
        warnings.warn(stop_reason, BpeWarning, stacklevel=3)
    return tokenizer


@takes_options
def count(text: Corpus | Files, **options: Unpack[Keywords]) -> ChunkCounts:
    """Count the chunks of part of a corpus. Add the parts' counts and give the sum to `train`.

    Give the options that you will give to `train`.

    >>> (count("to be or") + count("not to be")).chunks[b" be"]
    2
    """
    corpus = with_files_read(text)
    return _counted(corpus, settings_for(corpus, None, 0, options))


def _counted(corpus: Corpus | ChunkCounts, settings: Settings) -> ChunkCounts:
    counter = settings.counter()
    if isinstance(corpus, ChunkCounts):
        counter.check_compatible(corpus)
        return corpus
    counter.add_all(corpus)
    return counter.result()


def read_documents(
    path: str | os.PathLike[str],
    *,
    field: str | Sequence[str] | None = None,
    encoding: str | None = None,
    raw: bool = False,
) -> Iterator[str]:
    """The documents of a corpus file or folder, one at a time. Files may be packed.

    JSON, JSON Lines, CSV and Parquet give the `field` of each record, or several. It may be left
    out if only one holds text, or one is named "text". Any other file is one document, read as by
    `read_text`. With `raw`, so are JSON and CSV.
    """
    name, fields = os.fspath(path), [field] if isinstance(field, str) else field or ()
    reader = DocumentReader(fields, raw, encoding)
    in_folder = Path(name).is_dir()
    for file in files_under(name, is_saved_tokenizer) if in_folder else [name]:
        try:
            stream = Path(file).open("rb")  # noqa: SIM115
        except (OSError, ValueError) as error:
            raise unreadable(file, error) from error
        with stream:
            yield from map(whole, reader.read(stream, file, among_others=in_folder))
    reader.check_fields()
    for note in reader.notes:
        warnings.warn(note, BpeWarning, stacklevel=2)


def with_files_read(text: Any) -> Corpus:
    """`text`, with the documents of each `Path` in its place. Names of files are refused."""
    if isinstance(text, os.PathLike):
        return read_documents(text)
    if isinstance(text, str | bytes | bytearray | Mapping) or not isinstance(text, Iterable):
        _refuse_names([text])
        return text  # type: ignore[return-value]  # training names a wrong type
    if isinstance(text, list) and not any(isinstance(each, os.PathLike) for each in text):
        _refuse_names(text[:_FIRST_DOCUMENTS])
        return text  # counting is quicker if it knows the length
    return _documents(iter(text))


def _documents(items: Iterator[Any]) -> Iterator[str]:
    """Takes nothing from `items` until it is asked, which is after the settings are checked."""
    first = list(islice(items, _FIRST_DOCUMENTS))
    _refuse_names(first)
    for item in chain(first, items):
        if isinstance(item, os.PathLike):
            yield from read_documents(item)
        else:
            yield item


def _refuse_names(documents: list[Any]) -> None:
    short = (each for each in documents if isinstance(each, str) and len(each) < _LONGEST_PATH)
    names = list(filter(os.path.isfile, short))
    if names and 2 * len(names) >= len(documents):
        raise BpeError(
            f"{quoted(names[0], 200)} is the name of a file, but a string is taken as the text "
            f"itself. To read the file, give pathlib.Path({quoted(names[0], 200)}). To use "
            "those very letters, give them as bytes in a list."
        )
