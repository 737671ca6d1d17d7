"""What the marking of a class must know of each kind of work."""

from collections.abc import Callable

from bpe.teaching.assignments.answer_sheets import is_answer_sheet
from bpe.teaching.assignments.answers import AnswerRules, questions_of
from bpe.teaching.assignments.rules import ByHandRules, LabRules
from bpe.teaching.hand_ins.code import is_code
from bpe.teaching.homework.marks import is_merge_list
from bpe.teaching.marks import sheet_header

MarkingRules = LabRules | ByHandRules | AnswerRules


def is_hand_in(rules: MarkingRules | None) -> Callable[[str], bool]:
    """Tells by a file's name whether it may be the work. Without rules that is a list of merges."""
    if rules and rules["kind"] == "answers":
        return is_answer_sheet
    return is_code if rules and rules["kind"] == "lab" else is_merge_list


def header_of(rules: MarkingRules | None) -> list[str]:
    if rules and rules["kind"] == "answers":
        titles = [q["step"]["title"] for q in questions_of(rules["lessons"]) if q["points"]]
        return sheet_header(titles, "answers right")
    if rules and rules["kind"] == "lab":
        return sheet_header(list(rules["points"]), "stages passed")
    return sheet_header(["result"], "merges right")
