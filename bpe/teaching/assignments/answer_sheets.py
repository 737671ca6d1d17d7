"""Reads the files of “Download my answers”, any cell of which a student may have changed."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.inputs import decode_document
from bpe.teaching.hand_ins.files import File, unpacked
from bpe.teaching.lessons.tree import Setup

Row = dict[str, str]

_COLUMNS = {"name", "lesson", "title", "status", "answer"}  # older files lack only `work`


def is_answer_sheet(path: str) -> bool:
    return path.lower().endswith(".csv")


def read_sheets(files: Sequence[File]) -> tuple[dict[str, list[Row]], list[str], list[str]]:
    """The rows of each sheet, the other files, and notes."""
    sheets, others, notes = {}, [], []
    for file in unpacked(files):
        try:
            if is_answer_sheet(file.path):
                sheets[file.path] = _rows(file)
                continue
        except BpeError as error:
            notes.append(str(error))
        others.append(file.path)
    return sheets, others, notes


def _rows(file: File) -> list[Row]:
    text = decode_document(file.contents(), file.path)
    separator = max(",;\t", key=text.partition("\n")[0].count)  # a spreadsheet may have saved it
    table = csv.DictReader(io.StringIO(text, newline=""), delimiter=separator, restval="")
    with suppress(csv.Error):
        if _COLUMNS.issubset(table.fieldnames or ()):
            return [{n: plain(row.get(n, "")) for n in (*_COLUMNS, "work")} for row in table]
    raise BpeError(f"{quoted(file.path)} is not a file from “Download my answers”.")


def plain(text: str) -> str:
    """Without what `to_csv` changes."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text).replace(";'", ";").lstrip("'")


def page_in(rows: Sequence[Row]) -> tuple[Setup, bool] | None:
    """The page that did a task, and whether it had the step's own tokenizer."""
    match _work(rows):
        case {"settings": dict(settings), "chat": list(chat), "sameTokenizer": bool(is_same)} if (
            _are_texts(settings.values())
            and all(re.fullmatch("[0-9]{1,9}", settings.get(n, "0")) for n in ("merges", "step"))
            and all(isinstance(each, list) and len(each) == 2 and _are_texts(each) for each in chat)
        ):
            return Setup(settings=settings, chat=chat), is_same
    return None


def code_in(rows: Sequence[Row]) -> dict[str, str]:
    """The files that passed a lab's stage, by path."""
    files = _work(rows)
    return files if isinstance(files, dict) and _are_texts(files.values()) else {}


def _work(rows: Sequence[Row]) -> Any:
    for row in rows:
        with suppress(ValueError, RecursionError):
            return json.loads(row["work"])
    return None


def _are_texts(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)
