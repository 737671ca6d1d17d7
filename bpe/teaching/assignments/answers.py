"""Marks a student's downloaded answers to lessons again, whatever the file says of them.

The page and the command have their tokenizers in different places. So `to_compute` says which
formulas to work out, and `mark_answers` takes their values.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, TypedDict

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.teaching.assignments.answer_sheets import Row, code_in, page_in, plain, read_sheets
from bpe.teaching.assignments.code import check_code, whole_lab
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.lab.protocol import Exchange
from bpe.teaching.lessons.marking import mark_number, parse_number
from bpe.teaching.lessons.settings import tokenizer_setup
from bpe.teaching.lessons.tree import Computed, Formula, LessonStep, Prose, Question, Setup
from bpe.teaching.marks import Comment, Mark, StageMark, owner, rounded

_NEXT_MERGE = Formula(source="next_merge()", line=0, isLive=False, tokenizers=[])


class CountedLesson(TypedDict):
    title: str
    steps: list[LessonStep]
    address: str  # to which the names of its files are relative
    points: float | None  # with None, each question has one


class CountedQuestion(TypedDict):
    lesson: str
    address: str
    step: LessonStep
    question: Question
    points: float


class AnswerRules(TypedDict):
    """An assignment of lessons, once those have been read."""

    kind: Literal["answers"]
    lessons: list[CountedLesson]


class Computation(TypedDict):
    """Formulas about a step's own page, or else about the `page` that a student made."""

    address: str
    formulas: list[Formula]
    setup: Setup  # the page whose tokenizer is in use
    page: Setup | None


def questions_of(lessons: Sequence[CountedLesson]) -> list[CountedQuestion]:
    questions: list[CountedQuestion] = []
    for lesson in lessons:
        asked = [(step, step["question"]) for step in lesson["steps"] if step["question"]]
        if not (marked := sum(question["kind"] != "text" for _, question in asked)):
            raise BpeError(f"The lesson “{lesson['title']}” has no question that can be marked.")
        questions += (
            {
                "lesson": lesson["title"],
                "address": lesson["address"],
                "step": step,
                "question": question,
                "points": (question["kind"] != "text") * (lesson["points"] or marked) / marked,
            }
            for step, question in asked
        )
    return questions


def to_compute(rules: AnswerRules, submission: Submission) -> list[Computation | None]:
    """One for each question."""
    rows = [row for rows in read_sheets(submission.files)[0].values() for row in rows]
    return [_computation(each, _given(each, rows)) for each in questions_of(rules["lessons"])]


def _computation(counted: CountedQuestion, given: Sequence[Row]) -> Computation | None:
    step, question = counted["step"], counted["question"]
    formulas, setup, page = step["formulas"], step["setup"], None
    # Without an answer a task is tried on the step's own page, so an empty file loads all it needs.
    if question["kind"] == "task" and given:
        if not (made := page_in(given)):
            return None
        page, is_same = made
        if not (own := setup if is_same else tokenizer_setup(page)):
            return None
        formulas, setup = [formulas[question["formula"]]], own
    elif question["kind"] == "merge":
        formulas = [_NEXT_MERGE]
    else:
        formulas = [formulas[at] for at in _answer_formulas(question)]
    about = Computation(address=counted["address"], formulas=formulas, setup=setup, page=page)
    return about if formulas else None


def _answer_formulas(question: Question) -> list[int]:
    """The places of the one that gives the answer, and of those in the choices."""
    labels = (part for choice in question.get("options", ()) for part in _parts(choice["label"]))
    own = [question["formula"]] if "formula" in question else []
    return own + [part for part in labels if isinstance(part, int)]


def _parts(prose: Prose) -> Iterator[str | int]:
    """Texts, and the places of formulas."""
    for part in prose:
        if isinstance(part, str):
            yield part
        elif "formula" in part:
            yield part["formula"]
        else:
            yield from _parts(part["children"])


