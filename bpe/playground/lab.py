"""The requests of the Lab view. The judge runs here, and the student's code in the page's sandbox.

Each reply gives the page a request for the sandbox, until the exchange has ended.
"""

from collections.abc import Callable
from itertools import count
from typing import Any, NotRequired, TypedDict

from bpe import limits
from bpe.errors import BpeError
from bpe.playground.handed_files import HandedFile, received
from bpe.playground.held import Missing, OpenCorpus, Recent
from bpe.playground.lab_tasks import LabTasks, tasks
from bpe.playground.opening import own_file
from bpe.playground.wire import NamedBytes
from bpe.teaching.assignments.code import check_code, whole_lab
from bpe.teaching.assignments.rules import LabRules
from bpe.teaching.hand_ins.code import is_code, read_code
from bpe.teaching.hand_ins.grouping import one_students
from bpe.teaching.lab import timing
from bpe.teaching.lab.exercises import LABS, find_lab
from bpe.teaching.lab.protocol import Exchange, Reply, Stop
from bpe.teaching.lab.report import LabReport, StageResult
from bpe.teaching.lab.solutions import find_solutions
from bpe.teaching.marks import Mark
from bpe.utf8 import as_text


class SandboxRequest(TypedDict):
    payload: bytes
    seconds: float


class SandboxReply(TypedDict):
    lines: list[str]
    stop: Stop | None
    seconds: float


class LabTokenizer(TypedDict):
    """What a student's code learned from `text`."""

    text: str
    merges: int
    file: NamedBytes
    firstDifference: int | None


class OpenedCode(TypedDict):
    sources: dict[str, str]  # by path, with the likeliest solution first
    notes: list[str]


class Marked(TypedDict):
    mark: Mark
    row: list[str]


class LabProgress(TypedDict):
    """Without a `request` it is the last of its exchange. Lists hold what is known so far."""

    id: int
    request: NotRequired[SandboxRequest]
    stages: NotRequired[list[StageResult]]
    report: NotRequired[LabReport]
    marked: NotRequired[Marked]
    points: NotRequired[list[timing.TimePoint]]
    learned: NotRequired[LabTokenizer]


_Advance = Callable[[Reply | None], LabProgress]
_exchanges: Recent[_Advance] = Recent(4)
_exchange_ids = count(1)


def lab_tasks() -> list[LabTasks]:
    return list(map(tasks, LABS.values()))


def lab_source(lab: str, files: list[HandedFile]) -> OpenedCode:
    sources, _, notes = read_code(one_students(list(map(received, files)), is_code))
    if not sources:
        raise BpeError(notes[0])
    first = find_solutions(find_lab(lab), sources)[0].entries
    return {"sources": {path: sources[path] for path in first} | sources, "notes": notes}


def lab_check(lab: str, sources: dict[str, str], rules: LabRules | None = None) -> LabProgress:
    stages: list[StageResult] = []
    exchange = check_code(rules or whole_lab(lab), _typed(sources), on_stage=stages.append)
    return start_exchange(exchange, {"stages": stages}, lambda report: {"report": report})


def lab_train(lab: str, sources: dict[str, str], corpus: OpenCorpus, merges: int) -> LabProgress:
    points: list[timing.TimePoint] = []

    def finish(learned: timing.Learned) -> dict[str, LabTokenizer]:
        return {
            "learned": {
                "text": learned.text,
                "merges": len(learned.tokenizer.merges),
                "file": own_file(learned.tokenizer),
                "firstDifference": learned.first_difference,
            }
        }

    exchange = timing.time_training(
        find_lab(lab), _typed(sources), _start_of(corpus), merges, points.append
    )
    return start_exchange(exchange, {"points": points}, finish)


def lab_continue(id: int, reply: SandboxReply) -> LabProgress:
    try:
        advance = _exchanges[str(id)]
    except Missing:
        raise BpeError("Python was restarted during the run. Run it again.") from None
    return advance(Reply(reply["lines"], reply["stop"], reply["seconds"]))


def start_exchange(
    exchange: Exchange[Any], so_far: Any, finish: Callable[[Any], Any]
) -> LabProgress:
    id = next(_exchange_ids)

    def advance(reply: Reply | None) -> LabProgress:
        progress: LabProgress = {"id": id}
        try:
            payload, seconds = exchange.send(reply) if reply else next(exchange)
            progress["request"] = {"payload": payload, "seconds": seconds}
        except StopIteration as end:
            progress.update(finish(end.value))
        progress.update(so_far)
        return progress

    _exchanges[str(id)] = advance
    return advance(None)


def _typed(sources: dict[str, str]) -> dict[str, str]:
    if sum(map(len, sources.values())) > limits.SUBMISSION_CHARACTERS:
        raise BpeError(
            f"The code has more than {limits.SUBMISSION_CHARACTERS:,} characters. "
            "Remove data and other programs from it."
        )
    return {path: source.encode(errors="replace").decode() for path, source in sources.items()}


def _start_of(corpus: OpenCorpus) -> str:
    """One text: a line for each document, and a counted word as often as it occurs."""
    text = ""
    for document, weight in corpus.held.documents:
        room = timing.MOST_CHARACTERS - len(text)
        line = as_text(document[:room]).encode(errors="replace").decode() + "\n"
        text += line * min(weight, room // len(line) + 1)
        if len(text) >= timing.MOST_CHARACTERS:
            break
    return text.removesuffix("\n")
