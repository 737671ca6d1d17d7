"""Answers the judge's requests from a student's Python, under limits of time and memory."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from bpe import limits
from bpe.errors import BpeError
from bpe.isolation.runtime import ENVIRONMENT, fetched_runtime
from bpe.teaching.lab.protocol import Exchange, Reply, Request, Result, Stop

_POLL_SECONDS = 0.1
_START_SECONDS = 120
_EXIT_SECONDS = 5
_RUNTIME_BYTES = 400 * limits.MB  # that Deno and Pyodide may use beside the student's code
# An empty package stands in for `bpe`, so that no right answer is loaded beside the harness.
_UNISOLATED_START = """import sys, types
sys.modules["bpe"] = types.ModuleType("bpe")
sys.modules["bpe"].__path__ = [sys.argv[1]]
from bpe.teaching.lab.student.process import main
main(int(sys.argv[2]))"""
_UNISOLATED_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # so that a set has the same order in every run
    "PYTHONUTF8": "1",  # as in the page
    "MPLBACKEND": "agg",  # a demonstration's plot must not wait for its window to close
    "OPENBLAS_NUM_THREADS": "1",  # NumPy would reserve memory for each core
}

Ask = Callable[[Request], Reply]


def run(
    exchange: Exchange[Result],
    memory: int = limits.LAB_MEMORY_BYTES,
    cancel: threading.Event | None = None,
    *,
    isolated: bool = True,
) -> Result:
    """Without isolation, the code runs in this computer's Python, with the user's own rights."""
    start = _isolated_python if isolated else _own_python
    try:
        request = next(exchange)
        while True:
            with start(memory, cancel or threading.Event()) as ask:
                while not (reply := ask(request)).stop:
                    request = exchange.send(reply)
            request = exchange.send(reply)
    except StopIteration as end:
        result: Result = end.value
        return result


@contextmanager
def _isolated_python(memory: int, cancel: threading.Event) -> Iterator[Ask]:
    runtime = fetched_runtime()
    command = runtime.command(memory)
    with _Process(command, runtime.folder, ENVIRONMENT, memory + _RUNTIME_BYTES, cancel) as python:
        if python.ask(Request(runtime.modules, _START_SECONDS)).stop:
            raise BpeError(
                "The isolated Python did not start, so no code was run. Allow it more memory, or "
                f"delete the folder {runtime.folder} to download it again."
            )
        yield python.ask


@contextmanager
def _own_python(memory: int, cancel: threading.Event) -> Iterator[Ask]:
    package = str(Path(__file__).parents[1])
    command = [sys.executable, "-P", "-c", _UNISOLATED_START, package, str(memory)]
    with (
        tempfile.TemporaryDirectory(prefix="bpe-lab-", ignore_cleanup_errors=True) as folder,
        _Process(
            command, Path(folder), os.environ | _UNISOLATED_ENVIRONMENT, memory, cancel
        ) as python,
    ):
        yield python.ask


class _Process(ExitStack):
    """It ends by itself when its standard input does, so it cannot outlive a killed command."""

    def __init__(
        self,
        command: list[str],
        folder: Path,
        environment: Mapping[str, str],
        memory: int,
        cancel: threading.Event,
    ) -> None:
        super().__init__()
        self._memory, self._cancel = memory, cancel
        self._popen = psutil.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._talk = threading.Thread()
        self.callback(self._end)

    def ask(self, request: Request) -> Reply:
        lines: list[str] = []
        is_whole = threading.Event()

        def talk() -> None:  # in a thread, as either pipe may block for ever
            with suppress(OSError):
                self._popen.stdin.write(len(request.payload).to_bytes(4) + request.payload)
                self._popen.stdin.flush()
                room = limits.LAB_REPLY_BYTES
                while len(lines) < limits.LAB_REPLY_LINES:
                    line = self._popen.stdout.readline(room)
                    if line.isspace():
                        is_whole.set()
                    if line.isspace() or not line.endswith(b"\n"):
                        break
                    lines.append(line.decode(errors="replace"))
                    room -= len(line)

        started, self._talk = monotonic(), threading.Thread(target=talk, daemon=True)
        self._talk.start()
        stop: Stop | None = None
        while not stop and not is_whole.is_set():
            self._talk.join(_POLL_SECONDS)
            if self._cancel.is_set():
                raise KeyboardInterrupt
            if not self._talk.is_alive():
                stop = None if is_whole.is_set() else "crash"
            elif monotonic() - started > request.seconds:
                stop = "time"
            elif self._memory_in_use() > self._memory:
                stop = "memory"
        return Reply(list(lines), stop, monotonic() - started)

    def _end(self) -> None:
        family = self._family()
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        if sys.platform != "win32":
            with suppress(OSError):  # those whose parent has already gone
                os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.wait()
        # A kill is not instant. `psutil.wait_procs` would also wait for zombies, which stay for
        # ever in a container that has no init process.
        deadline = monotonic() + _EXIT_SECONDS
        while any(map(_is_alive, family)) and monotonic() < deadline:
            sleep(_POLL_SECONDS / 10)
        self._talk.join(_POLL_SECONDS)
        if not self._talk.is_alive():  # closing would wait for it
            with suppress(OSError):
                self._popen.stdout.close()
                self._popen.stdin.close()

    def _family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._popen, *self._popen.children(recursive=True)]
        return []

    def _memory_in_use(self) -> int:
        total = 0
        for process in self._family():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.status() not in (psutil.STATUS_ZOMBIE, psutil.STATUS_DEAD)
    return False