def mark_answers(
    rules: AnswerRules,
    submission: Submission,
    values: Sequence[Sequence[Computed]],
    seconds: float = limits.LAB_SECONDS,
) -> Exchange[Mark]:
    """`values` are those of `to_compute`. There are none for a page that cannot be set up."""
    read, others, notes = read_sheets(submission.files)
    rows = [row for each in read.values() for row in each]
    if names := dict.fromkeys(row["name"] for row in rows if row["name"]):
        notes.append(f"The file gives the name {', '.join(quoted(name, 100) for name in names)}.")
    questions, stages, points = questions_of(rules["lessons"]), [], 0.0
    written: list[str] = []
    for counted, found in zip(questions, values, strict=True):
        given, title = _given(counted, rows), counted["step"]["title"]
        if counted["question"]["kind"] == "text":
            written += dict.fromkeys(f"{title}: “{row['answer']}”" for row in given)
            continue
        is_claimed = any(row["status"] == "right" for row in given)
        wrong = yield from _wrong_answers(counted, given, found, seconds)
        if wrong is None:
            stages.append(_unchecked(counted) if is_claimed else _stage(counted, _answers(given)))
            continue
        if wrong and is_claimed:
            notes.append(f"The file calls a wrong answer to “{title}” right.")
        stages.append(_stage(counted, wrong, passed=bool(given) and not wrong))
        points += counted["points"] * (stages[-1]["status"] == "pass")
    known = set(map(_place, questions))
    asked = {lesson for lesson, _ in known}
    places = {(row["lesson"], row["title"]) for row in rows}
    if rows and not asked & {lesson for lesson, _ in places}:
        notes.append("The answers are to other lessons.")
    for lesson, title in sorted(places - known):
        notes += [f"The lesson no longer has the question “{title}”."] * (lesson in asked)
    right = sum(stage["status"] == "pass" for stage in stages)
    return {
        "student": owner(submission.student),
        "name_in_file": next(iter(names), ""),
        "files": list(read),
        "other_files": others,
        "points": rounded(points),
        "out_of": rounded(sum(each["points"] for each in questions)),
        "stages": stages,
        "right": right,
        "summary": f"Right answers: {right} of {len(stages)}.",
        "first_failure": next((each["sentence"] for s in stages for each in s["failures"]), ""),
        "error": None,
        "notes": [*notes, *written],
        "printed": "",
    }


def _wrong_answers(
    counted: CountedQuestion, given: Sequence[Row], found: Sequence[Computed], seconds: float
) -> Exchange[list[str] | None]:
    """None if they cannot be checked. Each must be right, or one could hand in every choice."""
    question, answers = counted["question"], _answers(given)
    if question["kind"] == "task":
        if not found or "error" in found[0]:
            return None
        return [] if found[0]["number"] else answers
    if question["kind"] == "lab":
        files, (lab, stage) = code_in(given), question["stage"].split("/")
        if not files:
            return None
        report = yield from check_code({**whole_lab(lab), "points": {stage: 1}}, files, seconds)
        return [] if report.stages_passed else answers
    try:
        right = _right_answer(question, found)
    except BpeError as error:
        title = counted["step"]["title"]
        raise BpeError(f"Cannot work out the answer to “{title}”. {error}") from None
    return [answer for answer in answers if not _is_right(answer, right, question.get("within"))]


def _right_answer(question: Question, found: Sequence[Computed]) -> str | float:
    for value in (value for value in found if "error" in value):
        raise BpeError(value["error"])
    if question["kind"] != "choice":
        return found[0].get("number", found[0]["text"])
    number = question.get("right") or found[0]["number"]
    if number not in range(1, len(question["options"]) + 1):
        raise BpeError(f"There is no choice {number}.")
    texts = dict(zip(_answer_formulas(question), (each["text"] for each in found), strict=True))
    label = _parts(question["options"][int(number) - 1]["label"])
    return "".join(part if isinstance(part, str) else texts[part] for part in label)


def _is_right(answer: str, right: str | float, within: str | None) -> bool:
    if isinstance(right, str):
        return answer == plain(right)
    with suppress(BpeError):
        return mark_number(parse_number(answer), right, within) == "right"
    return False


def _stage(counted: CountedQuestion, wrong: Sequence[str], *, passed: bool = False) -> StageMark:
    title = counted["step"]["title"]
    sentences = (f"The answer {quoted(answer, 100)} to “{title}” is wrong." for answer in wrong)
    return {
        "id": title,
        "title": title,
        "status": "pass" if passed else "fail" if wrong else "not written",
        "points": rounded(counted["points"] * passed),
        "out_of": rounded(counted["points"]),
        "failures": [Comment(sentence=each, mistake=each, evidence="") for each in sentences],
        "advice": [],
    }


def _unchecked(counted: CountedQuestion) -> StageMark:
    sentence = (
        f"The file calls “{counted['step']['title']}” right, but has no work from which to check "
        "that, so it has no points yet. Show the work to your instructor."
    )
    why = Comment(sentence=sentence, mistake="", evidence="")
    return {**_stage(counted, ()), "status": "not checked", "failures": [why]}


def _answers(given: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(row["answer"] for row in given))


def _place(counted: CountedQuestion) -> tuple[str, str]:
    return plain(counted["lesson"]), plain(counted["step"]["title"])


def _given(counted: CountedQuestion, rows: Sequence[Row]) -> list[Row]:
    """A task may be done on a page that no setting tells from the step's, and so has no words."""
    own = (row for row in rows if (row["lesson"], row["title"]) == _place(counted))
    return [row for row in own if row["answer"] or row["work"] or row["status"] == "right"]
