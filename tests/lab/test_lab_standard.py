"""The course's standard decides: edges are advice, and wrong code does not pass."""

import pytest
from judging import check, first_failure, named, statuses
from planted import BEST, NO_STOP, SOLUTIONS, body, edited

from bpe.cli import main

HIDDEN = ("self.merges", "self.rules")
TRAIN_BPE = ("train_bpe", "input_path, vocab_size, special_tokens")


def stage(lab, id, *edits, **options):
    return check(lab, edited(lab, *edits), id, **options).stages[0]


def test_advice_costs_nothing_unless_the_instructor_says_so():
    lenient, strict = (stage("minbpe", "basic", *NO_STOP, strict=strict) for strict in (0, 1))
    assert (lenient.status, named(lenient.advice)) == ("pass", "pairs-run-out")
    assert (strict.status, strict.failures, strict.advice) == ("fail", lenient.advice, ())


def test_the_summary_of_a_single_stage():
    reports = (check("scratch", source, "pairs") for source in (edited("scratch"), ""))
    assert [each.summary for each in reports] == ["The stage passes.", "The stage does not pass."]


def test_one_failure_hides_no_other():
    result = stage(
        *("minbpe", "basic", *NO_STOP, BEST, "min(counts, key=counts.get)"),
        *body("encode", "self, text", "return []"),
        *('errors="replace"', '"latin-1"'),
    )
    assert [each.mistake for each in result.failures] == ["rarest-pair", "", "byte-as-character"]
    assert named(result.advice) == "pairs-run-out"


def test_bad_training_is_not_blamed_on_encode_or_decode():
    result = stage("minbpe", "basic", BEST, "list(counts)[len(counts) // 2]")
    assert [each.example.code.rpartition(".")[2] for each in result.failures] == ["merges"]


@pytest.mark.parametrize(
    ("edits", "status", "names"),
    [
        ((), "pass", ""),
        ((BEST, "max(sorted(counts), key=counts.get)"), "pass", "ties"),
        ((BEST, "min(counts, key=counts.get)"), "fail", "rarest-pair"),
    ],
)
def test_minbpe_asks_for_no_attribute(edits, status, names):
    [result] = check("minbpe", edited("minbpe", *edits).replace(*HIDDEN), "basic").stages
    assert (result.status, named((result.failures or result.advice)[:1])) == (status, names)


def test_minbpe_lets_regextokenizer_take_its_pattern():
    source = edited("minbpe", "(self):\n        super()", "(self, pattern):\n        super()")
    assert check("minbpe", source, "regex").passed


@pytest.mark.parametrize(
    ("default", "demand"),
    [(r"r' ?\p{L}+| ?\p{N}+|.'", "'{1,3}' in pattern"), ("'gpt4'", "pattern == 'gpt4'")],
)
def test_minbpe_replaces_a_default_pattern_but_not_the_name_of_one(default, demand):
    source = edited("minbpe") + (
        f"\ndef RegexTokenizer(pattern={default}, make=RegexTokenizer):\n"
        f"    assert {demand}\n"
        "    return make()\n"
    )
    assert check("minbpe", source, "regex").passed


def test_code_that_demands_one_merge_is_not_told_that_it_crashes_on_empty_input():
    source = edited("minbpe") + (
        "\nclass BasicTokenizer(BasicTokenizer):\n"
        "    def train(self, text, vocab_size):\n"
        "        assert vocab_size > 256\n"
        "        super().train(text, vocab_size)\n"
    )
    [result] = check("minbpe", source, "basic").stages
    assert (result.status, result.advice) == ("pass", ())


def test_a_backslash_in_a_docstring_prints_no_warning():
    assert check("cs336", '"The angle \\Theta."\n' + edited("cs336"), "decode").printed == ""


def test_minbpe_takes_special_tokens_from_gpt4tokenizer_and_ranks_read_at_import():
    source = "import tiktoken\nCL100K = tiktoken.get_encoding('cl100k_base')\n" + edited(
        *("minbpe", "def register_special_tokens", "def remember"),
        "(self, ranks):\n        super().__init__()",
        "(self):\n        super().__init__()\n        ranks = CL100K._mergeable_ranks"
        "\n        self.specials = CL100K._special_tokens",
    )
    assert statuses(check("minbpe", source, "special gpt4")) == ["pass", "pass"]


