"""A lesson as plain data, which the page draws."""

from typing import Literal, NotRequired, TypedDict

from bpe.errors import BpeError
from bpe.teaching.assignments.rules import Rules


class Element(TypedDict):
    """A part of a lesson's text. An `output` stands for the step's formula at `formula`."""

    tag: str
    children: list["Element | str"]
    href: NotRequired[str]
    start: NotRequired[int]
    formula: NotRequired[int]


Prose = list[Element | str]


class Formula(TypedDict):
    source: str
    line: int
    isLive: bool  # about the page as the student has it, and not as the step sets it
    tokenizers: list[str]  # those that it names


class Computed(TypedDict):
    """A formula's value. Yes is the `number` 1, and no is 0."""

    text: str
    number: NotRequired[float]
    tokens: NotRequired[list[str]]
    error: NotRequired[str]


class Setup(TypedDict):
    """A state of the page, by the names of a `page` block."""

    settings: dict[str, str]
    chat: list[tuple[str, str]]  # each message's role and content


class AnswerChoice(TypedDict):
    label: Prose
    feedback: Prose


class Example(TypedDict):
    """An answer that a task must accept or refuse."""

    line: int
    passes: bool
    setup: Setup
    feedback: Prose  # for a student who gives this answer
    when: NotRequired[int]  # the formula of all the answers that get the same feedback


class Question(TypedDict):
    """`formula` gives the number, the right option's number from 1, or whether a task is done."""

    kind: Literal["choice", "number", "merge", "task", "lab", "text"]
    key: str  # under which an answer is saved. It changes when the right answer may have changed.
    prompt: Prose
    hint: Prose
    explanation: Prose
    formula: NotRequired[int]
    options: NotRequired[list[AnswerChoice]]
    right: NotRequired[int]  # the option that is ticked in the file, from 1
    within: NotRequired[str]
    solution: NotRequired[Setup]
    examples: NotRequired[list[Example]]
    stage: NotRequired[str]


class LessonStep(TypedDict):
    title: str
    line: int
    text: Prose
    setup: Setup
    setupFrom: int  # the step whose `page` block this is
    point: str | None
    hasPanel: bool
    formulas: list[Formula]
    question: Question | None


class Lesson(TypedDict):
    title: str
    language: str
    summary: Prose
    steps: list[LessonStep]
    rules: NotRequired[Rules]  # of an assignment


class LessonMistake(TypedDict):
    line: int
    message: str


class LessonError(BpeError):
    """The mistakes in a file, in the order of their lines."""

    def __init__(self, mistakes: list[LessonMistake]) -> None:
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake["line"])
        super().__init__("\n".join(f"line {m['line']}: {m['message']}" for m in self.mistakes))
