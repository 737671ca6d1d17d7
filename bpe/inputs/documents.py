r"""The documents of a corpus file: its whole text, or one field of each record.

>>> list(DocumentReader("a.csv", field="text").read([b"id,text\n1,one\n2,two\n"]))
['one', 'two']
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs import corpus_kinds, gzipped
from bpe.inputs.corpus_kinds import FieldNeeded
from bpe.inputs.records import REPEATED, BadRecord, Record, csv_records, json_records
from bpe.inputs.text import TextReader
from bpe.utf8 import as_text

Document = str | Iterator[str]
"""A record's text, or the parts of a whole file's text, which may be too long to hold."""

_Parser = Callable[[Iterable[str], str], Iterator[Record]]
_MOST_LISTED = 20


class NoRecords(BpeError):
    """A field was chosen, but the file is neither JSON Lines nor CSV."""


class DocumentReader:
    """Reads one file.

    With no `field`, records give their obvious one. But with `plain_unless_packed`, a file that
    is not gzipped is then one text, as it was before fields could be chosen. `how_to_choose`
    ends each message that lists the fields.
    """

    def __init__(
        self,
        name: str,
        encoding: str | None = None,
        field: str | None = None,
        *,
        plain_unless_packed: bool = False,
        how_to_choose: str = "Choose one with field=",
        count_bytes: Callable[[int], object] = int,
    ) -> None:
        self._name, self._text = name, TextReader(name, encoding)
        self._field, self._plain_unless_packed = field, plain_unless_packed
        self._how_to_choose, self._count_bytes = how_to_choose, count_bytes
        self._notes: list[str] = []
        self.fields: list[str] = []  # those of the first record that could hold a text
        self.line = 0  # of the record last given

    @property
    def notes(self) -> list[str]:
        """Complete once the file has been read."""
        return [*self._text.notes, *(f"{quoted(self._name, 200)}: {note}" for note in self._notes)]

    def read(self, blocks: Iterable[bytes]) -> Iterator[Document]:
        contents, is_packed = gzipped.unpacked(blocks, self._name)
        parts = self._text.read(self._counted(contents))
        first_parts = _first_parts(parts)
        parts, head = chain(first_parts, parts), "".join(first_parts)
        parse = self._parser(head)
        if parse and (self._field is not None or is_packed or not self._plain_unless_packed):
            yield from self._texts(parse(parts, self._name))
            return
        if parse:
            self.fields = _first_fields(parse, head)
            kind = "JSON Lines" if parse is json_records else "CSV"
            advice = f" Each record can be a document instead. {self._choices()}"
            self._notes.append(f"took its {kind} as one plain text.{advice * bool(self.fields)}")
        yield parts

    def _counted(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        for block in blocks:
            self._count_bytes(len(block))
            yield block

    def _parser(self, head: str) -> _Parser | None:
        name = self._name.lower().removesuffix(".gz")
        if corpus_kinds.is_json_lines(name, head):
            return json_records
        if corpus_kinds.is_csv(name):
            return csv_records
        if self._field is None:
            return None
        # A pipe has no name to go by.
        for parse in (json_records, csv_records):
            if self._field in _first_fields(parse, head):
                return parse
        if name.endswith((".txt", ".md")):
            self._notes.append("it has no fields, so it is one document.")
            return None
        raise NoRecords(
            f"{quoted(self._name, 200)} is neither JSON Lines nor CSV with a field "
            f"{quoted(self._field)}. Check the field's name. JSON needs one record on each line."
        )

    def _texts(self, records: Iterator[Record]) -> Iterator[str]:
        if (first := next(records, None)) is None:
            self._notes.append("it has no records.")
            return
        self.fields = _text_fields(first)
        field, nulls = self._chosen_field(first), 0
        for self.line, values in chain([first], records):
            text = values.get(field)
            if not isinstance(text, str):
                if text is not None or field not in values:
                    raise BadRecord(self._name, self.line, _fault(field, values))
                text, nulls = "", nulls + 1
            yield as_text(text)
        if nulls:
            self._notes.append(f"took null for an empty text, in {nulls:,} of its records.")

    def _chosen_field(self, first: Record) -> str:
        name = quoted(self._name, 200)
        if self._field is not None:
            if self._field in first.values:
                return self._field
            missing = (
                f"{name} has no field {quoted(self._field)} in its first record (line "
                f"{first.line:,}). If a title stands above the data, remove it."
            )
            raise FieldNeeded(f"{missing} {self._choices()}", self.fields)
        obvious = [field for field in self.fields if field.lower() == "text"] or self.fields
        if len(obvious) != 1:
            doubt = f"It is not clear where {name} has its text."
            raise FieldNeeded(f"{doubt} {self._choices()}", self.fields)
        if len(first.values) > 1:
            self._notes.append(f"took the field {quoted(obvious[0])} of each record.")
        return obvious[0]

    def _choices(self) -> str:
        if not self.fields:
            return "No field of its first record is a text. Save the texts in a field of their own."
        return f"Its fields are: {_listed(self.fields)}. {self._how_to_choose}."


def whole(document: Document) -> str:
    return document if isinstance(document, str) else "".join(document)


def _first_parts(parts: Iterator[str]) -> list[str]:
    """Enough to tell what the file is, with its first record whole if that is JSON."""
    first, length, line_ends = [], 0, 0
    for part in parts:
        first.append(part)
        length, line_ends = length + len(part), line_ends + part.count("\n")
        is_unfinished = first[0].startswith("{") and line_ends < 2
        if length >= (limits.RECORD_CHARACTERS if is_unfinished else corpus_kinds.HEAD_CHARACTERS):
            break
    return first


def _first_fields(parse: _Parser, head: str) -> list[str]:
    with suppress(BadRecord, StopIteration):
        return _text_fields(next(parse([head], "")))
    return []


def _text_fields(record: Record) -> list[str]:
    values = record.values.items()
    return [field for field, value in values if field and isinstance(value, str | None)]


def _fault(field: str, values: dict[str, object]) -> str:
    if field not in values:
        return f"this record has no field {quoted(field)}. Add it, or remove the record."
    if values[field] is REPEATED:
        return f"several columns are named {quoted(field)}. Give each its own name."
    return f"the field {quoted(field)} is not a text here. Mend it, or choose another field."


def _listed(fields: Sequence[str]) -> str:
    more = f" and {len(fields) - _MOST_LISTED:,} more" * (len(fields) > _MOST_LISTED)
    return ", ".join(map(quoted, fields[:_MOST_LISTED])) + more
