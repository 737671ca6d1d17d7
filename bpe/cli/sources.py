"""Files, folders and standard input, read by the rule of `bpe.inputs`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from bpe import limits
from bpe.cli import terminal
from bpe.errors import BpeError, quoted
from bpe.formats.saving import is_saved_tokenizer
from bpe.inputs.binaries import NotText
from bpe.inputs.documents import Document, DocumentReader, whole
from bpe.inputs.files import unreadable
from bpe.inputs.folders import files_under
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.training.counting import Corpus
from bpe.utf8 import as_bytes

STANDARD_INPUT = "-"
_MOST_NOTES = 10


@dataclass(frozen=True)
class Source:
    path: str
    in_folder: bool = False  # found there, rather than named by the user

    @property
    def name(self) -> str:
        return "standard input" if self.path == STANDARD_INPUT else self.path

    @property
    def size(self) -> int | None:
        """In bytes; None for a pipe."""
        path = Path(self.path)
        return path.stat().st_size if self.path != STANDARD_INPUT and path.is_file() else None

    @contextmanager
    def opened(self) -> Iterator[IO[bytes]]:
        is_file = self.path != STANDARD_INPUT
        if not is_file and (sys.stdin is None or sys.stdin.closed):
            raise BpeError("Standard input is closed, or is needed twice. Name a file.")
        try:
            with Path(self.path).open("rb") if is_file else sys.stdin.buffer as stream:
                yield stream
        except OSError as error:
            raise unreadable(self.name, error) from None

    def small_contents(self) -> bytes:
        """Of a tokenizer or a list of merges."""
        with self.opened() as stream:
            data = stream.read(limits.TOKENIZER_FILE_BYTES + 1)
        if len(data) > limits.TOKENIZER_FILE_BYTES:
            raise BpeError(
                f"{quoted(self.name, 200)} is over the limit of "
                f"{limits.TOKENIZER_FILE_BYTES // limits.MB} MB. Is it the corpus?"
            )
        return data


def find_sources(paths: Iterable[str], apart: Iterable[Path] = ()) -> list[Source]:
    """Each file, and the files under each folder in order of name.

    A folder's hidden files and tokenizers are left out, and so are the files `apart`: those that
    the command writes, or reads for another purpose.
    """
    sources, notes = list[Source](), list[str]()
    others = [file for file in apart if file.exists()]

    def is_left_out(file: Path) -> bool:
        if any(map(file.samefile, others)):
            return True
        if is_tokenizer := is_saved_tokenizer(file):
            reason = "it belongs to a tokenizer. To read it as text, name it as well"
            notes.append(f"Skipped {quoted(str(file), 200)}: {reason}.")
        return is_tokenizer

    for path in paths:
        if path != STANDARD_INPUT and Path(path).is_dir():
            sources += (Source(file, in_folder=True) for file in files_under(path, is_left_out))
            continue
        try:
            if path != STANDARD_INPUT:
                Path(path).stat()  # a mistyped name shows before the other files are read
        except OSError as error:
            raise unreadable(path, error) from None
        sources.append(Source(path))
    _tell_abridged(notes)
    return sources


def _tell_abridged(notes: list[str]) -> None:
    """Notes on files, of which a folder can give thousands."""
    if (more := len(notes) - _MOST_NOTES) > 1:
        notes = [*notes[:_MOST_NOTES], f"{more:,} more files were changed or skipped."]
    terminal.tell_notes(notes)


class Reader(DocumentReader):
    """Reads sources as --field, --raw, --encoding and --exact say."""

    def __init__(self, args: argparse.Namespace) -> None:
        self._is_counts = is_counts = getattr(args, "word_counts", False)
        if args.field and (args.exact or args.raw or is_counts):
            other = "--exact" if args.exact else "--raw" if args.raw else "--word-counts"
            raise BpeError(f"With {other}, a file has no fields. Leave out {other} or --field.")
        if is_counts and args.exact:
            raise BpeError("Word counts are text, not exact bytes. Leave out --exact.")
        super().__init__(
            args.field or (),
            args.raw or is_counts,
            args.encoding,
            args.exact,
            how_to_choose="Choose with --field NAME, which you can repeat",
            how_to_read_raw="For the whole file as one text, pass --raw",
        )

    def tell_notes(self) -> None:
        notes = self.notes
        if self.taken and not self.fields:
            taken = ", ".join(map(quoted, self.taken))
            notes = [f"Took {taken} of each record. See --field and --raw for other ways.", *notes]
        _tell_abridged(notes)

    @contextmanager
    def showing(self, label: str, sources: Iterable[Source], *, hidden: bool) -> Iterator[None]:
        """A progress bar while `sources` are read, and then the notes on them."""
        sizes = [source.size for source in sources]
        total = None if None in sizes else sum(filter(None, sizes))
        with terminal.progress_bar(label, total, "B", hidden=hidden) as bar:
            self.count_read = bar.update
            yield
        self.tell_notes()

    def documents(self, sources: Sequence[Source], *, is_last: bool = True) -> Iterator[Document]:
        """As `bpe.utf8` admits them."""
        self.shares_encoding |= len(sources) > 1 or not is_last
        for source in sources:
            try:
                with source.opened() as file:
                    yield from self.read(file, source.name, among_others=source.in_folder)
            except NotText as error:
                raise BpeError(f"{error} To take its bytes as they are, pass --exact.") from None
        if is_last:
            self.check_fields()

    def corpus(self, sources: Sequence[Source]) -> Corpus:
        """All of it in memory, for work that goes over it more than once."""
        return self.word_counts(sources) if self._is_counts else list(self.texts(sources))

    def texts(self, sources: Sequence[Source]) -> Iterator[bytes]:
        """Whole, and as bytes, since only so does a byte that is not UTF-8 get any further."""
        return map(as_bytes, map(whole, self.documents(sources)))

    def word_counts(self, sources: Sequence[Source]) -> dict[str, int]:
        counts: Counter[str] = Counter()
        for text in map(whole, self.documents(sources)):
            notes: list[str] = []
            try:
                if text or len(sources) == 1:
                    counts.update(parse_word_counts(text, notes.append))
            except BpeError as error:
                raise BpeError(f"{self.place}: {error}") from None
            self.notes += (f"{self.place}: {note}" for note in notes)
        return counts
