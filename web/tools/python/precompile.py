"""Compiles sources.zip to compiled.zip, for a small download and a quick start."""

import ast
import marshal
from importlib.util import MAGIC_NUMBER
from types import CodeType
from zipfile import ZipFile

# The flags say "do not look for a source"; a source's hash would follow.
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# Others lose their docstrings and asserts. Pyodide reads its own docstrings as it starts.
KEPT_WHOLE = ("bpe/teaching/lab/", "_pyodide/", "pyodide/")


def main() -> None:
    with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
        for name in sources.namelist():
            code = optimized(sources.read(name), name)
            compiled.writestr(f"{name}c", HEADER + marshal.dumps(code))


def optimized(source: bytes, name: str) -> CodeType:
    tree = with_named_dataclasses(source) if b"@dataclass" in source else source
    return compile(tree, name, "exec", optimize=0 if name.startswith(KEPT_WHOLE) else 2)


def with_named_dataclasses(source: bytes) -> ast.Module:
    """A dataclass with no `__doc__` makes one from its signature, which is slow."""
    module = ast.parse(source)
    for node in module.body:
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    return module
