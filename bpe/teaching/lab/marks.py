"""Marks one student's files in a lab."""

from collections.abc import Callable, Iterator

from bpe.display import plain
from bpe.teaching.hand_ins.code import read_code
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.lab.answers import LabValue
from bpe.teaching.lab.exercise import Lab
from bpe.teaching.lab.protocol import Exchange
from bpe.teaching.lab.report import CodeError, Finding, LabReport, StageResult, one_line
from bpe.teaching.lab.solutions import HandIn
from bpe.teaching.marks import Comment, Mark, StageMark, owner


def mark(
    lab: Lab, submission: Submission, judge: Callable[[HandIn], Exchange[LabReport]]
) -> Exchange[Mark]:
    """Files that cannot be read get a mark too."""
    sources, others, notes = read_code(submission.files)
    if sources:
        report = yield from judge(sources)
    else:
        failure = Finding("exception", "It could not be run.")
        stages = tuple(StageResult(stage.id, stage.title, (failure,)) for stage in lab.stages)
        report = LabReport(stages, (), CodeError(notes.pop(0), "", ()))
    error = report.error
    failures = (f"{s.title}: {_in_words(each)}" for s in report.stages for each in s.failures)
    return {
        "student": owner(submission.student),
        "files": list(report.files),
        "other_files": [path for path in (*sources, *others) if path not in report.files],
        "points": report.stages_passed,
        "out_of": len(report.stages),
        "stages": list(map(_stage, report.stages)),
        "right": report.stages_passed,
        "summary": report.summary,
        "first_failure": one_line(error) if error else next(failures, ""),
        "error": _comment(Finding("exception", error.summary, error=error)) if error else None,
        "notes": [*report.notes, *notes],
        "printed": report.printed,
    }


def _stage(result: StageResult) -> StageMark:
    return {
        "id": result.id,
        "title": result.title,
        "status": result.status,
        "points": int(result.status == "pass"),
        "out_of": 1,
        "failures": list(map(_comment, result.failures)),
        "advice": list(map(_comment, result.advice)),
    }


def _comment(finding: Finding) -> Comment:
    evidence = "\n".join(_evidence(finding))
    return {"sentence": finding.sentence, "mistake": finding.mistake, "evidence": evidence}


def _in_words(finding: Finding) -> str:
    parts = [finding.sentence] if finding.mistake or finding.edge or not finding.error else []
    if finding.error:
        parts.append(one_line(finding.error))
    if finding.example:
        parts.append(f"Input: {' / '.join(finding.example.code.splitlines())}.")
    if finding.example and finding.got:
        parts.append(f"Expected {finding.example.expected.text}, got {finding.got.text}.")
    return " ".join(parts)


def _evidence(finding: Finding) -> Iterator[str]:
    if finding.example:
        yield from labelled("Input", finding.example.code)
        yield from labelled("Expected", _drawn(finding.example.expected))
    if finding.got:
        yield from labelled("Got", _drawn(finding.got))
    if finding.error:
        yield from _traceback(finding.error)
    if finding.printed:
        yield from labelled("Printed", finding.printed)


def labelled(heading: str, text: str) -> Iterator[str]:
    for number, line in enumerate(text.rstrip("\n").split("\n")):
        yield f"{'' if number else heading + ':':10}{line}"


def _drawn(shown: LabValue) -> str:
    rows = (
        "".join(f"[{plain(token.text)}]" for token in row.tokens) + f" {row.note}".rstrip()
        for row in shown.rows
    )
    return f"{shown.text}\n{'  '.join(rows)}"


def _traceback(error: CodeError) -> Iterator[str]:
    for line in error.lines:
        yield f"{line.file}, line {line.number}{line.function and ', in '}{line.function}"
        yield f"    {line.source}"
    if error.exception:
        yield error.exception
