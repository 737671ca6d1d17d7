"""Correct code passes in any style, and a known mistake is named, but only when it is certain."""

import base64
from random import Random

import pytest
import tiktoken
from judging import check, exchange, first_failure, named, run, small_cases, statuses
from planted import PLANTED, SOLUTIONS, body, edited

from bpe import reference
from bpe.splitting.named import PATTERNS
from bpe.teaching.lab import judge
from bpe.teaching.lab.exercises import LABS, cs336, samples
from bpe.teaching.lab.faulty_bpe import FaultyBpe, chunks_of
from bpe.teaching.lab.mistakes import MISTAKES
from bpe.teaching.lab.trial import cases_of

# One merges in place. The others raise an error where their course allows it.
ADVICE = {
    "scratch_in_place": ["changed argument"],
    "minbpe_tiktoken": ["exception"],
    "cs336_ids": ["exception"],
    "cs336_counts": ["exception"],
}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_correct_solution_passes(name):
    report = check(name.partition("_")[0], SOLUTIONS[name])
    assert report.passed, report
    advice = [finding.fault for stage in report.stages for finding in stage.advice]
    assert advice == ADVICE.get(name, [])


@pytest.mark.parametrize("tie_rule", ["first", "greatest-bytes"])
def test_with_no_mistake_the_right_answers_are_the_references(tie_rule):
    random = Random(0)
    for case in samples.small_training(random, 100):
        chunks = chunks_of(case.corpus, random.choice(["none", "gpt2"]))
        pairs = reference.train([chunk.encode() for chunk in chunks], case.merge_count, tie_rule)
        assert list(dict(FaultyBpe().train(chunks, case.merge_count, tie_rule)[0])) == pairs
        text = "".join(random.sample(case.corpus, len(case.corpus)))
        assert FaultyBpe().encode([text], pairs) == reference.encode(text.encode(), pairs)


@pytest.mark.parametrize("lab", ["minbpe", "cs336"])
def test_no_ordinary_training_meets_an_edge(lab):
    trainer = LABS[lab].trainer
    assert [case for case in cases_of(trainer) if not trainer.accepts(case)] == []
    assert cases_of(trainer)[-1].merge_count > 256


@pytest.mark.parametrize(("lab", "id"), dict.fromkeys(each[:2] for each in PLANTED))
def test_each_planted_mistake_is_caught_and_named(lab, id, monkeypatch):
    planted = [each for each in PLANTED if each[:2] == (lab, id)]
    monkeypatch.setattr(judge, "LOOP_SECONDS", 0.05)
    monkeypatch.setattr(cs336, "_READ_AHEAD", 50_000)

    def verdicts():
        """One exchange, and so one process, for all of them."""
        found = []
        for each in planted:
            # Code that takes the size for the number of merges runs out of pairs in any short text.
            is_size = "size-as-merges" in each.mistakes
            monkeypatch.setattr(judge, "cases_of", cases_of if is_size else small_cases)
            [stage] = (yield from exchange(lab, each.source, id)).stages
            found.append((stage.status, named(stage.failures) or f"{named(stage.advice)}*"))
        return found

    def status(names):
        return "pass" if "*" in names else "other tie rule" if names == "ties" else "fail"

    assert run(verdicts()) == [(status(each.mistakes), each.mistakes) for each in planted]


def test_every_known_mistake_is_planted():
    assert {name for each in PLANTED for name in each.mistakes.strip("*").split()} == {
        *MISTAKES,
        "unsteady",
        "?",
    }


@pytest.mark.parametrize("lab", LABS)
def test_no_stage_of_the_starter_is_written(lab):
    report = check(lab, LABS[lab].starter)
    assert set(statuses(report)) == {"not written"}
    assert (report.error, report.notes) == (None, ())


@pytest.mark.parametrize("rest", ["", "def decode(ids, merges):\n    pass\n"])
def test_an_unfinished_later_stage_does_not_block_the_earlier_ones(rest):
    source = SOLUTIONS["scratch_plain"].partition("def decode")[0] + rest
    assert statuses(check("scratch", source)) == [*["pass"] * 4, "not written"]


@pytest.mark.parametrize("line", ["def unused(:", "print 'done'", "return 1"])
def test_a_file_that_python_cannot_run_passes_no_stage(line):
    report = check("scratch", f"{SOLUTIONS['scratch_plain']}\n{line}\n")
    assert (statuses(report), report.error.lines[0].source) == (["fail"] * 5, line)


@pytest.mark.parametrize(
    ("stage", "edit", "code", "expected", "got"),
    [
        ("merge", ("i += 2", "i += 1"), "merge([97, 97], (97, 97), 256)", "[256]", "[256, 97]"),
        (
            "train",
            ("list(text.encode())", "list(map(ord, text))"),
            "train('é', 1)",
            "{(195, 169): 256}",
            "{}",
        ),
        ("decode", ('"replace"', '"ignore"'), "decode([195], {})", "'�'", "''"),
        # Not 'aba', where the pairs tie and this would look like a tie rule.
        (
            "train",
            (", key=counts.get", ""),
            "train('abab', 1)",
            "{(97, 98): 256}",
            "{(98, 97): 256}",
        ),
    ],
)
def test_the_failing_input_is_the_smallest(stage, edit, code, expected, got):
    failure = first_failure(check("scratch", edited("scratch", *edit), stage))
    assert (failure.example.code, failure.example.expected.text) == (code, expected)
    assert failure.got.text == got


