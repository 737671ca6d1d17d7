"""Hand-ins as they really are: whole repositories, with adapters, scripts and older copies."""

import pytest
from judging import (
    check,
    short_inputs,  # noqa: F401
    statuses,
)
from planted import PAST_END, SOLUTIONS, edited

from bpe.teaching.lab.exercises import LABS

RIGHT = SOLUTIONS["scratch_plain"]
ADAPTERS = '''\
import no_such_library
from no_such_library import Tensor
from course import mine


def run_linear(weights: Tensor) -> Tensor:
    raise NotImplementedError


def get_tokenizer(vocab, merges, special_tokens=None):
    """Given a vocabulary,
    return a tokenizer."""
    raise NotImplementedError


def run_train_bpe(
    input_path: no_such_library.Path,
    vocab_size,
    special_tokens,
):
    {}
'''


def cs336_repository(adapter):
    return {
        "hw/tests/adapters.py": ADAPTERS.format(adapter),
        "hw/src/course/__init__.py": "import importlib.metadata as m\nm.version('no-such-course')",
        "hw/src/course/mine.py": edited(
            *("cs336", "import regex as re", "import no_such_library, regex as re"),
            *("dict(enumerate(tokens)), merges", "merges, dict(enumerate(tokens))"),
        ),
        "hw/scripts/train.py": "while True:\n    pass",
    }


def test_an_adapter_that_is_filled_in_is_the_interface():
    adapter = "return mine.train_bpe(input_path.absolute(), vocab_size, special_tokens)[::-1]"
    report = check("cs336", cs336_repository(adapter), "train decode")
    assert (report.passed, report.files) == (
        True,
        ("hw/tests/adapters.py", "hw/src/course/mine.py"),
    )


def test_a_wrong_adapter_is_not_passed_over():
    files = cs336_repository("return {}, []") | {"hw/other.py": SOLUTIONS["cs336_plain"]}
    assert statuses(check("cs336", files, "train")) == ["fail"]


def test_the_best_of_several_solutions_is_marked_and_named():
    files = {"a.py": LABS["scratch"].starter, "b.py": edited("scratch", *PAST_END), "c.py": RIGHT}
    report = check("scratch", files, "pairs merge")
    assert (report.passed, report.files) == (True, ("c.py",))
    assert report.notes == ("There are several solutions. The best is in 'c.py', not in 'b.py'.",)


@pytest.mark.parametrize(
    ("folder", "base", "regex"), [("minbpe/", ".basic", ".regex"), ("", "basic", "regex")]
)
def test_a_file_may_be_called_regex(folder, base, regex):
    basic, rest = SOLUTIONS["minbpe_plain"].split("class RegexTokenizer")
    splitting, gpt4 = rest.split("class GPT4Tokenizer")
    files = {
        f"{folder}basic.py": basic,
        f"{folder}regex.py": f"from {base} import *\nclass RegexTokenizer{splitting}",
        f"{folder}gpt4.py": f"from {regex} import RegexTokenizer\nclass Gpt4Tokenizer{gpt4}",
    }
    report = check("minbpe", files, "special gpt4")
    assert (report.passed, report.notes) == (True, ())


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("merges = train(open(__file__).read() * 1000, 5000)", "It takes long"),
        ("train(open('data/book.txt').read(), 10)", "cannot open your own files"),
        ("while True:\n    try: input()\n    except: print('Again')", "waits for `input()`"),
        ("import sys\nfor line in sys.stdin:\n    pass", "waits for `input()`"),
    ],
)
def test_a_script_at_the_top_level_is_skipped(script, words):
    report = check("scratch", f"{RIGHT}\n{script}", "merge")
    assert report.passed
    assert [words in note for note in report.notes] == [True]


def test_a_script_in_an_imported_file_is_skipped_too():
    helpers = RIGHT.replace("def decode", "train(open(__file__).read() * 1000, 5000)\ndef other")
    main = "from helpers import *\ndef decode" + RIGHT.partition("def decode")[2]
    assert check("scratch", {"main.py": main, "helpers.py": helpers}, "merge decode").passed


def test_a_file_that_python_cannot_read_costs_only_its_own_stages():
    trainer, tokenizer = SOLUTIONS["cs336_plain"].split("class Tokenizer")
    files = {"a.py": f"{trainer}\nprint 1", "b.py": trainer.replace("def train_bpe", "def other")}
    files["b.py"] += f"class Tokenizer{tokenizer}"
    report = check("cs336", files, "train decode")
    assert (statuses(report), report.error.lines[0].file) == (["fail", "pass"], "a.py")


def test_libraries_that_only_report_need_not_be_there():
    imports = "import psutil\nfrom loguru import logger\nfrom rich.progress import track\n"
    log = 'logger.info(f"{psutil.Process().memory_info().rss / 2**20:.1f} MB")'
    source = edited("scratch", "in range(n_merges):", f"in track(range(n_merges)):\n        {log}")
    report = check(
        "scratch", imports + source.replace("def train", "@logger.catch\ndef train"), "train"
    )
    assert (report.passed, report.notes) == (True, ())
