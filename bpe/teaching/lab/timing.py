"""Trains a student's code on ever more of a corpus, beside the reference and `bpe.train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Literal, NamedTuple

import bpe
from bpe.errors import BpeError
from bpe.splitting import Splitter
from bpe.teaching.lab.cases import BytePair
from bpe.teaching.lab.exercise import Lab
from bpe.teaching.lab.faulty_bpe import BYTES
from bpe.teaching.lab.protocol import Call, Exchange, Outcome
from bpe.teaching.lab.report import one_line
from bpe.teaching.lab.session import StudentPython
from bpe.teaching.lab.solutions import HandIn, Solution, find_solutions

MOST_CHARACTERS = 256_000
_FEWEST_CHARACTERS = 1_000
_ENOUGH_SECONDS = 2.0  # once a run takes this long, the next would be no fun to wait for
_SECONDS = 60.0


Timed = Literal["student", "reference", "bpe"]


@dataclass(frozen=True)
class TimePoint:
    trainer: Timed
    bytes: int
    seconds: float


class Learned(NamedTuple):
    """What the student's code learned from the longest text that it finished."""

    text: str
    tokenizer: bpe.Tokenizer
    first_difference: int | None  # the number of the first merge that is not ours


def time_training(
    lab: Lab, files: HandIn, corpus: str, merge_count: int, on_point: Callable[[TimePoint], object]
) -> Exchange[Learned]:
    longest = min(len(corpus), MOST_CHARACTERS)
    fewest = min(_FEWEST_CHARACTERS, max(longest // 8, 1))
    texts = [corpus[: longest >> half] for half in range(8, -1, -1) if longest >> half >= fewest]
    if not texts:
        raise BpeError("The corpus is empty. Choose another.")

    example = next(iter(lab.trainer.cases(Random(0))))

    def train(text: str) -> bpe.Tokenizer:
        return bpe.train(text, merges=merge_count, split=lab.split, tie_break=lab.tie_rule)

    def student_call(text: str) -> Sequence[Call]:
        # The course may let code crash when the pairs run out, so it gets no more than there are.
        count = len(train(text).merges)
        return lab.trainer.script(example._replace(corpus=text, merge_count=count)).calls

    def reference_call(text: str) -> Sequence[Call]:
        chunks = [chunk.encode() for chunk in Splitter.choose(lab.split).split(text)]
        return [Call(("train",), (chunks, merge_count, lab.tie_rule))]

    student = StudentPython(find_solutions(lab, files)[0], lab.tiktoken())
    text, outcome = yield from _grow("student", student, student_call, texts, on_point)
    if outcome.error:
        raise BpeError(one_line(student.explain(outcome.error)))
    source = Path(bpe.__file__).with_name("reference.py").read_text("utf-8")
    reference = StudentPython(Solution({"reference.py": source}, ("reference.py",)), {})
    yield from _grow("reference", reference, reference_call, texts, on_point)
    ours = {}
    for each in texts:
        started = perf_counter()
        ours[each] = train(each)
        on_point(TimePoint("bpe", len(each.encode()), perf_counter() - started))
    return _learned(lab, text, outcome, ours[text])


def _grow(
    trainer: Timed,
    session: StudentPython,
    call: Callable[[str], Sequence[Call]],
    texts: Sequence[str],
    on_point: Callable[[TimePoint], object],
) -> Exchange[tuple[str, Outcome]]:
    """Gives the last text with its outcome, or the one before it if time ran out."""
    session.seconds_left, session.patience = _SECONDS, 0
    # The first call compiles the pattern, which is no part of training.
    last = "", (yield from session.run([call("é a")]))[0]
    for text in texts:
        [outcome] = yield from session.run([call(text)])
        if outcome.error:
            return last if outcome.error.type == "time" and last[0] else (text, outcome)
        last = text, outcome
        on_point(TimePoint(trainer, len(text.encode()), outcome.seconds))
        if outcome.seconds > _ENOUGH_SECONDS:
            break
    return last


def _learned(lab: Lab, text: str, outcome: Outcome, ours: bpe.Tokenizer) -> Learned:
    kind = lab.trainer.kind
    if (answer := kind.read(outcome.value)) is None:
        raise BpeError(f"To show your merges, the lab needs them as {kind.description}.")
    theirs = kind.merges(answer)
    right: list[BytePair] = [(ours.tokens[left], ours.tokens[right]) for left, right in ours.merges]
    if theirs == right:
        return Learned(text, ours, None)
    same = next((n for n, (a, b) in enumerate(zip(theirs, right, strict=False)) if a != b), None)
    vocab = dict(enumerate([*BYTES.values(), *map(b"".join, theirs)]))
    number = 1 + (min(len(theirs), len(right)) if same is None else same)
    return Learned(text, bpe.from_merges(vocab, theirs, lab.split), number)
