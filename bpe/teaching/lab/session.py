"""The judge's side of the student's Python: loads their files, runs scripts, and keeps time."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from time import monotonic

from bpe.teaching.lab.protocol import Call, Exchange, Outcome, Raised, Reply, Request, read_outcome
from bpe.teaching.lab.report import CodeError, explain
from bpe.teaching.lab.solutions import Solution
from bpe.teaching.lab.student.harness import LAST_OF_A_REQUEST

LOOP_SECONDS = 2.0  # for one run of a `while` loop, after its first thousand rounds
_FATAL = ("time", "memory", "crash", *LAST_OF_A_REQUEST)


class StudentPython:
    def __init__(self, solution: Solution, tiktoken: Mapping[str, object]) -> None:
        self.solution, self.tiktoken = solution, tiktoken
        self.seconds_left = 0.0
        self.patience = LOOP_SECONDS  # with 0, loops are not watched
        self.imports_bpe = False
        self.printed = ""
        self.skipped: list[Raised] = []  # the errors of statements at the top level
        self._is_loaded = False
        self._replied_at: float | None = None

    @contextmanager
    def share_of_time(self, share: float) -> Iterator[None]:
        """The rest is kept for later work, however long the student or the judge takes here."""
        kept = self.seconds_left * (1 - share)
        self.seconds_left -= kept
        self._replied_at = None
        yield
        self.seconds_left = kept + max(self.seconds_left, 0)

    def load(self) -> Exchange[Raised | None]:
        """Runs the files afresh. Gives the error, if that had to be stopped."""
        files, entries, bindings = self.solution
        reply = yield from self._ask(
            files=dict(files), entries=entries, bindings=dict(bindings), tiktoken=self.tiktoken
        )
        outcomes = list(map(read_outcome, reply.lines))
        self.imports_bpe |= any(outcome.imports_bpe for outcome in outcomes)
        self.printed = outcomes[-1].printed if outcomes else ""
        self.skipped = [outcome.error for outcome in outcomes if outcome.error]
        self._is_loaded = not reply.stop
        reached = tuple(outcome.at for outcome in outcomes if outcome.at)
        return Raised(reply.stop, frames=reached[-1:]) if reply.stop else None

    def run(self, scripts: Sequence[Sequence[Call]]) -> Exchange[list[Outcome]]:
        """An outcome for each script, or for those up to the first whose error is fatal."""
        if not scripts:
            return []
        if not self._is_loaded and (error := (yield from self.load())):
            return [Outcome(error=error)]
        # Pickled one by one, so that no call sees what another did to its arguments.
        pickled = [
            (pickle.dumps([call._asdict() for call in setup], 4), pickle.dumps(last._asdict(), 4))
            for *setup, last in scripts
        ]
        reply = yield from self._ask(scripts=pickled)
        outcomes = []
        for outcome in map(read_outcome, reply.lines[: len(scripts)]):
            outcomes.append(outcome)
            self.imports_bpe |= outcome.imports_bpe
            if is_fatal(outcome):
                return outcomes
        if len(outcomes) < len(scripts):
            outcomes.append(Outcome(error=Raised(reply.stop or "crash")))
        return outcomes

    def explain(self, raised: Raised) -> CodeError:
        return explain(raised, self.solution.files)

    def _ask(self, **request: object) -> Exchange[Reply]:
        if self._replied_at:  # reading huge answers takes the judge's time, and that counts too
            self.seconds_left -= monotonic() - self._replied_at
            self._replied_at = None
        if self.seconds_left <= 0:
            return Reply([], "time", 0.0)
        payload = pickle.dumps({**request, "patience": self.patience}, 4)
        reply = yield Request(payload, self.seconds_left)
        self.seconds_left -= reply.seconds
        self._replied_at = monotonic()
        self._is_loaded &= not reply.stop
        return reply


def is_fatal(outcome: Outcome) -> bool:
    return outcome.error is not None and outcome.error.type in _FATAL
