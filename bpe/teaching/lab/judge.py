"""Gives a hand-in its verdicts, stage by stage, by the standard of its course."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bpe import limits
from bpe.errors import quoted
from bpe.teaching.lab.diagnosis import Mistakes
from bpe.teaching.lab.exercise import Check, Lab, Stage
from bpe.teaching.lab.protocol import Exchange
from bpe.teaching.lab.report import (
    CANNOT_RUN,
    IMPORTS_BPE,
    Finding,
    LabReport,
    StageResult,
    cut,
    is_syntax_error,
    skipped,
)
from bpe.teaching.lab.session import LOOP_SECONDS, StudentPython, is_fatal
from bpe.teaching.lab.solutions import HandIn, Solution, find_solutions
from bpe.teaching.lab.trial import Trial, cases_of

_IMPORTS_BPE = re.compile(r"(?m)^[ \t]*(?:import|from)[ \t]+bpe\b")
_MOST_NOTES = 5


def judge(
    lab: Lab,
    files: HandIn,
    *,
    seconds: float = limits.LAB_SECONDS,
    strict: bool = False,
    any_tie: bool = False,
    on_stage: Callable[[StageResult], object] = lambda _: None,
) -> Exchange[LabReport]:
    """Marks the best solution among the files.

    With `strict`, advice fails its stage. With `any_tie`, another tie rule is only advice.
    """
    solutions = find_solutions(lab, files)
    reports: list[LabReport] = []
    for solution in solutions:
        session = StudentPython(solution, lab.tiktoken())
        session.seconds_left = share = seconds / (1 if solution is solutions[-1] else 2)
        reports.append((yield from _judge_solution(lab, session, strict, any_tie, on_stage)))
        seconds -= share - session.seconds_left
        if reports[-1].passed:
            break
    best = max(reports, key=_merit)
    notes = [*_choice(best, solutions), *best.notes]
    if _imports_bpe(files) and IMPORTS_BPE not in notes:
        notes.insert(0, IMPORTS_BPE)
    return replace(best, notes=tuple(notes))


def _merit(report: LabReport) -> tuple[int, ...]:
    statuses = [stage.status for stage in report.stages]
    return (
        *(statuses.count("pass"), statuses.count("other tie rule")),
        *(not report.error, statuses.count("fail")),
        -sum(len(stage.failures + stage.advice) for stage in report.stages),
    )


def _choice(best: LabReport, solutions: Sequence[Solution]) -> list[str]:
    others = dict.fromkeys(p for each in solutions for p in each.entries if p not in best.files)
    marked, left = (", ".join(quoted(p, 200) for p in paths) for paths in (best.files, others))
    return [f"There are several solutions. The best is in {marked}, not in {left}."] * bool(others)


def _judge_solution(
    lab: Lab,
    session: StudentPython,
    strict: bool,
    any_tie: bool,
    on_stage: Callable[[StageResult], object],
) -> Exchange[LabReport]:
    """Each stage may use half of the time that is left, so none can starve the next."""
    entries = session.solution.entries
    with session.share_of_time(1 / 4):
        stopped = yield from session.load()
    # The course's own adapters import libraries that a tokenizer never needs.
    own = [path for path in entries if not path.endswith("adapters.py")]
    errors = [e for e in session.skipped if e.frames and e.frames[0].file in entries]
    unreadable = [e for e in errors if is_syntax_error(e) and e.frames[0].file.endswith(".py")]
    error = next((session.explain(e) for e in (stopped, *unreadable) if e), None)
    noted = (e for e in errors if e.frames[0].file in own and e not in unreadable)
    notes = list(
        dict.fromkeys(skipped(session.explain(e)) for e in noted if e.type != "ImportsBpe")
    )
    printed = cut(session.printed)

    results: list[StageResult] = []
    cleared: set[str] = set()
    for stage in lab.stages:
        result = StageResult(stage.id, stage.title, (CANNOT_RUN,))
        for checks in filter(None, () if stopped else (stage.checks, stage.alternative)):
            with session.share_of_time(1 if stage is lab.stages[-1] else 1 / 2):
                found = yield from _judge_stage(lab, stage, checks, session, cleared)
            result = found if checks is stage.checks or found.status == "pass" else result
            if result.status == "pass":
                cleared.update(stage.clears)
                break
        if strict:
            result = replace(result, failures=result.failures + result.advice, advice=())
        if any_tie and result.status == "other tie rule":
            result = replace(result, failures=(), advice=result.failures + result.advice)
        results.append(result)
        on_stage(result)
    notes = [IMPORTS_BPE] * session.imports_bpe + notes[:_MOST_NOTES]
    return LabReport(tuple(results), entries, error, tuple(notes), printed)


def _judge_stage(
    lab: Lab,
    stage: Stage,
    checks: Sequence[Check],
    session: StudentPython,
    cleared: set[str],
) -> Exchange[StageResult]:
    session.patience = LOOP_SECONDS
    trials = [Trial(lab, check, session) for check in checks]
    trials.sort(key=lambda trial: (trial.check.is_only_advice, bool(trial.check.edge)))
    unwritten = yield from _observe(trials)

    failures: list[Finding] = []
    advice: list[Finding] = []
    known: Mistakes = {}
    unexplained = set()  # the scripts that gave wrong answers for no known reason
    for trial in trials:
        check = trial.check
        ordinary = (t for t in trials if not t.check.edge and t.check.script is check.script)
        seen = (seen for t in ordinary if check.edge for seen in t.seen if not t.fault(seen))
        trial.context = [each for each in seen if not each.case.is_large]
        # A mistake that is excused in one check must not hide a failure of another.
        trial.known = {n: way for n, way in known.items() if n == "ties" or check.is_only_advice}
        findings = (
            [unwritten[trial]]
            if trial in unwritten
            else (yield from trial.findings(cleared, known))
        )
        known |= trial.known
        if any(finding.mistake == "unsteady" for finding in findings):
            failures += findings
            break  # no other answer can be believed
        for finding in findings:
            is_advice = finding.fault in ("slow", *check.excused) or check.is_only_advice
            if not is_advice and not any(_alike(finding, other) for other in failures):
                failures.append(finding)
            elif is_advice and not any(_alike(finding, other) for other in failures + advice):
                is_vague = finding.fault == "wrong answer" and not finding.mistake
                advice += [] if is_vague and check.script in unexplained else [finding]
        if any(f.example and not f.mistake and not f.error for f in findings):
            unexplained.add(check.script)
    printed = cut("".join(t.seen[0].outcome.printed for t in trials if t.seen and not t.check.edge))
    inputs = sum(len(trial.seen) for trial in trials if not trial.check.edge)
    return StageResult(stage.id, stage.title, tuple(failures), tuple(advice), inputs, printed)


def _observe(trials: Sequence[Trial]) -> Exchange[dict[Trial, Finding]]:
    """Small inputs come first, then large ones, then those that can only lead to advice.

    So when time runs out, what matters most has been seen. Gives the checks that cannot be made.
    """
    unwritten = {}
    required = [trial for trial in trials if not trial.check.is_only_advice]
    for trial in required:
        small = [case for case in cases_of(trial.check) if not case.is_large]
        # Some code is right only on its first call.
        yield from trial.observe([small[0], *small] if not trial.check.edge else small)
        if finding := _why_unwritten(trial):
            unwritten[trial] = finding
    for trial in trials:
        is_lost = any(
            other in unwritten or any(is_fatal(seen.outcome) for seen in other.seen)
            for other in required
            if other.check.script is trial.check.script
        )
        is_lost |= bool(unwritten and trial.check.edge)
        if not is_lost and (trial in required or trial.session.seconds_left > 0):
            rest = (
                case for case in cases_of(trial.check) if case.is_large or trial not in required
            )
            yield from trial.observe(list(rest))
    return unwritten


def _why_unwritten(trial: Trial) -> Finding | None:
    first = trial.seen[0].outcome.error if trial.seen else None
    if first and is_syntax_error(first):
        return replace(CANNOT_RUN, error=trial.session.explain(first))
    if first and first.type == "Undefined":
        return Finding(None, f"There is no `{first.message}` yet.")
    if first and first.type == "NotImplementedError":
        where = first.frames[-1].function if first.frames else "Your code"
        return Finding(None, f"`{where}` still raises `NotImplementedError`.")
    if trial.seen and all(s.outcome.value is None and not s.outcome.error for s in trial.seen):
        return Finding(None, f"It returns `None`, and must return {trial.check.kind.description}.")
    return None


def _alike(finding: Finding, other: Finding) -> bool:
    """Whether two checks have met the same problem."""
    if finding.mistake and other.mistake:
        return finding.mistake == other.mistake
    if finding.error and other.error:
        return finding.error.lines[-1:] == other.error.lines[-1:] and (
            finding.error.exception.partition(":")[0] == other.error.exception.partition(":")[0]
        )
    return finding.summary == other.summary and (
        not finding.example or finding.fault in ("changed argument", "slow")
    )


def _imports_bpe(files: HandIn) -> bool:
    """Read from the source too, since the student's Python could hide it."""
    has_own = any(re.search(r"(^|/)bpe(\.py$|/)", path) for path in files)
    return not has_own and any(map(_IMPORTS_BPE.search, files.values()))