def test_cs336_allows_an_error_for_a_special_token_that_the_vocabulary_lacks():
    result = stage("cs336", "special", "= add_missing(vocab, special_tokens or [])", "= vocab")
    assert (result.status, [each.fault for each in result.advice]) == ("pass", ["exception"])


@pytest.mark.parametrize(
    ("lab", "id", "edits"),
    [
        # Right only for a few merges, or a small vocabulary.
        ("scratch", "train", ("range(n_merges)", "range(min(n_merges, 259))")),
        ("scratch", "encode", ("if pair in merges]", "if merges.get(pair, 9999) < 9999]")),
        ("minbpe", "basic", ("range(256, vocab_size)", "range(256, min(vocab_size, 512))")),
        ("minbpe", "regex", ("if pair in self.merges]", "if self.merges.get(pair, 400) < 400]")),
        ("cs336", "train", ("vocab_size - len(tokens)", "min(vocab_size, 500) - len(tokens)")),
        ("cs336", "encode", ("enumerate(merges)", "enumerate(merges[:5000])")),
        # An argument is ignored.
        ("cs336", "train", body(*TRAIN_BPE, "special_tokens = ['<|endoftext|>']")),
        ("cs336", "special", ("= special_tokens or []", "= ['<|endoftext|>']")),
        # What the course's own tests refuse.
        ("cs336", "train", ("dict(enumerate(tokens))", "dict(enumerate(tokens, 1))")),
        ("cs336", "special", ("sorted(specials, key=len, reverse=True)", "set(specials)")),
        ("cs336", "stream", ("for line in lines:", "for line in map(str.strip, lines):")),
    ],
)
def test_wrong_code_does_not_pass(lab, id, edits):
    assert stage(lab, id, *edits).status == "fail"


def test_code_that_is_right_only_once_is_shown_with_both_calls():
    once = "ids = self.ids = getattr(self, 'ids', [])\nids += self.encode_chunk(text)\nreturn ids"
    failure = stage("minbpe", "basic", *body("encode", "self, text", once)).failures[0]
    calls = [line.partition("(")[0] for line in failure.example.code.splitlines()]
    assert failure.mistake == "unsteady"
    assert calls[1:] == ["tokenizer.train", "tokenizer.encode", "tokenizer.encode"]
    assert failure.got.text != failure.example.expected.text


def test_an_argument_that_is_used_up_fails():
    edit = body("decode", "ids, merges", "ids = [ids.pop(0) for _ in range(len(ids))]")
    [failure] = stage("scratch", "decode", *edit).failures
    assert (failure.fault, failure.got.text) == ("changed argument", "[]")


def test_right_code_that_is_too_slow_for_a_long_text_gets_advice():
    edit = body("train", "text, n_merges", "if len(text) > 2000:\n    __import__('time').sleep(60)")
    result = stage("scratch", "train", *edit, seconds=3)
    assert (result.status, [each.fault for each in result.advice]) == ("pass", ["slow"])


@pytest.mark.parametrize("value", ["[(97, 98)]", "([97], 1.5)", "{97}", "[True, None]"])
def test_got_shows_what_was_returned(value):
    edit = body("merge", "ids, pair, new_id", f"return {value}")
    assert stage("scratch", "merge", *edit).failures[0].got.text == value


def test_got_shows_the_part_of_a_long_answer_that_differs():
    source = SOLUTIONS["scratch_plain"].replace("256 + number", "256 + number + (number > 200)")
    failure = first_failure(check("scratch", source, "train"))
    assert ": 457" in failure.example.expected.text
    assert (": 458" in failure.got.text, ": 457" in failure.got.text) == (True, False)


@pytest.mark.parametrize(("flags", "status"), [([], 0), (["--strict"], 1)])
def test_the_command_shows_advice_and_can_make_it_count(flags, status, tmp_path, capsys):
    (path := tmp_path / "mine.py").write_text(SOLUTIONS["scratch_in_place"])
    assert main(["check", str(path), "--lab", "scratch", "--no-isolation", *flags]) == status
    assert ("Advice: Your code changes an argument" in capsys.readouterr().out) == (not status)
