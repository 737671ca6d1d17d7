"""Starts up as the browser will, to learn which modules it needs. Runs in Pyodide."""

import ast
import codecs
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from zipfile import ZipFile

import micropip

CODECS = [
    *("ascii", "cp1252", "cp437", "latin-1", "raw-unicode-escape", "unicode-escape", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-be", "-le")),
]
# What `regex` imports, what shows a warning or a traceback, and the finder of all the rest.
ALSO_NEEDED = ["copyreg", "locale", "string", "threading", "linecache", "traceback"]
ALSO_NEEDED += ["library_on_demand"]
# A browser has no processes, so code that would import these never runs there.
NEVER_NEEDED = ("multiprocessing", "concurrent.futures.process")


async def main(wheel: str) -> list[str]:
    await micropip.install(f"emfs:{wheel}", deps=False)
    with ZipFile("sources.zip") as sources:
        for name in sources.namelist():
            import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
            for module in library_imports(sources.read(name)):
                with suppress(ImportError):
                    import_module(module)
    for codec in CODECS:
        codecs.lookup(codec)
    for module in ALSO_NEEDED:
        import_module(module)
    return sorted(sys.modules)


def library_imports(source: bytes) -> Iterator[str]:
    """The standard modules that `source` imports, inside functions too."""
    for node in ast.walk(ast.parse(source)):
        names = []
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names = [node.module]
        for name in names:
            standard = name.partition(".")[0] in sys.stdlib_module_names
            if standard and not name.startswith(NEVER_NEEDED):
                yield name
