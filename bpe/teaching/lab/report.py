"""What a check finds, in the words that the page and the command both use."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from bpe.teaching.lab.answers import LabValue
from bpe.teaching.lab.exercise import Fault
from bpe.teaching.lab.protocol import Raised
from bpe.teaching.lab.student.environment import PRINTED_CHARACTERS

Status = Literal["pass", "fail", "other tie rule", "not written"]

IMPORTS_BPE = "The code imports `bpe`, the package that checks it. Write the algorithm yourself."

_EXPLANATIONS = {
    "time": "Your code did not finish within the time limit.",
    "memory": "Your code used too much memory. Look for a list or string that grows without end.",
    "crash": "Your code ended Python itself, so there is no answer.",
    "EndlessLoop": "This loop does not end. Check that every round brings it closer to its end.",
    "AnswerTooLong": "The answer is far too long. Look for a generator that never ends.",
    "InputCalled": "Your code waits for `input()`, but nobody can type during a check.",
    "SystemExit": "Your code calls `exit()`, but a check needs it to return an answer.",
    "ReadTooFar": "Your code gave no id, though it had read a long way.",
    "TakesLong": "It takes long, and a check does not need it.",
    "ImportsBpe": IMPORTS_BPE,
}
_EXPLANATIONS["MemoryError"] = _EXPLANATIONS["memory"]

_RAISED = "Your code raised an exception."
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")


@dataclass(frozen=True)
class CodeLine:
    file: str
    number: int
    function: str  # empty at the top level
    source: str


@dataclass(frozen=True)
class CodeError:
    summary: str
    exception: str  # Python's own words, if Python raised it
    lines: tuple[CodeLine, ...]  # the student's own, outermost first


@dataclass(frozen=True)
class LabExample:
    code: str
    expected: LabValue


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong, with the smallest input that shows it."""

    fault: Fault | None  # None if there is nothing to call yet
    summary: str
    mistake: str = ""  # its name, if the judge knows it
    edge: str = ""  # what is unusual about the input, if anything
    example: LabExample | None = None
    got: LabValue | None = None
    error: CodeError | None = None
    printed: str = ""

    @property
    def sentence(self) -> str:
        if not self.edge or self.mistake:
            return self.summary
        return f"With {self.edge}, {self.summary[0].lower()}{self.summary[1:]}"


CANNOT_RUN = Finding("exception", "It could not be run.")


@dataclass(frozen=True)
class StageResult:
    id: str
    title: str
    failures: tuple[Finding, ...] = ()
    advice: tuple[Finding, ...] = ()  # on what the course does not ask for. It costs nothing
    inputs: int = 0  # how many ordinary ones were tried
    printed: str = ""  # during the worked examples

    @property
    def status(self) -> Status:
        faults = {finding.fault for finding in self.failures}
        if faults - {None, "other tie rule"}:
            return "fail"
        return "not written" if None in faults else "other tie rule" if faults else "pass"


@dataclass(frozen=True)
class LabReport:
    stages: tuple[StageResult, ...]
    files: tuple[str, ...]  # those that were marked
    error: CodeError | None = None  # why one of them cannot be run as it stands
    notes: tuple[str, ...] = ()
    printed: str = ""  # by the top level

    @property
    def stages_passed(self) -> int:
        return sum(stage.status == "pass" for stage in self.stages)

    @property
    def passed(self) -> bool:
        return self.stages_passed == len(self.stages)

    @property
    def summary(self) -> str:
        count, total = self.stages_passed, len(self.stages)
        advice = ", with advice" if any(stage.advice for stage in self.stages) else ""
        if total == 1:  # an assignment may ask for one
            return f"The stage passes{advice}." if self.passed else "The stage does not pass."
        if self.passed:
            return f"All {count} stages pass{advice}."
        return f"{count} of {total} stages {'passes' if count == 1 else 'pass'}."


def cut(printed: str) -> str:
    if len(printed) <= PRINTED_CHARACTERS:
        return printed
    note = f"Only the first {PRINTED_CHARACTERS:,} characters show."
    return f"{printed[:PRINTED_CHARACTERS]}\n… {note}"


def is_syntax_error(raised: Raised) -> bool:
    return raised.type in _SYNTAX_ERRORS


def explain(raised: Raised, files: Mapping[str, str]) -> CodeError:
    lines = tuple(
        CodeLine(file, number, function.replace("<module>", ""), source[number - 1].strip()[:200])
        for (file, number, function), _ in groupby(raised.frames)  # recursion repeats a line
        if 0 < number <= len(source := files.get(file, "").split("\n"))
    )[-6:]
    if raised.type in _EXPLANATIONS:
        return CodeError(_EXPLANATIONS[raised.type], "", lines)
    exception = f"{raised.type}: {raised.message}".removesuffix(": ")
    return CodeError(_summary(raised), exception, lines)


def _summary(raised: Raised) -> str:
    if is_syntax_error(raised):
        return "Python cannot read this line."
    if raised.type == "RecursionError":
        return "A function calls itself without end. Check the case in which it should stop."
    if raised.type == "ModuleNotFoundError":
        return "The lab lacks a package that this line imports, so it cannot run what uses it."
    if raised.type == "FileNotFoundError":
        return "Your code runs in an empty folder, so it cannot open your own files."
    return _RAISED


def one_line(error: CodeError) -> str:
    place = f"Line {error.lines[-1].number}:" if error.lines else ""
    is_plain = error.summary == _RAISED
    exception = error.exception and (f"{error.exception}." if is_plain else f"({error.exception})")
    return " ".join(filter(None, (place, "" if is_plain else error.summary, exception)))


def skipped(error: CodeError) -> str:
    """A note on a statement at the top level that failed."""
    first = error.lines[0] if error.lines else None
    line = f"Line {first.number} of {first.file}" if first else "A statement"
    return f"{line} was skipped. {one_line(replace(error, lines=()))}"
