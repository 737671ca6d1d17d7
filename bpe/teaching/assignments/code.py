"""Checks and marks code by the rules of an assignment."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bpe import limits
from bpe.teaching.assignments.rules import LabRules
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.lab import marks
from bpe.teaching.lab.exercise import Lab
from bpe.teaching.lab.exercises import find_lab
from bpe.teaching.lab.judge import judge
from bpe.teaching.lab.protocol import Exchange
from bpe.teaching.lab.report import LabReport, StageResult
from bpe.teaching.lab.solutions import HandIn
from bpe.teaching.marks import Mark, scaled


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
    def by_rules(stage: StageResult) -> StageResult:
        if rules["allowsAnyTie"] and stage.status == "other tie rule":
            return replace(stage, failures=(), advice=stage.failures + stage.advice)
        return stage

    report = yield from judge(
        counted_lab(rules),
        files,
        seconds=seconds,
        strict=rules["isStrict"],
        on_stage=lambda stage: on_stage(by_rules(stage)),
    )
    return replace(report, stages=tuple(map(by_rules, report.stages)))


def mark_code(
    rules: LabRules, submission: Submission, seconds: float = limits.LAB_SECONDS
) -> Exchange[Mark]:
    judging = partial(check_code, rules, seconds=seconds)
    return scaled((yield from marks.mark(counted_lab(rules), submission, judging)), rules["points"])
