"""Starts up as the browser will, and packs the modules that this needed. Runs in Pyodide."""

import _sre
import ast
import codecs
import marshal
import re
import site
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile, ZipInfo
from zipimport import zipimporter

import micropip

LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Python imports these before sitecustomize, so they stay files of the zip.
FIRST_FILES = ["encodings/__init__.pyc", "encodings/aliases.pyc", "encodings/utf_8.pyc"]

CODECS = [
    *("ascii", "cp1252", "cp437", "latin-1", "raw-unicode-escape", "unicode-escape", "utf-8-sig"),
    # Those that bpe.inputs tries on a file that is not UTF-8.
    *("cp1250", "cp1251", "cp932", "cp949", "cp950", "gb18030", "mac-roman"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-be", "-le")),
]
# What `regex` imports, and what shows a warning or a traceback.
ALSO_NEEDED = ["copyreg", "locale", "string", "threading", "linecache", "traceback"]
# A browser has no processes, so code that would import these never runs there.
NEVER_NEEDED = ("multiprocessing", "concurrent.futures.process")


async def main(wheel: str) -> None:
    await micropip.install(f"emfs:{wheel}", deps=False)
    import_everything()
    # The first screen needs the default split, whose large classes are slow to compile.
    import_module("bpe").count(["ascii", "é🐳"])
    with ZipFile(LIBRARY) as library, ZipFile("trimmed.zip", "w") as trimmed:
        files = {name: library.read(name) for name in FIRST_FILES}
        files["sitecustomize.py"] = Path("/tools/sitecustomize.py").read_bytes()
        used, left_out = used_and_left_out(library.namelist())
        # Marshalled together, the modules share their names and constants.
        files["modules.marshal"] = marshal.dumps((used, left_out, compiled_patterns()))
        for name, data in files.items():
            trimmed.writestr(ZipInfo(name), data)


def import_everything() -> None:
    with ZipFile("sources.zip") as sources:
        # The wheel's modules are packed for sitecustomize.py, which does not run here.
        sources.extractall(site.getsitepackages()[0])
        for name in sources.namelist():
            import_module(module_name(name))
            for module in library_imports(sources.read(name)):
                with suppress(ImportError):
                    import_module(module)
    for codec in CODECS:
        codecs.lookup(codec)
    for module in ALSO_NEEDED:
        import_module(module)


def used_and_left_out(files: list[str]) -> tuple[dict[str, object], set[str]]:
    """Code and package folders by module name, and the names of the modules not imported."""
    used: dict[str, object] = {}
    left_out = set()
    for file in files:
        name = module_name(file)
        module = sys.modules.get(name)
        if module is None:
            left_out.add(name)
        elif isinstance(module.__loader__, zipimporter):
            used[name] = module.__loader__.get_code(name), getattr(module, "__path__", None)
        elif file.endswith("/") and module.__spec__.origin is None:  # a namespace package
            used[name] = compile("", file, "exec"), list(module.__path__)
    return used, left_out


def compiled_patterns() -> dict[object, object]:
    """For each pattern in the cache of `re`, the arguments from which `_sre` makes it.

    Compiling the patterns that modules define takes a fifth of the time spent on imports.
    """
    patterns: dict[object, object] = {}
    make, _sre.compile = _sre.compile, lambda *arguments: arguments
    for _, pattern, flags in list(re._cache):
        _, all_flags, code, *groups = re._compiler.compile(pattern, flags)
        patterns[pattern, int(flags)] = (int(all_flags), list(map(int, code)), *groups)
    _sre.compile = make
    return patterns


def module_name(file: str) -> str:
    return file.partition(".py")[0].rstrip("/").removesuffix("/__init__").replace("/", ".")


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
