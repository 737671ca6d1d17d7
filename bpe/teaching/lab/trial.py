"""One check on one student's code: tries inputs, shrinks a failure, and names its cause."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from random import Random

from bpe.reference import Pair
from bpe.teaching.lab import cases, mistakes
from bpe.teaching.lab.answers import LabValue, literal, read_pairs
from bpe.teaching.lab.cases import Case
from bpe.teaching.lab.diagnosis import (
    Mistakes,
    Observation,
    explanations,
    gives,
    imitation,
    predict,
)
from bpe.teaching.lab.exercise import Check, Fault, Lab
from bpe.teaching.lab.faulty_bpe import Crash, FaultyBpe
from bpe.teaching.lab.protocol import Exchange, Outcome
from bpe.teaching.lab.report import Finding, LabExample, cut
from bpe.teaching.lab.session import StudentPython, is_fatal

# Work is counted, and not seconds, so that every machine shows the same example.
_WORK_OF_SHRINKING = 2_000_000
_WORK_OF_A_CALL = 5_000
_SHRUNK_AT_ONCE = 12
_FRESH_CASES = 20
_PATIENCE_AFTER_A_LOOP = 0.1  # seconds for a loop, once another input has shown one endless


@cache
def cases_of(check: Check, seed: int = 1) -> list[Case]:
    """The worked example, and then from small to large, as a loop that hangs ends the list."""
    example, *others = dict.fromkeys(check.cases(Random(seed)))
    return [example, *sorted(others, key=lambda case: (case.is_large, cases.size(case)))]


def worked_example(check: Check) -> LabExample:
    case, right = next(iter(check.cases(Random(1)))), FaultyBpe()
    answer = check.answer(case, right)
    shown = check.kind.show(answer, answer, None, check.tokens(case, right))
    return LabExample(check.script(case).code, shown)


class Trial:
    def __init__(self, lab: Lab, check: Check, session: StudentPython) -> None:
        self.lab, self.check, self.session = lab, check, session
        self.known: Mistakes = {}  # found by earlier checks, and not to be reported again
        self.seen: list[Observation] = []
        self.context: list[Observation] = []  # what earlier checks of the same script saw

    def observe(self, tried: Sequence[Case]) -> Exchange[list[Observation]]:
        self.seen += (seen := (yield from self._run(tried)))
        return seen

    def fault(self, seen: Observation) -> Fault | None:
        if seen.outcome.error and seen.outcome.error.type == "time" and seen.case.is_large:
            return "slow"
        if not gives(self.check, {}, seen) and not (
            self.known and gives(self.check, self.known, seen)
        ):
            if seen.outcome.error:
                return "exception"
            is_tie = "ties" in self.check.mistakes and gives(self.check, {"ties": "other"}, seen)
            return "other tie rule" if is_tie else "wrong answer"
        return "changed argument" if seen.outcome.changed else None

    def findings(self, cleared: set[str], suspects: Mistakes) -> Exchange[list[Finding]]:
        """One for each mistake that is named, or else for each way in which the code fails."""
        smallest: dict[Fault, Observation] = {}
        for seen in sorted(self.seen, key=lambda seen: cases.size(seen.case)):
            if fault := self.fault(seen):
                smallest.setdefault(fault, seen)
        if smallest.keys() & {"exception", "wrong answer"}:
            smallest.pop("other tie rule", None)  # a mistake can look like one where pairs tie
        slow = smallest.pop("slow", None)
        example = slow and self._finding(slow, "slow").example
        findings = yield from self._explain(smallest, cleared, suspects)
        return [*findings, Finding("slow", mistakes.SLOW, example=example)] if slow else findings

    def _explain(
        self, smallest: dict[Fault, Observation], cleared: set[str], suspects: Mistakes
    ) -> Exchange[list[Finding]]:
        wrong = [seen for fault, seen in smallest.items() if fault != "changed argument"]
        # After a fatal error the other inputs were never tried, so the evidence is thin.
        is_whole = not any(is_fatal(seen.outcome) for seen in self.seen)
        if wrong and is_whole and not self.check.edge and (found := (yield from self._unsteady())):
            return [found]
        findings = {}
        for fault, seen in smallest.items():
            findings[fault] = self._finding((yield from self._shrink(seen)), fault)
        if wrong and is_whole and (named := (yield from self._diagnose(cleared, suspects))):
            changed = findings.get("changed argument")
            return [*named, changed] if changed else named
        return list(findings.values())

    def _run(self, tried: Sequence[Case]) -> Exchange[list[Observation]]:
        scripts = [self.check.script(case).calls for case in tried]
        outcomes = yield from self.session.run(scripts)
        if any(_way(outcome) == "EndlessLoop" for outcome in outcomes):
            self.session.patience = min(self.session.patience, _PATIENCE_AFTER_A_LOOP)
        observed = (
            Observation(case, outcome, self.check.kind.read(outcome.value), _own_merges(outcome))
            for case, outcome in zip(tried, outcomes, strict=False)
        )
        is_optional = scripts and scripts[0][-1].is_optional
        return [s for s in observed if s.answer is not None or s.outcome.error or not is_optional]

    def _try(self, tried: Sequence[Case]) -> Exchange[list[Observation]]:
        """Inputs that only help to explain. The time that they take is no fault of the code's."""
        seen = [each for each in (yield from self._run(tried)) if _way(each.outcome) != "time"]
        self.seen += (each for each in seen if not is_fatal(each.outcome))
        return seen

    def _shrink(self, failure: Observation) -> Exchange[Observation]:
        """Takes the smallest change that fails in the same way, until there is none."""
        way, fault = _way(failure.outcome), self.fault(failure)
        ways = [_way(seen.outcome) for seen in self.seen]
        if way and ways.count(way) == len(ways) > 5 and not self.check.edge:
            return self.seen[0]  # a tiny input would suggest that its size is the cause
        if is_fatal(failure.outcome) and way != "EndlessLoop":
            return failure  # each try would cost a new Python, or the whole time limit
        tried = {seen.case for seen in self.seen}
        work_left = _WORK_OF_SHRINKING // (16 if self.check.edge else 1)

        def untried(case: Case) -> Iterator[Case]:
            nonlocal work_left
            for other in cases.smaller(case):
                if other not in tried and work_left > 0:
                    tried.add(other)
                    work_left -= other.work
                    if self.check.accepts(other):
                        work_left -= _WORK_OF_A_CALL
                        yield other

        while True:
            at_once = 1 if failure.case.is_large or way == "EndlessLoop" else _SHRUNK_AT_ONCE
            seen = yield from self._try(list(islice(untried(failure.case), at_once)))
            if not seen or (is_fatal(seen[-1].outcome) and _way(seen[-1].outcome) != way):
                return failure
            alike = (
                each for each in seen if (_way(each.outcome), self.fault(each)) == (way, fault)
            )
            failure = next(alike, failure)

    def _unsteady(self) -> Exchange[Finding | None]:
        """Runs the calls again in another order, in files that are loaded afresh."""
        first = min(filter(self._is_wrong, self.seen), key=lambda seen: cases.size(seen.case))
        before = [first, *(seen for seen in self.seen if not seen.case.is_large)]
        again = yield from self._afresh([seen.case for seen in before])
        for old, new in zip(before, again, strict=False):
            if is_fatal(new.outcome) or new.case != old.case:
                break
            if (new.outcome.value, _way(new.outcome)) == (old.outcome.value, _way(old.outcome)):
                continue
            failure, code = old if self._is_wrong(old) else new, "# After other calls:\n"
            earlier = [seen.case for seen in self.seen[: self.seen.index(old)]]
            for case in dict.fromkeys([old.case, *earlier[-1:], *earlier[:1]]):
                if (both := (yield from self._afresh([case, old.case])))[1:] and self._is_wrong(
                    both[1]
                ):
                    failure, code = both[1], f"{self.check.script(case).code}\n"
                    break
            finding = self._finding(failure, "wrong answer")
            assert finding.example
            *setup, last = finding.example.code.split("\n")
            shares_object = code.startswith("\n".join([*setup, ""]))
            code += last if shares_object else finding.example.code
            example = replace(finding.example, code=code)
            return replace(finding, summary=mistakes.UNSTEADY, mistake="unsteady", example=example)
        return None

    def _afresh(self, tried: Sequence[Case]) -> Exchange[list[Observation]]:
        return [] if (yield from self.session.load()) else (yield from self._run(tried))

    def _is_wrong(self, seen: Observation) -> bool:
        return self.fault(seen) in ("exception", "wrong answer", "other tie rule")

    def _diagnose(self, cleared: set[str], suspects: Mistakes) -> Exchange[list[Finding]]:
        """Nothing, unless one explanation alone fits all outputs and then predicts fresh ones."""
        check, known = self.check, self.known
        names = [name for name in check.mistakes if name not in cleared and name not in known]
        evidence = sorted(
            self.context + self.seen, key=lambda s: (s.case.is_large, cases.size(s.case))
        )
        wrong = list(filter(self._is_wrong, evidence))
        if len(evidence) > 5 and len({repr(seen.outcome.value) for seen in evidence}) == 1:
            return []  # code that always crashes, or always says the same, fits too many mistakes
        for seen in wrong if "characters" in names else ():
            characters = {c for c in seen.case.corpus + seen.case.text if not c.isascii()}
            if _holds_any(seen.outcome.value, characters):
                return [self._named(seen, "characters", "whole")]
        # Most explanations fall at the first input, so that should be a small one.
        evidence = [seen for seen in wrong[:1] if not seen.case.is_large] + evidence
        for fitting in explanations(check, names, known, evidence):
            if fitting:
                fresh = self._telling([{}, *fitting])
                seen_fresh = yield from self._try(fresh)
                evidence += seen_fresh
                fitting = [
                    m for m in fitting if all(gives(check, known | m, s) for s in seen_fresh)
                ]
            # Where rivals are left, a mistake that an earlier check has proved decides.
            fitting = [m for m in fitting if m.keys() <= suspects.keys()] or fitting
            if fitting and all(each.keys() == fitting[0].keys() for each in fitting):
                found = fitting[0]
                findings = [self._named(self._showing(wrong, found, n), n, found[n]) for n in found]
                known |= found
                return findings
            if fitting or wrong[0].case.is_large:
                break
        return []

    def _telling(self, rivals: list[Mistakes]) -> list[Case]:
        """Inputs that were not tried yet. First come those on which the rivals disagree most."""

        def prediction(case: Case, mistakes: Mistakes) -> str:
            answer = predict(self.check, case, FaultyBpe(tuple(mistakes.items())))
            return "" if isinstance(answer, Crash) else repr(answer)

        tried = {seen.case for seen in self.seen}
        pool = dict.fromkeys(chain(cases_of(self.check, 2), cases_of(self.check, 3)))
        fresh = [case for case in pool if case not in tried and not case.is_large]
        fresh.sort(key=lambda case: -len({prediction(case, self.known | m) for m in rivals}))
        return fresh[:_FRESH_CASES]

    def _showing(self, wrong: list[Observation], found: Mistakes, name: str) -> Observation:
        """The smallest input that shows this mistake, and if possible no other."""
        alone = self.known | {name: found[name]}
        others = self.known | {other: found[other] for other in found if other != name}
        shown_alone = (seen for seen in wrong if gives(self.check, alone, seen))
        shown = (seen for seen in wrong if not gives(self.check, others, seen))
        showing = list(shown_alone) or list(shown) or wrong
        return min(showing, key=lambda seen: self.fault(seen) == "other tie rule")

    def _named(self, seen: Observation, name: str, variant: str) -> Finding:
        rules = mistakes.TIE_RULES
        sentence = mistakes.MISTAKES[name].sentence
        summary = sentence.format(theirs=rules.get(variant), ours=rules[self.lab.tie_rule])
        fault: Fault = "exception" if seen.outcome.error else "wrong answer"
        finding = self._finding(seen, "other tie rule" if name == "ties" else fault)
        return replace(finding, summary=summary, mistake=name)

    def _finding(self, seen: Observation, fault: Fault) -> Finding:
        check, (case, outcome, answer, _) = self.check, seen
        script = check.script(case)
        ties = {name: way for name, way in self.known.items() if name == "ties"}
        try:
            expected = check.answer(case, faulty := imitation(check, ties, seen))
        except Crash:  # the object's own merges lack a token that it should have learned
            expected = check.answer(case, faulty := FaultyBpe())
        tokens = check.tokens(case, faulty)
        shown = check.kind.show(expected, expected, answer, tokens)
        error = self.session.explain(outcome.error) if outcome.error else None
        got: LabValue | None = LabValue(literal(outcome.value))
        if error:
            summary, got = error.summary, None
        elif fault == "changed argument" and outcome.changed:
            place, after = outcome.changed
            before = dict(enumerate(script.calls[-1].args or ())).get(place)
            summary = mistakes.CHANGES
            shown, got = LabValue(literal(before)), LabValue(literal(after))
        elif answer is None:
            summary = f"The answer must be {check.kind.description}."
        else:
            summary = "The answer differs from the reference's."
            got = check.kind.show(outcome.value, answer, expected, tokens)
        example = LabExample(script.code, shown)
        return Finding(fault, summary, "", check.edge, example, got, error, cut(outcome.printed))


def _way(outcome: Outcome) -> str | None:
    return outcome.error.type if outcome.error else None


def _own_merges(outcome: Outcome) -> tuple[Pair, ...]:
    return tuple(pair for pair, _ in read_pairs(outcome.merges) or ())


def _holds_any(value: object, characters: set[str]) -> bool:
    """An "é" where ids or bytes belong shows that the code never took the text's bytes."""
    items = value if isinstance(value, list | tuple | dict) else ()
    return any(i in characters if isinstance(i, str) else _holds_any(i, characters) for i in items)
