"""A hand-in runs in the page's Python, with no rights, and ends when the command does."""

import json
import os
import signal
import socket
import sys
import time
from collections import defaultdict
from pathlib import Path

import psutil
import pytest
from planted import SOLUTIONS

from bpe import BpeError
from bpe.isolation import hosting, runtime
from bpe.limits import MB
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lab.judge import judge

pytestmark = pytest.mark.slow

RIGHT = SOLUTIONS["scratch_plain"]


def isolated(source, lab="scratch", only=None, memory=500 * MB, **options):
    stages = tuple(stage for stage in LABS[lab].stages if only in (None, stage.id))
    exchange = judge(LABS[lab]._replace(stages=stages), {"solution.py": source}, **options)
    return hosting.run(exchange, memory)


# Each attempt prints "denied", or what it got. JavaScript's are the ones that Deno must stop.
ATTEMPTS = """
import os, socket, subprocess
from pyodide_js import _module
run_js = _module.FS.writeFile.constructor("code", "return (0, eval)(code)")

def attempt(name, act):
    try:
        print(name, "got", act())
    except BaseException as error:
        print(name, "denied", "by Deno" * ("NotCapable" in repr(error)))

attempt("js", lambda: run_js("1 + 1"))
attempt("open", lambda: open(SECRET).read())
attempt("environ", lambda: os.environ["BPE_TEST_SECRET"])
attempt("system", lambda: os.system(f"touch {WRITTEN}"))
attempt("subprocess", lambda: subprocess.run(["touch", WRITTEN]))
attempt("read", lambda: run_js(f"Deno.readTextFileSync({SECRET!r})"))
attempt("runtime", lambda: run_js("Deno.readTextFileSync(Deno.args[2]).length"))
attempt("write", lambda: run_js(f"Deno.writeTextFileSync({WRITTEN!r}, 'x')"))
attempt("env", lambda: run_js("Deno.env.get('BPE_TEST_SECRET')"))
touch = f"new Deno.Command('/usr/bin/touch', {{args: [{WRITTEN!r}]}})"
attempt("start", lambda: run_js(f"{touch}.outputSync()"))
attempt("socket", lambda: run_js(f"new WebSocket('ws://127.0.0.1:{PORT}')"))
run_js(f"fetch('http://127.0.0.1:{PORT}').catch(() => 0), 0")
run_js(f"Deno.connect({{hostname: '127.0.0.1', port: {PORT}}}).catch(() => 0), 0")
run_js(f"import('http://127.0.0.1:{PORT}/a.js').catch(() => 0), 0")
"""


def test_a_hand_in_reaches_no_file_variable_program_or_server(tmp_path, monkeypatch):
    secret, written = tmp_path / "secret.txt", tmp_path / "written.txt"
    secret.write_text("the answers")
    monkeypatch.setenv("BPE_TEST_SECRET", "the answers")
    with socket.create_server(("127.0.0.1", 0)) as server:
        names = f"SECRET, WRITTEN = {str(secret)!r}, {str(written)!r}\n"
        report = isolated(f"{names}PORT = {server.getsockname()[1]}\n{ATTEMPTS}\n{RIGHT}")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert [line.strip() for line in report.printed.splitlines()] == [
        "js got 2",
        *(f"{name} denied" for name in ("open", "environ", "system", "subprocess")),
        *(
            f"{name} denied by Deno"
            for name in ("read", "runtime", "write", "env", "start", "socket")
        ),
    ]
    assert not written.exists()
    assert report.passed


def test_it_has_the_pages_python_with_its_libraries_and_new_syntax():
    source = f"""from tqdm.auto import tqdm
import pqdict, sortedcollections, sortedcontainers
counts = dict(a=1, b=3, c=2)
print(pqdict.pqdict(counts, reverse=True).top(), *sortedcollections.ValueSortedDict(counts))
print(*sortedcontainers.SortedSet(counts.values()))
for word in tqdm(["a"]):
    print(f"{{"nested"}} {{word}}", __import__("sys").platform)
{RIGHT}"""
    report = isolated(source, only="merge")
    assert "nested a emscripten" in report.printed
    assert "b a c b\n1 2 3\n" in report.printed
    assert "1/1" in report.printed


def test_each_hand_in_has_a_python_and_random_numbers_of_its_own():
    source = """import os, random, sys
print(hasattr(sys, "left"), os.path.exists("/tmp/left"), random.random())
sys.left = open("/tmp/left", "w")
merge = None"""
    first, second = (isolated(source, only="pairs").printed.split() for _ in range(2))
    assert first[:2] == second[:2] == ["False", "False"]
    assert first[2] != second[2]


def test_a_runaway_hand_in_costs_only_its_own_stage():
    source = f"""{RIGHT}
def encode(text, merges):
    __import__("os")._exit(0)
def decode(ids, merges):
    return [bytearray(10**7) for _ in range(100)]"""
    report = isolated(source, memory=200 * MB)
    assert [stage.status for stage in report.stages] == [*["pass"] * 3, "fail", "fail"]
    assert "ended Python itself" in report.stages[3].failures[0].sentence
    assert "too much memory" in report.stages[4].failures[0].sentence


@pytest.mark.parametrize("flags", [[], ["--no-isolation"]])
def test_no_hand_in_outlives_a_killed_command(tmp_path, flags):
    runtime.fetched_runtime()
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ann.py").write_text(
        f"{RIGHT}\ndef merge(*_): [0 for _ in iter(int, 1) if 0]"
    )
    command = [sys.executable, "-m", "bpe", "grade", "class", "--lab", "scratch", *flags]
    with psutil.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}) as grading:
        while not any(child.cpu_times().user > 0.5 for child in grading.children()):
            assert grading.poll() is None
            time.sleep(0.05)
        (child,) = grading.children()
        grading.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 30
    while child.is_running() and child.status() != psutil.STATUS_ZOMBIE:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_download_with_another_hash_is_not_run(tmp_path, monkeypatch):
    monkeypatch.setenv("BPE_CACHE", str(tmp_path))
    monkeypatch.setattr(runtime, "download_wheels", lambda *wheels: defaultdict(bytes))
    with pytest.raises(BpeError, match=r"no code was run.*another hash.*--no-isolation"):
        runtime.fetched_runtime.__wrapped__()
    assert [path.name for path in (tmp_path / "lab").iterdir() if path.is_dir()] == []


def test_the_command_and_the_page_have_the_same_pyodide():
    package = json.loads((Path(__file__).parents[2] / "web/package.json").read_bytes())
    assert package["dependencies"]["pyodide"] == runtime.PYODIDE_VERSION
