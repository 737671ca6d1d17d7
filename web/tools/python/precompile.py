"""Compiles sources.zip to compiled.zip, for a small download and a quick start."""

import ast

from bytecode import compile_zip

# Others lose their docstrings and asserts. Pyodide reads its own docstrings as it starts.
KEPT_WHOLE = ("bpe/teaching/lab/", "_pyodide/", "pyodide/")


def main() -> None:
    compile_zip("sources.zip", "compiled.zip", optimized)


def optimized(source: bytes, name: str) -> object:
    tree = with_named_dataclasses(source) if b"@dataclass" in source else source
    return compile(tree, name, "exec", optimize=0 if name.startswith(KEPT_WHOLE) else 2)


def with_named_dataclasses(source: bytes) -> ast.Module:
    """A dataclass with no `__doc__` makes one from its signature, which is slow."""
    module = ast.parse(source)
    for node in module.body:
        if isinstance(node, ast.ClassDef) and node.decorator_list:
            node.body += ast.parse(f"__doc__ = {node.name!r}").body
    return module
