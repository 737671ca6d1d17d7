"""Which fields of a file's records hold its texts.

>>> records = [Record("line 1", {"id": "7", "translation": {"en": "cat", "de": "Katze"}})]
>>> fields = TextFields(records, ["Translation.EN"])
>>> fields.offered, fields.texts(records[0])
(['translation.en', 'translation.de'], ['cat'])
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bpe.errors import quoted
from bpe.inputs.records import REPEATED, BadRecord, Record, UnclearField

_MOST_NESTED_NAMES = 20
_NUMBER = re.compile(r"[-+$€£%\s.,:/]*+\d[-+$€£%\s.,:/\d]*+(?:[eE][-+]?\d+)?")


class TextFields:
    """The `wanted` fields that the first records have, or else the obvious one."""

    def __init__(self, first_records: Sequence[Record], wanted: Sequence[str]) -> None:
        rows = [list(_leaves(record.values)) for record in first_records]
        columns: dict[str, list[object]] = defaultdict(list)
        for row in rows:
            for name, value in row:
                columns[name].append(value)
        self.offered = [name for name, values in columns.items() if name and _is_text(values)]
        self.taken = [found for name in wanted or ["text"] for found in _matches(name, columns)]
        if not self.taken and wanted:
            raise UnclearField(f"has no field {' or '.join(map(quoted, wanted))}.", self.offered)
        if not self.taken and len(self.offered) != 1:
            raise UnclearField("does not make clear which field is its text.", self.offered)
        self.taken = list(dict.fromkeys(self.taken)) or self.offered
        self._names = set(self.taken)
        whole = (row for row in rows if any(name in self._names for name, _ in row))
        self._companions = {name for row in whole for name, _ in row}
        self.empty = 0  # how many records had no text

    def texts(self, record: Record) -> list[str]:
        if len(self.taken) == 1 and isinstance(text := record.values.get(self.taken[0]), str):
            return [text]
        leaves = list(_leaves(record.values))
        found = [(name, value) for name, value in leaves if name in self._names]
        for name, value in found:
            if value is REPEATED:
                fault = f"several columns are named {quoted(name)}. Give each its own name."
                raise BadRecord(record.place, fault)
            if not isinstance(value, str | None):
                fault = f"the field {quoted(name)} is not a text. Mend it, or choose another field."
                raise BadRecord(record.place, fault)
        if texts := [value for _, value in found if isinstance(value, str)]:
            return texts
        # The record may have its text under another name.
        others = [
            n for n, text in leaves if text and _is_text([text]) and n not in self._companions
        ]
        if others and not found:
            missing = f"has no field {quoted(self.taken[0])} in {record.place}."
            raise UnclearField(missing, list(dict.fromkeys([*self.offered, *others])))
        self.empty += 1
        return [""]


def is_number(text: str) -> bool:
    """Or a date, a time or a price."""
    return bool(_NUMBER.fullmatch(text))


def _is_text(values: Sequence[object]) -> bool:
    """Unless most are numbers. A field that is empty so far may hold texts later."""
    filled = [value for value in values if value not in (None, "")]
    words = (v is REPEATED or (isinstance(v, str) and not is_number(v)) for v in filled)
    return 2 * sum(words) >= len(filled)


def _matches(wanted: str, names: dict[str, list[object]]) -> list[str]:
    alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    return [wanted] if wanted in names else alike


def _leaves(values: dict[str, object]) -> Iterator[tuple[str, object]]:
    """Nested names are joined by dots. Each item of a list has the name of the list."""
    stack: list[tuple[str, object]] = [("", values)]
    while stack:
        name, value = stack.pop()
        if isinstance(value, dict) and _is_keyed_by_ids(value, is_nested=bool(name)):
            stack.append((name, list(value.values())))
        elif isinstance(value, dict):
            stack += ((f"{name}.{key}" if name else key, value[key]) for key in reversed(value))
        elif isinstance(value, list | tuple):
            stack += ((name, item) for item in reversed(value))
        else:
            yield name, value


def _is_keyed_by_ids(values: dict[str, object], *, is_nested: bool) -> bool:
    """Many records under their ids, or a column under its row numbers, as pandas writes it."""
    if is_nested and all(map(str.isdigit, values)):
        return True
    return len(values) > _MOST_NESTED_NAMES and all(isinstance(v, dict) for v in values.values())
