"""The lab's tasks, ready for the page to draw."""

from typing import TypedDict

from bpe.teaching.lab.cases import Case
from bpe.teaching.lab.exercise import Check, Lab
from bpe.teaching.lab.report import LabExample
from bpe.teaching.lab.trial import worked_example


class StageTask(TypedDict):
    id: str
    title: str
    task: list[str]
    hints: list[str]
    definition: list[str]  # the function, or the class and then its method
    examples: list[LabExample]


class LabTasks(TypedDict):
    id: str
    title: str
    about: str
    starter: str
    split: str
    tieBreak: str
    stages: list[StageTask]


def tasks(lab: Lab) -> LabTasks:
    return {
        "id": lab.id,
        "title": lab.title,
        "about": lab.about,
        "starter": lab.starter,
        "split": lab.split,
        "tieBreak": lab.tie_rule,
        "stages": [
            {
                "id": stage.id,
                "title": stage.title,
                "task": list(stage.task),
                "hints": list(stage.hints),
                "definition": _definition(stage.checks[0]),
                "examples": [worked_example(check) for check in stage.checks if not check.edge],
            }
            for stage in lab.stages
        ],
    }


def _definition(check: Check) -> list[str]:
    calls = check.script(Case()).calls
    return [call.names[0] for call in (calls[0], calls[-1])]
