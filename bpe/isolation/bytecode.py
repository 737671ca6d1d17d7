"""Compiles for the site and for Deno. It runs in Pyodide, as bytecode fits one Python only."""

import base64
import io
import marshal
import sys
from collections.abc import Callable
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import IO
from zipfile import ZipFile

# The flags say "do not look for a source"; a source's hash would follow.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def compile_zip(
    source: str, target: str | IO[bytes], code_of: Callable[[bytes, str], CodeType]
) -> None:
    with ZipFile(source) as sources, ZipFile(target, "w") as compiled:
        for name in sources.namelist():
            data = sources.read(name)
            if name.endswith(".py"):
                name, data = f"{name}c", HEADER + marshal.dumps(code_of(data, name))
            compiled.writestr(name, data)


def start(write: Callable[[str], object]) -> None:
    """Answers with the standard library, with its docstrings and asserts."""
    packed, library = io.BytesIO(), next(path for path in sys.path if path.endswith(".zip"))
    compile_zip(library, packed, lambda data, name: compile(data, name, "exec"))
    write(base64.b64encode(packed.getvalue()).decode())
