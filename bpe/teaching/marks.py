"""A student's mark as plain data, from which every sheet, page and gradebook is made."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict, cast

from bpe.teaching.hand_ins.files import listed
from bpe.teaching.hand_ins.platforms import Platform, Student
from bpe.teaching.lab.report import Status


class Comment(TypedDict):
    """One thing that is wrong."""

    sentence: str
    mistake: str  # its name, if it is a known one
    evidence: str  # lines for a font of fixed width


class StageMark(TypedDict):
    id: str
    title: str
    status: Status | Literal["not checked"]  # a claim that comes without its work
    points: float
    out_of: float
    failures: list[Comment]
    advice: list[Comment]


class Owner(TypedDict):
    """A `Student`."""

    name: str
    platform: Platform | None
    id: str
    is_late: bool
    file_prefix: str


class Mark(TypedDict):
    student: Owner
    name_in_file: NotRequired[str]  # as the student typed it
    files: list[str]  # those that were marked
    other_files: list[str]
    points: float
    out_of: float
    stages: list[StageMark]
    right: int  # how many stages, or merges of a list
    summary: str
    first_failure: str
    error: Comment | None  # why the files cannot be read or run
    notes: list[str]
    printed: str


def owner(student: Student) -> Owner:
    return cast(Owner, student._asdict())


def rounded(points: float) -> float:
    return round(points, 2) if round(points, 2) % 1 else round(points)


def sheet_header(stages: Sequence[str], right: str) -> list[str]:
    last = ("first failure", "notes", "advice", "other files", "points")
    return ["submission", "id", "files", *stages, right, *last]


def sheet_row(mark: Mark) -> list[str | float]:
    student, stages = mark["student"], mark["stages"]
    return [
        *(student["name"], student["id"], ", ".join(mark["files"])),
        *(stage["status"] for stage in stages),
        *(str(mark["right"]), mark["first_failure"]),
        " ".join(mark["notes"] + ["It was handed in late."] * student["is_late"]),
        " ".join(f"{s['title']}: {each['sentence']}" for s in stages for each in s["advice"]),
        listed(mark["other_files"]),
        mark["points"],
    ]
