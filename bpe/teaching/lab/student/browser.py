"""Starts the harness in Pyodide, in the page or under Deno. `bpe.isolation.modules` packs it."""

import os
import random
import sys
import tempfile
from collections.abc import Callable
from typing import Any, NoReturn

from bpe.teaching.lab.student import one_process, regex_stand_in
from bpe.teaching.lab.student.environment import forget_bpe
from bpe.teaching.lab.student.harness import Harness


def start(write: Callable[[str], object]) -> Callable[[Any], None]:
    """Gives the function that answers a request, which arrives as a JavaScript array of bytes."""
    random.seed()  # a Python that starts from a snapshot would repeat its numbers
    sys.modules["regex"] = regex_stand_in
    vars(os)["system"] = _no_programs  # Pyodide's own would crash it
    one_process.install()
    forget_bpe()
    harness = Harness(tempfile.mkdtemp())
    return lambda request: harness.serve(request.to_bytes(), write)


def _no_programs(command: object) -> NoReturn:
    raise OSError("in the lab, no program can be started")