def test_a_rare_failure_is_shrunk_and_gets_no_name():
    edit = body("train", "text, n_merges", "if text.count('a') > 4 and n_merges:\n    return {}")
    failure = first_failure(check("scratch", edited("scratch", *edit), "train"))
    assert (failure.example.code, failure.mistake) == ("train('aaaaa', 1)", "")


@pytest.mark.parametrize(
    ("stage", "edits"),
    [
        # Each agrees with a known mistake on its smallest failing input, but not on all.
        ("merge", body("merge", "ids, pair, new_id", "if len(ids) == 1:\n    return []")),
        ("merge", body("merge", "ids, pair, new_id", "ids[1]")),
        ("train", body("train", "text, n_merges", "return {}")),
        ("train", ("key=counts.get", "key=lambda pair: (min(counts[pair], 2), pair)")),
        ("encode", body("encode", "text, merges", "text = text.strip()")),
    ],
)
def test_a_mistake_is_not_named_on_a_likeness(stage, edits):
    [result] = check("scratch", edited("scratch", *edits), stage).stages
    assert (result.status, named(result.failures)) == ("fail", "?")


def test_no_mistake_is_named_against_a_stage_that_passed():
    source = edited("scratch", "counts = get_pairs(ids)", "counts = get_pairs(ids[:-1])")
    assert first_failure(check("scratch", source, "train")).mistake == "count-misses-last"
    assert first_failure(check("scratch", source, "pairs train")).mistake == ""


def test_a_tie_rule_is_described_and_hides_no_later_bug():
    lowest = ("max(counts, key", "max(sorted(counts), key")
    [stage] = check("minbpe", edited("minbpe", *lowest, '"replace"', '"ignore"'), "basic").stages
    assert named(stage.advice) == "drops-broken ties"
    assert "not a bug" in stage.advice[0].summary
    assert (
        "the lowest ids, and this task takes the pair that occurs first" in stage.advice[0].summary
    )
    both = edited("minbpe", *lowest, "min(found, key=self.merges.get)", "found[0]")
    assert named(check("minbpe", both, "basic").stages[0].failures) == "by-position"


def test_ties_settled_by_chance_are_no_tie_rule():
    by_chance = "key=lambda pair: (counts[pair], __import__('random').random())"
    failure = first_failure(
        check("scratch", edited("scratch", "key=counts.get", by_chance), "train")
    )
    assert failure.mistake == "unsteady"


def test_an_exception_shows_only_the_students_lines_and_what_that_call_printed():
    edit = body("get_pairs", "ids", "print('got', ids)\n__import__('json').loads('{')")
    failure = first_failure(check("scratch", edited("scratch", *edit), "encode"))
    places = [(line.function, line.number) for line in failure.error.lines]
    assert places == [("encode", 40), ("get_pairs", 3)]
    assert failure.error.exception.startswith("JSONDecodeError: ")
    assert failure.printed == "got [97, 98, 97, 98, 99]\n"


def test_an_answer_of_another_kind_is_called_that():
    source = edited("scratch", "    return counts", "    return list(counts)")
    failure = first_failure(check("scratch", source, "pairs"))
    assert failure.summary == "The answer must be a dictionary from pairs of ids to counts."


def test_a_failed_import_is_blamed_where_its_name_is_used():
    source = "import no_such_module\n" + edited("scratch", "= {}", "= no_such_module.Counter()")
    error = first_failure(check("scratch", source, "pairs")).error
    assert (error.lines[-1].number, error.exception[:19]) == (1, "ModuleNotFoundError")


def test_the_command_lets_a_solution_use_several_processes():
    pool = "with __import__('multiprocessing').Pool(2) as pool:\n    pool.map(to_symbols, 'ab')"
    edit = body("train_bpe", "input_path, vocab_size, special_tokens", pool)
    assert check("cs336", edited("cs336", *edit), "train").passed


def test_code_that_passes_the_gpt4_stage_gives_tiktokens_ids_from_the_real_ranks(rank_file):
    lines = map(bytes.split, rank_file("cl100k_base").read_bytes().splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in lines}
    peer = tiktoken.Encoding(
        "cl100k", pat_str=PATTERNS["cl100k"], mergeable_ranks=ranks, special_tokens={}
    )
    encode, table = (
        LABS["minbpe"].stages[-1].checks[0],
        LABS["minbpe"].tiktoken()["_mergeable_ranks"],
    )
    assert list(table)[:256] == list(ranks)[:256]
    small = tiktoken.Encoding(
        "", pat_str=PATTERNS["cl100k"], mergeable_ranks=table, special_tokens={}
    )
    for case in cases_of(encode):
        assert encode.answer(case, FaultyBpe()) == small.encode(case.text)
    text = "Script me Ishmael.  It's 12345 (안녕하세요!) 🐳\n\n  done"
    for name in ("minbpe_plain", "minbpe_strings"):
        exec(SOLUTIONS[name], solution := {})
        assert list(solution["GPT4Tokenizer"](ranks).encode(text)) == peer.encode(text)


def test_code_that_always_crashes_gets_no_name_and_the_worked_example():
    edit = body("encode", "text, merges", "raise ValueError(len(text))")
    failure = first_failure(check("scratch", edited("scratch", *edit), "encode"))
    assert (failure.mistake, failure.example.code[:15]) == ("", "encode('ababc',")
