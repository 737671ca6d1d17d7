"""Tells the two platforms' sheets by their shape, which is the same in every language."""

import re

from bpe.teaching.gradebooks.sheet import SheetLayout, number

Rows = list[list[str]]


def find_layout(rows: Rows) -> SheetLayout | None:
    # Canvas does not promise that its rows about the assignments are as long as the others.
    lengths = {len(row) for row in rows if row[0] not in ("", "Points Possible")}
    if len(rows) < 2 or lengths != {len(rows[0])} or len(rows[0]) < 4:
        return None
    return _canvas(rows) or _moodle(rows)


def _canvas(rows: Rows) -> SheetLayout | None:
    """A column is an assignment's if it has its id in brackets. Totals have no maximum."""
    header = rows[0]
    if header[:2] != ["Student", "ID"] and header[:3] != ["LastName", "FirstName", "ID"]:
        return None
    id = header.index("ID")
    students = {
        at: row for at, row in enumerate(rows) if row[0] and "".join(row[id : id + 1]).isdecimal()
    }
    return SheetLayout(
        "Canvas",
        {at: row[id] for at, row in students.items()},
        {at: ", ".join(row[:id]) for at, row in students.items()},
        {
            column: cell
            for row in rows
            if row[0] == "Points Possible"
            for column, cell in enumerate(row[: len(header)])
            if number(cell) and re.search(r"\(\d+\)$", header[column])
        },
    )


def _moodle(rows: Rows) -> SheetLayout | None:
    """Rows start as "Participant 12". The grade is followed by its maximum, a yes and a date."""
    found = [re.fullmatch(r"(\D+)(\d+)", row[0]) for row in rows[1:]]
    if not all(found) or len({match[1] for match in found if match}) > 1:
        return None
    columns = list(zip(*rows[1:], strict=True))
    grades = [
        at
        for at in range(2, len(columns) - 3)
        if all(not cell or number(cell) is not None for cell in columns[at])
        and len(set(columns[at + 1])) == 1
        and number(columns[at + 1][0])
        and all(cell and number(cell) is None for cell in columns[at + 2] + columns[at + 3])
    ][-1:]
    return SheetLayout(
        "Moodle",
        {at: match[2] for at, match in enumerate(found, 1) if match},
        dict(enumerate(columns[1], 1)),
        {at: columns[at + 1][0] for at in grades},
        # The team stands just before the grade, or before the marker and the grade.
        [dict(enumerate(cells, 1)) for at in grades for cells in columns[max(at - 2, 2) : at]],
    )
