"""How a class did: how many passed each stage, and the commonest mistakes."""

import re
from collections.abc import Iterator, Sequence
from typing import TypedDict

from bpe.teaching.marks import Comment, Mark

_MOST_MISTAKES = 8


class StageCount(TypedDict):
    title: str
    passed: int


class CommonMistake(TypedDict):
    students: int
    stage: str
    example: Comment  # which names nobody, as it is for the lecture


class ClassSummary(TypedDict):
    students: int
    stages: list[StageCount]
    mistakes: list[CommonMistake]


def summarize(marks: Sequence[Mark]) -> ClassSummary:
    found: dict[str, list[tuple[str, Comment]]] = {}
    for mark in marks:
        # One mistake may fail several stages. It counts once, at the first.
        own = dict(reversed(list(_mistakes(mark))))
        for key in reversed(own):
            found.setdefault(key, []).append(own[key])
    mistakes: list[CommonMistake] = []
    # What one student did, and has no name, teaches the others nothing.
    telling = (each for each in found.values() if each[1:] or each[0][1]["mistake"])
    for examples in sorted(telling, key=len, reverse=True)[:_MOST_MISTAKES]:
        stage, example = min(examples, key=lambda each: len(each[1]["evidence"]))
        mistakes.append({"students": len(examples), "stage": stage, "example": example})
    stages: list[StageCount] = [
        {"title": each[0]["title"], "passed": sum(stage["status"] == "pass" for stage in each)}
        for each in zip(*(mark["stages"] for mark in marks), strict=True)
    ]
    return {"students": len(marks), "stages": stages, "mistakes": mistakes}


def _mistakes(mark: Mark) -> Iterator[tuple[str, tuple[str, Comment]]]:
    """Those with a name, and the first of the others, from which the later ones may follow."""
    failures = [(s["title"], each) for s in mark["stages"] for each in s["failures"]]
    shown = [(stage, each) for stage, each in failures if each["mistake"] or each["evidence"]]
    for at, (stage, failure) in enumerate(shown):
        if failure["mistake"] or not at:
            evidence = re.sub(r"(?ms)^Printed:.*", "", failure["evidence"])
            evidence = re.sub(r"(?m)^\S.*\.(?:py|ipynb), line (?=\d)", "Line ", evidence).rstrip()
            # Without a name, two are the same only if they end in the same exception or answer.
            key = failure["mistake"] or stage + failure["sentence"] + evidence.rpartition("\n")[2]
            yield key, (stage, {**failure, "evidence": evidence})
