"""Tells ids from the row numbers that pandas and R print beside them."""

import re

from bpe.errors import BpeError

ID_HEADING = r"(?i)(?:(?:token|input)[ _]?)?ids?"
_SERIES_FOOTER = r"(?:Name: .*, )?(?:Length: \d++, )?dtype: \w++"


def without_row_numbers(text: str) -> str:
    r"""`text` as it is, unless it is a table with an index.

    >>> without_row_numbers(",0\n0,15339\n1,12")
    '15339 12'
    """
    lines = [line for line in text.split("\n") if line.strip(" \t,;")]
    if not lines:
        return text
    if all(re.match(r" *+\[\d++\] ++\d", line) for line in lines):  # R
        return " ".join(line.partition("]")[2] for line in lines)
    if re.fullmatch(_SERIES_FOOTER, lines[-1].strip()):
        return " ".join(line.split(maxsplit=1)[-1] for line in lines[:-1])
    header, *rows = (re.findall(r'[^\s,;"]+', line) for line in lines)
    if (columns := _id_columns(header, rows, lines[0])) is not None:
        return " ".join(row[column] for row in rows for column in columns)
    mirrored = [row[::-1] for row in rows] if len(rows) > 2 else []
    if any(map(_is_numbered, ([header, *rows], rows, mirrored))):
        raise BpeError(
            "One column counts up, so it could be row numbers or ids. Remove it, or put "
            'the heading "id" above the ids. If all are ids, put them on one line.'
        )
    return text


def _id_columns(header: list[str], rows: list[list[str]], line: str) -> list[int] | None:
    """The index has no heading, so each row has one cell more than the header."""
    if not header or not rows or any(len(row) != len(header) + 1 for row in rows):
        return None
    corner_is_empty = bool(re.match(r'""|[\s,;]', line))
    if not corner_is_empty and not _is_numbered(rows) and rows[0][0] != "0":
        return None
    if header == list(map(str, range(len(header)))):
        return list(range(1, len(header) + 1)) if corner_is_empty or len(rows) > 1 else None
    if len(header) == 1 and header[0].isidentifier():
        return [1]
    return [at for at, name in enumerate(header, 1) if re.fullmatch(ID_HEADING, name)][:1] or None


def _is_numbered(rows: list[list[str]]) -> bool:
    """Whether these are two columns, of which the first is 0, 1, 2 or 1, 2, 3 and so on."""
    if len(rows) < 2 or any(len(row) != 2 for row in rows):
        return False
    first = [row[0] for row in rows]
    return any(first == list(map(str, range(start, start + len(rows)))) for start in (0, 1))
