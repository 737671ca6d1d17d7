"""Matches students to rows by the platform's id, and writes their points."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bpe.errors import BpeError, quoted
from bpe.teaching.gradebooks.layouts import find_layout
from bpe.teaching.gradebooks.sheet import Sheet, number
from bpe.teaching.hand_ins.files import File
from bpe.teaching.marks import Mark, Owner


class Filled(NamedTuple):
    data: bytes
    summary: str
    notes: list[str]  # on everyone who needs a look


class Gradebook:
    def __init__(self, file: File) -> None:
        self._name = quoted(file.path, 200)
        try:
            self._sheet = Sheet(file.contents().decode())
        except UnicodeDecodeError:
            self._sheet = Sheet("")
        if not (layout := find_layout(self._sheet.rows)):
            raise BpeError(
                f"{self._name} is neither the export of a Canvas gradebook nor the grading "
                "worksheet of a Moodle assignment. Give that CSV file as it was downloaded."
            )
        if not layout.maximums:
            raise BpeError(
                f"{self._name} has no column with a maximum of points. Let the assignment be "
                f"graded in points in {layout.platform}, and download the file again."
            )
        self._layout = layout
        self.columns = {self._sheet.rows[0][column]: column for column in layout.maximums}

    def choose(self, name: str | None) -> str:
        """The column with this heading. Canvas's title or id alone is enough."""
        found = [
            heading
            for heading in self.columns
            if name is None or name.casefold() in map(str.casefold, _short_names(heading))
        ]
        if len(found) != 1:
            problem = "several columns" if found else "no column"
            raise BpeError(
                f"{self._name} has {problem} {f'called {quoted(name)}' if name else 'for marks'}. "
                f"Choose one with --column: {_all(found or self.columns)}."
            )
        return found[0]

    def match(self, students: Sequence[Owner]) -> dict[int, int]:
        """The place of each row's student or team."""
        platform = self._layout.platform
        own = {at: each for at, each in enumerate(students) if each["platform"] == platform}
        by_id = _joined(self._layout.ids, {at: each["id"] for at, each in own.items()})
        by_id = {row: at for row, at in by_id.items() if self._may_be(own[at], row)}
        # Moodle's worksheet has a team only by its name, which is unique in a course.
        names = {at: _letters(each["name"]) for at, each in own.items()}
        by_team = (_joined(_teams(cells), names) for cells in self._layout.may_be_teams)
        if not (matched := max([by_id, *by_team], key=lambda found: len({*found.values()}))):
            raise BpeError(
                f"No submission has the id of a student in {self._name}. Mark {platform}'s own "
                "download of the same assignment, with its file names unchanged. Canvas's "
                "anonymous submissions have no such id."
            )
        return matched

    def _may_be(self, student: Owner, row: int) -> bool:
        """Moodle writes a team's id where a participant's would be, so the name must agree too."""
        id, name = self._sheet.rows[row][:2]  # under blind marking, the id stands for the name
        names = filter(None, map(_letters, (id.rstrip("0123456789"), name)))
        return student["platform"] != "Moodle" or _letters(student["name"]).endswith(tuple(names))

    def fill(self, marks: Sequence[Mark], heading: str) -> Filled:
        column, maximum = self.columns[heading], self._layout.maximums[self.columns[heading]]
        names = {row: quoted(name, 200) for row, name in self._layout.names.items()}
        matched = self.match([mark["student"] for mark in marks])
        scaled = [_scaled(mark, maximum) for mark in marks]
        values, kept, replaced, unread, undecided = {}, [], [], [], []
        for row, at in matched.items():
            old, new = self._sheet.rows[row][column], scaled[at]
            if old and number(old) is None:  # such as Canvas's EX, for a student who is excused
                kept.append(f"{names[row]} has {quoted(old)}")
                continue
            if not marks[at]["files"]:
                unread.append(names[row])
                continue
            if _unchecked(marks[at]):
                undecided.append(f"{names[row]} gets {new}")
                continue
            if old and number(old) != float(new):
                replaced.append(f"{names[row]} had {old} and gets {new}")
            values[row] = new.replace(".", ",") if re.search(r",\d*$", maximum) else new
        lists = {
            "These submissions match no row, so enter their marks yourself": [
                f"{quoted(mark['student']['name'], 200)} gets {scaled[at]}"
                for at, mark in enumerate(marks)
                if at not in matched.values()
            ],
            "These rows have no submission, and stay as they were": [
                name for row, name in names.items() if row not in matched
            ],
            "These rows stay as they were, because no work could be read in their files. "
            "Look at those, and enter the mark": unread,
            "These students lost points for a package that the lab lacks, so check their work": [
                names[row] for row, at in matched.items() if _lacks_a_package(marks[at])
            ],
            "These rows stay as they were, because some answers came without the work to check. "
            "Ask for the unchanged download, or see the work and enter the mark": undecided,
            "These students' files give the same name, so one may be a copy": _copies(marks),
            "These entries are not numbers, and were kept": kept,
            "These earlier marks were replaced": replaced,
        }
        return Filled(
            self._sheet.changed(column, values).encode(),
            f"Filled in {len(values):,} of {len(names):,} rows of {quoted(heading, 200)}, "
            f"out of {maximum} points.",
            [f"{words}: {', '.join(found)}." for words, found in lists.items() if found],
        )


def _scaled(mark: Mark, maximum: str) -> str:
    """A number, or a range if some answers could not be checked."""
    ends = sorted({mark["points"], mark["points"] + _unchecked(mark)})
    return " to ".join(f"{(number(maximum) or 0) * (end / mark['out_of']):.2f}" for end in ends)


def _unchecked(mark: Mark) -> float:
    return sum(stage["out_of"] for stage in mark["stages"] if stage["status"] == "not checked")


def _copies(marks: Sequence[Mark]) -> list[str]:
    students: dict[str, list[str]] = {}
    for mark in marks:
        if name := _letters(mark.get("name_in_file", "")):
            students.setdefault(name, []).append(quoted(mark["student"]["name"], 200))
    return [" and ".join(each) for each in students.values() if len(each) > 1]


def _joined(rows: Mapping[int, str], students: Mapping[int, str]) -> dict[int, int]:
    """The place of the student who has each row's key. A key that two have is nobody's."""
    counts = Counter(students.values())
    places = {key: at for at, key in students.items() if key and counts[key] == 1}
    return {row: places[key] for row, key in rows.items() if key in places}


def _teams(cells: Mapping[int, str]) -> dict[int, str]:
    """File names lose their punctuation. Teams that differ only in that are left out."""
    counts = Counter(map(_letters, {*cells.values()}))
    return {row: _letters(cell) for row, cell in cells.items() if counts[_letters(cell)] == 1}


def _lacks_a_package(mark: Mark) -> bool:
    failures = (each for stage in mark["stages"] for each in stage["failures"])
    return any("\nModuleNotFoundError" in each["evidence"] for each in failures)


def _short_names(heading: str) -> list[str]:
    title, _, id = heading.removesuffix(")").rpartition(" (")
    return [heading, title, id]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def _all(names: Iterable[str]) -> str:
    return ", ".join(quoted(name, 200) for name in names)
