"""Marks a student's work from a program, such as a test of nbgrader or otter."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from threading import Event

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.isolation import hosting
from bpe.teaching.assignments.answers import AnswerRules, mark_answers, to_compute
from bpe.teaching.assignments.by_hand import mark_by_hand
from bpe.teaching.assignments.code import mark_code, whole_lab
from bpe.teaching.assignments.marking import MarkingRules, is_hand_in
from bpe.teaching.assignments.rules import LessonRules
from bpe.teaching.hand_ins.disk import files_of_student
from bpe.teaching.hand_ins.grouping import Submission, one_students
from bpe.teaching.hand_ins.platforms import Student
from bpe.teaching.lab.exercises import find_lab
from bpe.teaching.marks import Comment, Mark, StageMark
from bpe.work import finish

__all__ = ["Comment", "Mark", "StageMark", "check"]

StrPath = str | PathLike[str]


def check(
    path: StrPath,
    *,
    lab: str | None = None,
    assignment: StrPath | None = None,
    time_limit: float = limits.LAB_SECONDS,
    isolated: bool = True,
) -> Mark:
    """The record that `bpe check --json` prints, for one student's file, notebook, folder or zip.

    Give the name of a `lab`, or the file of an `assignment`. Work that cannot be read or run gets
    no points, and raises nothing. Unless `isolated`, the code runs with your own rights.
    """
    _, rules = find_rules(lab, assignment)
    return mark(rules, submission_at([Path(path)], rules), time_limit, isolated=isolated)


def find_rules(
    lab: str | None, assignment: StrPath | None, *, strict: bool = False
) -> tuple[str, MarkingRules]:
    """With the title of the work."""
    if lab is not None and assignment is None:
        return find_lab(lab).title, whole_lab(lab, strict=strict)
    if lab is not None or assignment is None:
        raise BpeError("Give either a lab or an assignment.")
    if strict:
        raise BpeError("An assignment sets its own rules. Write advice: fails in it, not --strict.")
    from bpe.teaching.assignments.reading import read_file  # which brings markdown-it

    _, read = read_file(Path(assignment))
    if "rules" not in read:
        raise BpeError(
            f"{quoted(str(assignment), 200)} is a lesson. An assignment starts with "
            "assignment-format: 1, between two lines of ---."
        )
    rules, folder = read["rules"], Path(assignment).parent
    return read["title"], lesson_rules(rules, folder) if rules["kind"] == "lessons" else rules


def lesson_rules(rules: LessonRules, folder: Path) -> AnswerRules:
    from bpe.site.lesson_values import read_lessons  # slow to import

    return read_lessons(rules, folder)


def submission_at(paths: Sequence[Path], rules: MarkingRules) -> Submission:
    files = one_students(files_of_student(paths), is_hand_in(rules))
    return Submission(Student(paths[0].name), files)


def mark(
    rules: MarkingRules,
    submission: Submission,
    seconds: float = limits.LAB_SECONDS,
    memory: int = limits.LAB_MEMORY_BYTES,
    cancel: Event | None = None,
    *,
    isolated: bool = True,
) -> Mark:
    if rules["kind"] == "by hand":
        return finish(mark_by_hand(rules, submission))
    if rules["kind"] == "lab":
        exchange = mark_code(rules, submission, seconds)
    else:
        from bpe.site.lesson_values import values_of

        values = list(map(values_of, to_compute(rules, submission)))
        exchange = mark_answers(rules, submission, values, seconds)
    return hosting.run(exchange, memory, cancel, isolated=isolated)
