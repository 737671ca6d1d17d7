"""The requests that mark a class, one student at a time: their code, or their lists of merges."""

from contextlib import suppress
from functools import partial
from typing import Literal, TypedDict, get_args

from bpe.display.spreadsheet import to_csv
from bpe.errors import BpeError
from bpe.playground.form import Form, read_settings
from bpe.playground.handed_files import HandedFile, received, sent
from bpe.playground.held import OpenCorpus
from bpe.playground.lab import LabProgress, Marked, start_exchange
from bpe.playground.wire import NamedBytes
from bpe.teaching import feedback
from bpe.teaching.assignments import answers, by_hand, code
from bpe.teaching.assignments.marking import MarkingRules, header_of, is_hand_in
from bpe.teaching.assignments.rules import ByHandRules, LabRules
from bpe.teaching.gradebooks.gradebook import Gradebook
from bpe.teaching.hand_ins.files import in_memory, listed
from bpe.teaching.hand_ins.grouping import Holds, Submission, group
from bpe.teaching.hand_ins.platforms import Student
from bpe.teaching.homework import marks as list_marks
from bpe.teaching.lessons.tree import Computed
from bpe.teaching.marks import Mark, Owner, owner, sheet_row
from bpe.teaching.summary import ClassSummary, summarize
from bpe.work import Work


class HandedIn(TypedDict):
    student: Owner
    files: list[HandedFile]
    listed: str


class GroupingAnswer(TypedDict):
    holds: Holds
    gives: str


class ClassList(TypedDict):
    header: list[str]
    description: str
    students: list[HandedIn]


class GroupingQuestion(TypedDict):
    question: str
    answers: list[GroupingAnswer]


class FilledGradebook(TypedDict):
    file: NamedBytes
    summary: str
    notes: list[str]


def list_class(
    rules: MarkingRules | None, files: list[HandedFile], holds: Holds | None
) -> ClassList | GroupingQuestion:
    """Sorts files by student. Without rules they are lists of merges."""
    is_wanted = is_hand_in(rules)
    grouped = partial(group, list(map(received, files)), is_wanted)
    grouping = grouped(holds or "one")
    if grouping.doubtful and not holds:
        readings = [
            GroupingAnswer(holds=each, gives=grouped(each).names) for each in get_args(Holds)
        ]
        return {"question": grouping.question, "answers": readings}
    return {
        "header": header_of(rules),
        "description": grouping.description,
        "students": [
            {
                "student": owner(student),
                "files": [sent(file, is_wanted) for file in own],
                "listed": listed(file.path for file in own),
            }
            for student, own in grouping.submissions
        ],
    }


def mark_code(rules: LabRules, work: HandedIn) -> LabProgress:
    exchange = code.mark_code(rules, _submission(work))
    return start_exchange(exchange, {}, lambda mark: {"marked": _marked(mark)})


def mark_by_hand(rules: ByHandRules, work: HandedIn) -> Work[Marked]:
    return _marked((yield from by_hand.mark_by_hand(rules, _submission(work))))


def mark_answers(
    rules: answers.AnswerRules, work: HandedIn, values: list[list[Computed]] | None
) -> LabProgress | list[answers.Computation | None]:
    """Without `values`, it gives what the page must work out for them."""
    if values is None:
        return answers.to_compute(rules, _submission(work))
    exchange = answers.mark_answers(rules, _submission(work), values)
    return start_exchange(exchange, {}, lambda mark: {"marked": _marked(mark)})


def mark_list(corpus: OpenCorpus, form: Form, merges: int | None, work: HandedIn) -> Work[Marked]:
    settings = read_settings(form, merges)
    return _marked((yield from list_marks.mark_list(_submission(work), corpus.held, settings)))


def class_summary(marks: list[Mark]) -> ClassSummary:
    return summarize(marks)


def class_file(
    kind: Literal["marks", "feedback", "summary"], title: str, header: list[str], marks: list[Mark]
) -> NamedBytes:
    if kind == "marks":
        return {"name": "marks.csv", "data": to_csv([header, *map(sheet_row, marks)])}
    if kind == "feedback":
        return {"name": "feedback.zip", "data": feedback.feedback_zip(title, marks)}
    return {"name": "summary.html", "data": feedback.summary_page(title, marks)}


def is_gradebook(file: NamedBytes) -> bool:
    with suppress(BpeError):
        return bool(_gradebook(file))
    return False


def gradebook_columns(file: NamedBytes) -> list[str]:
    return list(_gradebook(file).columns)


def fill_gradebook(file: NamedBytes, column: str, marks: list[Mark]) -> FilledGradebook:
    data, summary, notes = _gradebook(file).fill(marks, column)
    name = f"filled-{file['name']}"
    return {"file": {"name": name, "data": data}, "summary": summary, "notes": notes}


def _gradebook(file: NamedBytes) -> Gradebook:
    return Gradebook(in_memory(file["name"], file["data"]))


def _submission(work: HandedIn) -> Submission:
    return Submission(Student(**work["student"]), list(map(received, work["files"])))


def _marked(mark: Mark) -> Marked:
    return {"mark": mark, "row": list(map(str, sheet_row(mark)))}
