"""Finds what a lab asks for in a student's files, calls it, and sends back plain data.

A request is a pickle from the judge. The reply is lines of JSON, one for each script, so that the
judge knows which was running if this Python has to be ended.
"""

import io
import json
import os
import pickle
import sys
import time
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from functools import partial
from inspect import Parameter, signature
from itertools import chain, count, islice, repeat
from numbers import Integral
from pathlib import Path
from types import ModuleType
from typing import Any

from bpe.teaching.lab.student.environment import InputCalled, Reporters, Terminal, provide_tiktoken
from bpe.teaching.lab.student.importer import Importer, cause

Send = Callable[[dict[str, Any]], object]

ANSWER_ITEMS = 50_000
# The scripts after one of these would likely take as long again, so they are not run.
LAST_OF_A_REQUEST = ("EndlessLoop", "MemoryError", "AnswerTooLong")


class EndlessLoop(BaseException):
    """No `Exception`, so that a student's `except Exception` lets it through."""


class ReadTooFar(Exception):
    pass


class AnswerTooLong(MemoryError):
    pass


class Undefined(Exception):
    pass


class LoopWatch:
    """The later laps of a loop. It raises when they take too long, which also shows the loop."""

    def __init__(self, harness: "Harness") -> None:
        self.harness = harness

    def __iter__(self) -> Iterator[None]:
        started = time.process_time()
        while time.process_time() - started < self.harness.patience:
            if self.harness.terminal.keyboard.was_read:  # and the loop caught the refusal
                raise InputCalled
            yield from repeat(None, 100)
        raise EndlessLoop


class Harness:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).resolve()
        sys.meta_path.insert(0, Reporters())
        self.importer = Importer(self.folder)
        self.terminal = Terminal()
        self.patience = 0.0
        self.modules: dict[str, ModuleType | SyntaxError] = {}
        self.bindings: dict[str, tuple[str, str]] = {}  # the file, and the name that it has there
        self.made: tuple[bytes, object] = (b"", None)  # the last setup, and its object
        os.chdir(self.folder)
        # CS336's own adapters.py has one in a docstring.
        warnings.filterwarnings("ignore", ".*invalid escape sequence")

    def serve(self, request: bytes, write: Callable[[str], object]) -> None:
        """Answers one request. An empty line ends the reply."""

        def send(message: dict[str, Any]) -> None:
            write(json.dumps(message | {"bpe": self.importer.imports_bpe}))

        asked = pickle.loads(request)
        self.patience = asked["patience"]
        if "files" in asked:
            provide_tiktoken(asked["tiktoken"])
            self.load(asked["files"], asked["entries"], asked["bindings"], send)
        for setup, call in asked.get("scripts", ()):
            self.terminal, started = Terminal(), time.perf_counter()
            try:
                outcome = self.run(setup, call)
            except BaseException as error:
                outcome = {"error": self.describe(error)}
            seconds = time.perf_counter() - started
            send(outcome | {"seconds": seconds, "printed": self.terminal.printed})
            if outcome.get("error", {}).get("type") in LAST_OF_A_REQUEST:
                break
        write("")

    def load(self, files: dict[str, str], entries: list[str], bindings: Any, send: Send) -> None:
        importer, self.terminal = self.importer, Terminal()
        self.modules, self.bindings, self.made = {}, bindings, (b"", None)
        importer.unpack(files, entries)
        # Most loops are short, and end before any Python of ours has to run.
        importer.laps = partial(chain, [None] * 1000, LoopWatch(self)) if self.patience else None
        importer.on_statement = lambda name, line: send({"at": [name, line, ""]})
        for name in entries:
            try:
                self.modules[name] = importer.module(name)
            except SyntaxError as error:
                self.modules[name] = error
                importer.skipped.append(error)
        importer.on_statement = lambda name, line: None  # a function may import more files later
        for skipped in importer.skipped:
            send({"error": self.describe(skipped)})
        send({"printed": self.terminal.printed})

    def run(self, setup: bytes, pickled: bytes) -> dict[str, Any]:
        """Scripts that start alike share their object, as a program would use it more than once."""
        if setup != self.made[0]:
            self.made, made = (b"", None), None
            for call in pickle.loads(setup):
                result = self.call(made, **call)
                made = result if made is None else made
            self.made = setup, made
        made, call = self.made[1], pickle.loads(pickled)
        outcome = {"value": plain(self.call(made, **call), count())}
        given = zip(call["args"] or (), pickle.loads(pickled)["args"] or (), strict=True)
        if changed := [[at, after] for at, (after, before) in enumerate(given) if after != before]:
            outcome["changed"] = plain(changed[0], count())
        if call["shows_merges"]:
            with suppress(Exception):
                outcome["merges"] = plain(getattr(made, "merges", None), count())
        return outcome

    def call(
        self,
        owner: Any,
        names: list[str],
        args: list[Any] | None,
        options: dict[str, Any],
        feed: str,
        is_optional: bool,
        **_: object,
    ) -> Any:
        """Without an owner, the names are those of the student's files."""
        target = self.find(names) if owner is None else _attribute(owner, names)
        if target is Undefined and not is_optional:
            raise Undefined(names[0])
        if target is Undefined or args is None:
            return None if target is Undefined else target
        if options and not _takes(target, *args, **options):
            return None if is_optional else target(*args)
        if feed == "path":
            # Some trainers keep a cache on disk, by the name of the file.
            path = self.folder / f"corpus-{zlib.crc32(repr(args).encode()):08x}.txt"
            path.unlink(missing_ok=True)  # writing over a file waits for the disk
            path.write_bytes(args[0].encode())
            # CS336's tests give the adapter a Path, but its handout promises a string.
            is_adapter = getattr(target, "__name__", "").startswith("run_")
            return target(path if is_adapter else str(path), *args[1:])
        if feed == "file":
            return target(io.StringIO(args[0]))
        if feed == "lines":
            return target(iter(args[0]))
        if feed == "long file":
            return _first_of_a_long_file(target, *args)
        if feed == "encoded":
            return target(list(owner.encode(*args)))
        if feed == "if wanted":
            return target(args[0]) if _wants(target, args[1]) else target()
        return target(*args, **options)

    def find(self, names: list[str]) -> Any:
        modules = list(self.modules.values())
        if names[0] in self.bindings:
            file, name = self.bindings[names[0]]
            modules, names = [self.modules[file]], [name]
        for module in modules:
            if isinstance(module, SyntaxError):
                raise module.with_traceback(None)
            if (target := _attribute(module, names)) is not Undefined:
                return target
            if error := vars(module).get("__undefined__", {}).get(names[0]):
                raise error
        return Undefined

    def describe(self, error: BaseException) -> dict[str, Any]:
        error, files = cause(error), self.importer.names
        frames, trace = [], error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if code.co_filename in files:
                frames.append([files[code.co_filename], trace.tb_lineno or 0, code.co_name])
            trace = trace.tb_next
        try:
            message = str(error).replace(f"{self.folder}{os.sep}", "")
        except Exception:
            message = ""
        if isinstance(error, SyntaxError) and error.filename in files:
            frames, message = [[files[error.filename], error.lineno or 1, ""]], error.msg
        if isinstance(error, MemoryError):
            error.__traceback__ = None  # its frames hold the memory
        return {"type": type(error).__name__, "message": message[:300], "frames": frames[-20:]}


