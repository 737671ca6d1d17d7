"""Requests of the lesson player and the lesson editor."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from bpe.display.spreadsheet import to_csv
from bpe.errors import BpeError
from bpe.measuring.losses import beside
from bpe.playground.held import OpenTokenizer
from bpe.playground.lesson_functions import TokenizerFunctions
from bpe.playground.needs import needs
from bpe.playground.wire import NamedBytes
from bpe.teaching.lessons import marking
from bpe.teaching.lessons.evaluation import Evaluator, Id, Value
from bpe.teaching.lessons.settings import VIEWS, Offer, parts_of
from bpe.teaching.lessons.tree import (
    Computed,
    Example,
    Formula,
    Lesson,
    LessonError,
    LessonMistake,
    LessonStep,
    Setup,
)
from bpe.work import Progress, Work

_SHOWN_CHARACTERS = 500
_SHOWN_TOKENS = 100


class LessonFile(TypedDict):
    """It has a lesson, or else mistakes."""

    source: str
    lesson: Lesson | None
    mistakes: list[LessonMistake]


class NumberMark(TypedDict):
    read: str
    verdict: Literal["right", "low", "high"]


@needs("markdown_it")
def read_lesson(
    file: NamedBytes, tokenizerIds: Sequence[str], corpusIds: Sequence[str]
) -> LessonFile:
    # They bring markdown-it.
    from bpe.teaching.assignments.reading import read_lesson_or_assignment
    from bpe.teaching.lessons.reading import lesson_text

    source = lesson_text(file["data"], file["name"])
    try:
        lesson = read_lesson_or_assignment(source, Offer(tokenizerIds, corpusIds))
    except LessonError as error:
        return {"source": source, "lesson": None, "mistakes": error.mistakes}
    return {"source": source, "lesson": lesson, "mistakes": []}


def lesson_parts() -> dict[str, list[str]]:
    """What a step can point at, in each view."""
    return {view: parts_of(view) for view in VIEWS}


@needs("jinja2")  # a formula may call `chat`
def compute(
    formulas: Sequence[Formula],
    setup: Setup,
    tokenizer: OpenTokenizer,
    names: Sequence[str],
    tokenizers: Sequence[OpenTokenizer],
) -> Work[list[Computed]]:
    """`tokenizers` are those that the formulas call by `names`."""
    functions = _functions(setup, tokenizer, names, tokenizers)
    evaluator = Evaluator(setup, functions)
    values: list[Computed] = []
    for formula in formulas:
        for each in functions.values():
            each.most_lost = 0.0
        try:
            value = evaluator.evaluate(formula["source"])
            values.append(_computed(value, max(each.most_lost for each in functions.values())))
        except BpeError as error:
            values.append({"text": "?", "error": f"Line {formula['line']}: {error}"})
        yield Progress("Working out", len(values) / len(formulas))
    return values


@needs("jinja2")
def check_example(
    step: LessonStep,
    example: Example,
    setup: Setup,
    tokenizer: OpenTokenizer,
    names: Sequence[str],
    tokenizers: Sequence[OpenTokenizer],
) -> LessonMistake | None:
    """`setup` and `tokenizer` are those of the page that the example sets."""
    try:
        functions = _functions(setup, tokenizer, names, tokenizers)
        Evaluator(setup, functions).check_example(step, example)
    except BpeError as error:
        return {"line": example["line"], "message": str(error)}
    return None


def mark_number(typed: str, answer: float, within: str | None) -> NumberMark:
    given = marking.parse_number(typed)
    return {"read": f"{given:,}", "verdict": marking.mark_number(given, answer, within)}


def answers_csv(rows: Sequence[Sequence[str]]) -> bytes:
    return to_csv(rows)


def _functions(
    setup: Setup, in_use: OpenTokenizer, names: Sequence[str], named: Sequence[OpenTokenizer]
) -> dict[str | None, TokenizerFunctions]:
    held = zip([None, *names], [in_use, *named], strict=True)
    return {name: TokenizerFunctions(each, setup, name is None) for name, each in held}


def _computed(value: Value, lost: float = 0.0) -> Computed:
    if isinstance(value, str):
        return {"text": value[:_SHOWN_CHARACTERS] + "…" * (len(value) > _SHOWN_CHARACTERS)}
    if isinstance(value, list):
        items = [_computed(item)["text"] for item in value[:_SHOWN_TOKENS]]
        items += ["…"] * (len(value) > _SHOWN_TOKENS)
        if any(isinstance(item, str) for item in value):
            return {"text": " | ".join(items), "tokens": items}
        return {"text": f"[{', '.join(items)}]"}
    if isinstance(value, bool):
        return {"text": "yes" if value else "no", "number": int(value)}
    text = str(value) if isinstance(value, Id) else f"{value:,.2f}".rstrip("0").rstrip(".")
    return {"text": beside(text, lost), "number": value}
