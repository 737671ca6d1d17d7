"""Checks and marks code by the rules of an assignment."""

from collections.abc import Callable

from bpe import limits
from bpe.teaching.assignments.rules import LabRules
from bpe.teaching.hand_ins.code import read_code
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.lab.exercise import Lab
from bpe.teaching.lab.exercises import find_lab
from bpe.teaching.lab.judge import judge
from bpe.teaching.lab.protocol import Exchange
from bpe.teaching.lab.report import CANNOT_RUN, CodeError, Finding, LabReport, StageResult, one_line
from bpe.teaching.lab.solutions import HandIn
from bpe.teaching.lab.wording import comment, in_words
from bpe.teaching.marks import Mark, StageMark, owner, rounded


def whole_lab(name: str, *, strict: bool = False) -> LabRules:
    """The rules where there is no assignment: one point for each stage."""
    points = dict.fromkeys((stage.id for stage in find_lab(name).stages), 1.0)
    return {"kind": "lab", "lab": name, "points": points, "isStrict": strict, "allowsAnyTie": False}


def counted_lab(rules: LabRules) -> Lab:
    lab = find_lab(rules["lab"])
    return lab._replace(stages=tuple(each for each in lab.stages if each.id in rules["points"]))


def check_code(
    rules: LabRules,
    files: HandIn,
    seconds: float = limits.LAB_SECONDS,
    on_stage: Callable[[StageResult], object] = lambda _: None,
) -> Exchange[LabReport]:
    return judge(
        counted_lab(rules),
        files,
        seconds=seconds,
        strict=rules["isStrict"],
        any_tie=rules["allowsAnyTie"],
        on_stage=on_stage,
    )


def mark_code(
    rules: LabRules, submission: Submission, seconds: float = limits.LAB_SECONDS
) -> Exchange[Mark]:
    """Files that cannot be read get a mark too."""
    sources, others, notes = read_code(submission.files)
    if sources:
        report = yield from check_code(rules, sources, seconds)
    else:
        results = (StageResult(s.id, s.title, (CANNOT_RUN,)) for s in counted_lab(rules).stages)
        report = LabReport(tuple(results), (), CodeError(notes.pop(0), "", ()))
    error, stages = report.error, [_stage(s, rounded(rules["points"][s.id])) for s in report.stages]
    failures = (f"{s.title}: {in_words(each)}" for s in report.stages for each in s.failures)
    return {
        "student": owner(submission.student),
        "files": list(report.files),
        "other_files": [path for path in (*sources, *others) if path not in report.files],
        "points": rounded(sum(stage["points"] for stage in stages)),
        "out_of": rounded(sum(rules["points"].values())),
        "stages": stages,
        "right": report.stages_passed,
        "summary": report.summary,
        "first_failure": one_line(error) if error else next(failures, ""),
        "error": comment(Finding("exception", error.summary, error=error)) if error else None,
        "notes": [*report.notes, *notes],
        "printed": report.printed,
    }


def _stage(result: StageResult, worth: float) -> StageMark:
    return {
        "id": result.id,
        "title": result.title,
        "status": result.status,
        "points": worth if result.status == "pass" else 0,
        "out_of": worth,
        "failures": list(map(comment, result.failures)),
        "advice": list(map(comment, result.advice)),
    }