def plain(value: object, items: Iterator[int]) -> object:
    """`value` for JSON. Any mapping counts as a dictionary, and a generator as a list."""
    if next(items) > ANSWER_ITEMS:
        raise AnswerTooLong
    if value is None or (type(value) is int and abs(value) < 2**53):
        return value
    if isinstance(value, str):
        return value[:ANSWER_ITEMS]
    if isinstance(value, bytes | bytearray | memoryview):
        return {"bytes": value[:ANSWER_ITEMS].hex()}
    if isinstance(value, tuple):
        return {"tuple": [plain(item, items) for item in value]}
    if isinstance(value, Integral) and not isinstance(value, bool) and abs(int(value)) < 2**53:
        return int(value)
    if isinstance(value, Mapping):
        return {"items": [[plain(key, items), plain(value[key], items)] for key in value]}
    if isinstance(value, Iterable) and not isinstance(value, Set):
        return [plain(item, items) for item in value]
    is_literal = isinstance(value, bool | float | Set)
    return {"other": repr(value)[:200] if is_literal else f"<{type(value).__name__}>"}


def _attribute(owner: object, names: list[str]) -> Any:
    return next((getattr(owner, name) for name in names if hasattr(owner, name)), Undefined)


def _first_of_a_long_file(encode: Callable[[Any], Any], text: str, characters: int) -> list[Any]:
    file = io.StringIO(text * (characters // len(text) + 1))
    first = list(islice(encode(file), 1))
    if file.tell() >= characters:
        raise ReadTooFar
    return first


def _takes(function: Callable[..., object], *args: object, **options: object) -> bool:
    try:
        signature(function).bind(*args, **options)
    except TypeError:
        return False
    return True


def _wants(function: Callable[..., object], word: str) -> bool:
    """Whether the first parameter needs a value, or has `word` in its name and can take one.

    A default that is a pattern may be GPT-2's. Any other, such as a name, is left as it is.
    """
    for first in islice(signature(function).parameters.values(), 1):
        if first.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            is_pattern = isinstance(first.default, str) and r"\p{" in first.default
            can_take = is_pattern or not first.default
            return first.default is first.empty or (word in first.name and can_take)
    return False
