r"""The documents of a corpus: the whole text of a file, or the texts of its records.

>>> list(DocumentReader().read(io.BytesIO(b"id,text\n1,one\n2,two\n"), "a.csv"))
['one', 'two']
"""

import codecs
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import IO

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs import archives, encodings, headings, records
from bpe.inputs.binaries import NotText, not_text
from bpe.inputs.fields import TextFields
from bpe.inputs.records import BadRecord, Record, UnclearField
from bpe.inputs.tables import table_records
from bpe.inputs.text import BLOCK_BYTES, TextReader
from bpe.utf8 import as_text

Document = str | Iterator[str]
"""A record's text, or the parts of a whole file's text, which may be too long to hold."""

_PARQUET = "application/vnd.apache.parquet"
_JSON_LINES = (".jsonl", ".ndjson")
_FIRST_RECORDS = 200
_FIRST_LINES = 500
_DEEPEST_ARCHIVE = 5
_MOST_LISTED = 20


class FieldNeeded(BpeError):
    """Records give no texts. One of `fields` may, or else the file can be read raw."""

    def __init__(self, message: str, fields: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.fields = list(fields)


@dataclass
class DocumentReader:
    """Reads one file after another. Use up each document before asking for the next."""

    fields: Sequence[str] = ()  # without any, each file gives its obvious one
    raw: bool = False  # records are plain text
    encoding: str | None = None
    exact: bool = False  # a file is its bytes, whatever they are
    shares_encoding: bool = False  # it was given for several files
    as_version_1: bool = False  # so that a recipe that was saved then keeps its result
    how_to_choose: str = "Choose one with bpe.read_documents(path, field=NAME)"
    how_to_read_raw: str = "For the whole file as one text, use bpe.read_text"
    count_read: Callable[[int], object] = int  # hears the size of each block of a file
    count_text: Callable[[int], object] = int  # and of each block of text, once it is unpacked
    notes: list[str] = field(default_factory=list)
    offered: dict[str, None] = field(default_factory=dict)  # the fields that may hold texts
    taken: dict[str, None] = field(default_factory=dict)
    _name: str = ""
    _quoted_name: str = "The text"  # once for a file, since every record asks for its place
    _record: str = ""

    def __post_init__(self) -> None:
        if self.raw and self.fields:
            raise BpeError("A file that is read raw has no fields. Choose one or the other.")

    @property
    def place(self) -> str:
        """Of the document last given."""
        return f"{self._quoted_name}, {self._record}" if self._record else self._quoted_name

    def read(self, file: IO[bytes], name: str, *, among_others: bool = False) -> Iterator[Document]:
        """Among others, as in a folder, a file that can hold no text is skipped."""
        return self._unpacked(file, name, among_others, 0)

    def check_fields(self) -> None:
        """After the last file: of several fields, a mistyped one would go unnoticed."""
        taken = {name.strip().casefold() for name in self.taken}
        for name in self.fields if taken else ():
            if name.strip().casefold() not in taken:
                raise self._asking(f"No file has the field {quoted(name)}.", [*self.offered])

    def _unpacked(
        self, file: IO[bytes], name: str, among_others: bool, depth: int
    ) -> Iterator[Document]:
        can_seek = not depth and file.seekable()
        stream = archives.peekable(file, name, int if depth else self.count_read)
        self._name, self._quoted_name, self._record = name, quoted(name, 200), ""
        if self.exact:
            yield codecs.iterdecode(self._blocks(stream), "utf-8", "surrogateescape")
            return
        guess = encodings.guess(stream.peek())
        if guess.media_type in ("application/zip", _PARQUET):  # their index is at the end
            file = file if can_seek else io.BytesIO(stream.read())
        else:
            file = stream
        try:
            if guess.media_type in archives.PACKED and depth < _DEEPEST_ARCHIVE:
                for path, member, has_others in archives.members(file, name, guess.media_type):
                    yield from self._unpacked(member, path, among_others or has_others, depth + 1)
            elif guess.media_type == _PARQUET:
                yield from self._texts(records.parquet_records(file, name))
            elif among_others and not guess.encoding:
                self._skip(not_text(name, guess.media_type))
            else:
                yield from self._decoded(stream, among_others, is_packed=depth > 0)
        except BadRecord as error:
            raise FieldNeeded(f"{quoted(name, 200)}, {error} {self.how_to_read_raw}.") from None
        except UnclearField as error:
            raise self._asking(f"{quoted(name, 200)} {error}", error.fields) from None

    def _skip(self, binary: NotText) -> None:
        if binary.may_hold_text:
            raise BpeError(f"{binary} Or leave it out, by naming only the other files.")
        self.notes.append(f"Skipped {self._quoted_name}: it is {binary.kind}.")

    def _blocks(self, stream: IO[bytes]) -> Iterator[bytes]:
        while block := stream.read(BLOCK_BYTES):
            self.count_text(len(block))
            yield block

    def _decoded(
        self, stream: IO[bytes], among_others: bool, is_packed: bool
    ) -> Iterator[Document]:
        is_shared = among_others or self.shares_encoding
        reader = TextReader(self._name, self.encoding, is_shared, self.as_version_1)
        parts = reader.read(self._blocks(stream))
        head = next(parts)
        parts = chain([head], parts)
        if not self._is_raw(head, is_packed) and (found := self._records(parts, head)):
            yield from self._texts(found)
        else:
            is_plain = among_others or archives.ending(self._name) in (".txt", ".md")
            if self.fields and not is_plain:
                raise BpeError(
                    f"{self.place} has no records with the field {quoted(self.fields[0])}. Check "
                    "the field's name, or leave it out."
                )
            yield parts
        self.notes += reader.notes

    def _is_raw(self, head: str, is_packed: bool) -> bool:
        if self.as_version_1 and not self.fields:  # only gzipped CSV and JSON Lines were records
            is_named = archives.ending(self._name) in (".csv", ".tsv", *_JSON_LINES)
            return not (is_packed and (is_named or records.looks_like_json_lines(head)))
        return self.raw

    def _records(self, parts: Iterator[str], head: str) -> Iterator[Record] | None:
        """By the file's name, or by its start, since a pipe has no name to go by."""
        ending = archives.ending(self._name)
        is_table = ending in (".csv", ".tsv")
        if ending in (*_JSON_LINES, ".json") or records.looks_like_json(head, self.fields):
            limit = limits.RECORD_CHARACTERS if ending in _JSON_LINES else limits.JSON_CHARACTERS
            return records.json_records(records.lines_of(parts, limit))
        lines = list(islice(io.StringIO(head, newline=""), _FIRST_LINES if is_table else 20))
        usual = "\t" if ending == ".tsv" else ","
        first = next(headings.heading_candidates(lines[: None if is_table else 2], usual), None)
        if first is None:
            return iter(()) if is_table and not head.strip() else None
        if not is_table and not headings.shows_table(first, lines, self.fields):
            return None
        layout = first._replace(is_spaced=False)
        if not self.as_version_1:
            layout = headings.find_layout(lines, self.fields, usual)
        if layout.start > first.start:
            self.notes.append(f"{self.place}: took the lines above line {layout.start} as a title.")
        rows = records.lines_of(parts, limits.RECORD_CHARACTERS)
        return table_records(rows, layout, always_quoted=self.as_version_1)

    def _texts(self, found: Iterator[Record]) -> Iterator[str]:
        name = self.place
        if not (first := list(islice(found, _FIRST_RECORDS))):
            self.notes.append(f"{name} has no records.")
            return
        fields = TextFields(first, self.fields)
        self.offered |= dict.fromkeys([*fields.offered, *fields.taken])
        self.taken |= dict.fromkeys(fields.taken)
        for record in chain(first, found):
            self._record = record.place
            yield from map(as_text, fields.texts(record))
        if fields.empty:
            self.notes.append(f"{name}: {fields.empty:,} of its records have no text.")

    def _asking(self, doubt: str, fields: Sequence[str]) -> FieldNeeded:
        more = f" and {len(fields) - _MOST_LISTED:,} more" * (len(fields) > _MOST_LISTED)
        listed = f"Its fields are: {', '.join(map(quoted, fields[:_MOST_LISTED]))}{more}."
        choice = f"{listed} {self.how_to_choose}." if fields else "No field holds a text."
        return FieldNeeded(f"{doubt} {choice} {self.how_to_read_raw}.", fields)


def whole(document: Document) -> str:
    return document if isinstance(document, str) else "".join(document)
