"""Each mutant of a correct solution gets a failure or advice, unless it behaves the same."""

from difflib import unified_diff
from pathlib import Path

import pytest
from judging import run, small_cases
from planted import SOLUTIONS

from bpe.teaching.lab import judge, trial
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lab.report import Finding

# Each survivor's changed line, and why no caller can tell it from the original.
COUNTS = {
    "counts[pair] = counts.get(pair, 1) + 1": "all counts grow by one, so their order stays",
    "counts[pair] = counts.get(pair, 0) + 2": "all counts double, so their order stays",
}
PREFIX_LAST = "in reverse alphabetical order, too, a token comes before its own prefix"
ANY_CASE = "regex reads the name of a category in either case"
SAME = {
    "scratch": {},
    "minbpe": {
        **COUNTS,
        r"""r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{l}\p{n}]?+\p{l}+|\p{n}{1,3}""" + '"': ANY_CASE,
        r'r"| ?[^\s\p{l}\p{n}]++[\r\n]*|\s*[\r\n]|\s+(?!\S)|\s+"': ANY_CASE,
        "def train(self, text, vocab_size, verbose=True):": "verbose is never read",
        "return": "it replaces a break, and nothing follows the loop",
        "self.specials = None": "until it is replaced, it is only tested for being empty",
        "ordered = sorted(self.specials, key=None, reverse=True)": PREFIX_LAST,
        "ordered = sorted(self.specials, reverse=True)": PREFIX_LAST,
    },
    "cs336": {
        **COUNTS,
        r"""PATTERN = r"'(?:[sdmt]|ll|ve|re)| ?\p{l}+| ?\p{n}+| ?[^\s\p{l}\p{n}]+|\s+(?!\S)|\s+"""
        + '"': ANY_CASE,
        "ordered = sorted(specials, key=None, reverse=True)": PREFIX_LAST,
        "ordered = sorted(specials, reverse=True)": PREFIX_LAST,
    },
}


@pytest.fixture
def mutants_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("setup.cfg").write_text("[mutmut]\nsource_paths=.\n")  # which it reads as it is imported
    from libcst.metadata import ByteSpanPositionProvider, MetadataWrapper
    from mutmut.mutation.file_mutation import create_mutations

    def mutants(source):
        module, mutations, *_ = create_mutations("solution.py", source)
        spans = MetadataWrapper(module, unsafe_skip_copy=True).resolve(ByteSpanPositionProvider)
        return [
            source[: span.start] + module.code_for_node(new) + source[span.start + span.length :]
            for span, new in ((spans[each.original_node], each.mutated_node) for each in mutations)
        ]

    return mutants


def unexplained(_, smallest, *__):
    yield from ()
    return [Finding(fault, fault) for fault in smallest]


@pytest.mark.slow
@pytest.mark.parametrize("lab", LABS)
def test_only_mutants_that_behave_the_same_pass(lab, mutants_of, monkeypatch):
    # Only the verdict matters here, so spend no time on explaining it.
    monkeypatch.setattr(judge, "LOOP_SECONDS", 0.1)
    monkeypatch.setattr(trial.Trial, "_explain", unexplained)
    source, stages = SOLUTIONS[f"{lab}_plain"], LABS[lab].stages

    def surviving(mutants, stages):
        """One exchange, and so one process, for all of them."""
        survivors = []
        for mutant in mutants:
            for at, stage in enumerate(stages):
                alone = LABS[lab]._replace(stages=(stage,))
                if not (yield from judge.judge(alone, {"a.py": mutant}, strict=True)).passed:
                    stages.insert(0, stages.pop(at))  # the next is likely in the same function
                    break
            else:
                survivors.append(mutant)
        return survivors

    def change(mutant):
        lines = unified_diff(source.splitlines(), mutant.splitlines(), n=0)
        return " ".join(line[1:].strip() for line in list(lines)[2:] if line[0] == "+")

    mutants = mutants_of(source)
    same = [mutant for mutant in mutants if change(mutant) in SAME[lab]]
    with monkeypatch.context() as quick:  # most fail one check, on its short inputs
        quick.setattr(judge, "cases_of", small_cases)
        quick.setattr(judge, "LOOP_SECONDS", 0.002)  # on these, no loop that ends has 1,000 laps
        checks = [stage._replace(checks=(check,)) for stage in stages for check in stage.checks]
        others = run(surviving([mutant for mutant in mutants if mutant not in same], checks))
        # On long inputs these would only repeat the test of the solution itself.
        survivors = run(surviving(same, list(stages)))
    survivors += run(surviving(others, list(stages)))
    print(f"{lab}: {len(mutants)} mutants, of which {len(survivors)} pass")
    assert len(mutants) > 50
    assert sorted(map(change, survivors)) == sorted(SAME[lab])
