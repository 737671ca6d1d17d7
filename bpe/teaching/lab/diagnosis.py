"""Finds the fewest known mistakes that give every output that a student's code gave."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from bpe.reference import Pair
from bpe.teaching.lab.cases import Case
from bpe.teaching.lab.exercise import Check
from bpe.teaching.lab.faulty_bpe import Crash, FaultyBpe
from bpe.teaching.lab.mistakes import MISCOUNTING, MISTAKES
from bpe.teaching.lab.protocol import Outcome

Mistakes = dict[str, str]  # the variant of each, by name

_MOST_AT_ONCE = 2
# These say nothing about the algorithm.
_NO_EVIDENCE = (
    *("SystemExit", "InputCalled", "NameError", "UnboundLocalError", "AttributeError"),
    *("ImportError", "ModuleNotFoundError", "FileNotFoundError", "time", "memory", "crash"),
)


class Observation(NamedTuple):
    case: Case
    outcome: Outcome
    answer: object  # the outcome's value, or None if it is not of the kind asked for
    own_merges: tuple[Pair, ...]  # what the object learned, if it shows that


def imitation(check: Check, mistakes: Mistakes, seen: Observation) -> FaultyBpe:
    """An object that shows its merges is held to those, so bad training does not spoil encoding."""
    follows = mistakes.get("ties") == "other" and seen.answer is not None
    followed = tuple(check.kind.merges(seen.answer)) if follows else ()
    return FaultyBpe(tuple(mistakes.items()), followed, seen.own_merges)


@lru_cache(maxsize=16_384)  # the hand-ins of a class meet the same inputs and mistakes
def predict(check: Check, case: Case, faulty: FaultyBpe) -> object:
    """The answer, or a `Crash`."""
    try:
        return check.answer(case, faulty)
    except Crash as crash:
        return Crash(*crash.args)  # without its frames


def gives(check: Check, mistakes: Mistakes, seen: Observation) -> bool:
    """Whether code with these mistakes would do what the student's did."""
    error = seen.outcome.error
    expected = predict(check, seen.case, imitation(check, mistakes, seen))
    if error and isinstance(expected, Crash):
        return error.type in expected.args if expected.args else error.type not in _NO_EVIDENCE
    return error is None and expected == seen.answer


def explanations(
    check: Check, names: Sequence[str], known: Mistakes, evidence: Sequence[Observation]
) -> Iterator[list[Mistakes]]:
    """The single mistakes that give all the evidence, and then the pairs of mistakes that do."""
    for count in range(1, _MOST_AT_ONCE + 1):
        yield [
            mistakes
            for mistakes in _combined(names, count)
            if all(gives(check, known | mistakes, seen) for seen in evidence)
        ]


def _combined(names: Sequence[str], count: int) -> Iterator[Mistakes]:
    for chosen in combinations(dict.fromkeys(names), count):
        # A wrong count makes pairs tie, and then some tie rule explains anything.
        if "ties" not in chosen or MISCOUNTING.isdisjoint(chosen):
            for variants in product(*(MISTAKES[name].variants for name in chosen)):
                yield dict(zip(chosen, variants, strict=True))
