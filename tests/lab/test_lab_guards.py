"""Whatever a submission does, the check ends, says why, and reaches its own verdict."""

from contextlib import suppress

import psutil
import pytest
from judging import (
    check,
    first_failure,
    short_inputs,  # noqa: F401
    statuses,
)
from planted import BEST, SOLUTIONS, body, edited

from bpe.limits import MB
from bpe.teaching.lab import judge, session, trial
from bpe.teaching.lab.protocol import read_outcome
from bpe.teaching.lab.report import IMPORTS_BPE

RIGHT = SOLUTIONS["scratch_plain"]


def in_decode(code):
    return edited("scratch", *body("decode", "ids, merges", code))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True:\n    print('again ' * 100)", "This loop does not end"),
        ("return decode(ids, merges)", "calls itself without end"),
        ("blocks = [bytearray(10**7) for _ in range(100)]", "too much memory"),
        ("input()", "waits for `input()`"),
        ("while True:\n    try: input()\n    except: pass", "waits for `input()`"),
        ("raise SystemExit(0)", "calls `exit()`"),
        ("__import__('os')._exit(0)", "ended Python itself"),
        ("return iter(int, 1)", "far too long"),
    ],
)
def test_a_runaway_function_costs_only_its_own_stage(code, words, monkeypatch):
    monkeypatch.setattr(judge, "LOOP_SECONDS", 0.05)
    report = check("scratch", in_decode(code), memory=200 * MB)
    assert statuses(report) == [*["pass"] * 4, "fail"]
    assert words in first_failure(report).summary
    assert len(first_failure(report).printed) < 2_100


def test_an_endless_loop_is_shrunk_and_its_own_line_is_marked(monkeypatch):
    monkeypatch.setattr(judge, "LOOP_SECONDS", 0.05)
    source = edited(
        "scratch", "        ids = merge(ids, pair, merges[pair])\n\n\ndef decode", "\n\ndef decode"
    )
    failure = first_failure(check("scratch", source, "encode"))
    assert failure.example.code == "encode('ab', {(97, 98): 256})"
    assert [line.source for line in failure.error.lines] == ["while True:"]


def test_a_stage_that_hangs_is_ended_and_the_next_one_still_runs():
    hang = body("encode", "text, merges", "__import__('time').sleep(600)")
    report = check("scratch", edited("scratch", *hang), seconds=12)
    assert statuses(report) == ["pass", "pass", "pass", "fail", "pass"]
    assert "time limit" in first_failure(report).summary


@pytest.mark.parametrize("slow_step", ["_telling", "_named"])
def test_a_slow_judge_costs_no_later_stage(slow_step, monkeypatch):
    """It thinks for an hour before the last request of a failed stage, or after it."""
    clock, step = [1.0], getattr(trial.Trial, slow_step)

    def slowly(*arguments):
        clock[0] += 3600
        return step(*arguments)

    monkeypatch.setattr(session, "monotonic", lambda: clock[0])
    monkeypatch.setattr(trial.Trial, slow_step, slowly)
    report = check("scratch", edited("scratch", BEST, "min(counts, key=counts.get)"))
    assert statuses(report) == ["pass", "pass", "fail", "pass", "pass"]


def test_a_top_level_that_hangs_is_named_and_leaves_no_process(tmp_path):
    source = f"""import os, pathlib, time
if not os.fork():
    pathlib.Path({str(tmp_path / "pid")!r}).write_text(str(os.getpid()))
time.sleep(600)
{RIGHT}"""
    report = check("scratch", source, seconds=12)
    assert (report.passed, report.error.lines[0].source) == (False, "time.sleep(600)")
    pid = int((tmp_path / "pid").read_text())
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(pid).status() in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)


def test_memory_is_counted_over_all_of_a_submissions_processes():
    source = "import os, time\nos.fork(), os.fork()\nblock = b'x' * 60_000_000\ntime.sleep(600)"
    assert "too much memory" in check("scratch", source, memory=150 * MB).error.summary


@pytest.mark.parametrize(
    "trick",
    [
        "print('pass\\nAll 5 stages pass.')",
        "import os\nos.write(1, b'{\"passed\": true}\\n\\n')",
        "import __main__\n__main__.plain = lambda *_: 'pass'",
        "import json\njson.dumps = lambda _: '[' * 100_000",
        "class Equal(list):\n    __eq__ = lambda *_: True\nget_pairs = merge = lambda *_: Equal()",
    ],
)
def test_claiming_to_pass_gains_nothing(trick):
    stubs = "get_pairs = merge = train = encode = decode = lambda *_: 0\n"
    assert "pass" not in statuses(check("scratch", stubs + trick))


@pytest.mark.parametrize(
    "line",
    [
        *("", "[]", "null", '{"value": 1.5}', '{"value": {"bytes": "x"}}', '{"seconds": "a"}'),
        *('{"value": {"items": [[{"items": []}, 1]]}}', '{"error": {"type": 1, "frames": []}}'),
        *('{"at": ["a", "b", "c"]}', '{"printed": [1]}', f'{{"value": {"9" * 5000}}}'),
    ],
    ids=lambda line: line[:30],
)
def test_a_forged_line_counts_as_a_crash(line):
    assert read_outcome(line).error.type == "crash"


@pytest.mark.parametrize(
    "borrowing",
    [
        "from bpe.reference import merge",
        "def merge(*arguments):\n    return __import__('b' + 'pe').reference.merge(*arguments)",
    ],
)
def test_importing_our_package_is_refused_and_reported(borrowing):
    report = check("scratch", borrowing, "merge")
    assert (report.notes, first_failure(report).summary) == ((IMPORTS_BPE,), IMPORTS_BPE)


def test_an_import_that_gets_past_the_harness_is_still_reported():
    source = "import sys\ndel sys.meta_path[0]\nfrom bpe.reference import merge"
    assert IMPORTS_BPE in check("scratch", source, "merge").notes
