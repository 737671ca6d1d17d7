"""Checks source code with the harness in CPython, in a process of its own."""

import pytest

from bpe import limits
from bpe.isolation import hosting
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lab.judge import judge
from bpe.teaching.lab.trial import cases_of


def exchange(lab, files, only="", **options):
    """`files` may be one source. `only` names the stages to run, which saves time."""
    stages = tuple(stage for stage in LABS[lab].stages if not only or stage.id in only.split())
    files = {"solution.py": files} if isinstance(files, str) else files
    return judge(LABS[lab]._replace(stages=stages), files, **options)


def run(exchange, memory=limits.LAB_MEMORY_BYTES):
    return hosting.run(exchange, memory, isolated=False)


def check(lab, files, only="", *, memory=limits.LAB_MEMORY_BYTES, **options):
    return run(exchange(lab, files, only, **options), memory)


def small_cases(check):
    """Stands in for `cases_of` where a test has no need of the long texts."""
    return [case for case in cases_of(check) if not case.is_large]


@pytest.fixture(autouse=True)
def short_inputs(monkeypatch):
    """For a file to import, if its solutions treat the long texts as the plain ones do."""
    monkeypatch.setattr("bpe.teaching.lab.judge.cases_of", small_cases)


def statuses(report):
    return [stage.status for stage in report.stages]


def first_failure(report):
    return next(finding for stage in report.stages for finding in stage.failures)


def named(findings):
    return " ".join(sorted(finding.mistake or "?" for finding in findings))
