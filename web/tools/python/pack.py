"""Compiles sources.zip, and packs the modules that the page imports in two parts.

The first part is what Python has imported once the first screen's requests are. The later part is
what all the rest imports. This runs in Pyodide, and sitecustomize.py reads both.
"""

import _sre
import codecs
import collections
import dataclasses
import marshal
import re
import site
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from types import CodeType
from zipfile import ZipFile, ZipInfo

import precompile

LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
# Python imports these before sitecustomize, so they stay files of the zip.
FIRST_FILES = ["encodings/__init__.pyc", "encodings/aliases.pyc", "encodings/utf_8.pyc"]

CODECS = [
    *("ascii", "cp1252", "cp437", "latin-1", "raw-unicode-escape", "unicode-escape", "utf-8-sig"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-be", "-le")),
]
# What the first screen imports only for right-to-left text, or to show a warning.
ALSO_FIRST = ["bpe.display.bidirectional", "linecache"]
# What unpacks a corpus, what `regex` imports, and what chardet needs to read its data.
ALSO_LATER = ["locale", "string", "threading", "gzip", "tarfile"]
ALSO_LATER += ["importlib.readers", "importlib.resources._adapters"]


def main(first_wheels: list[str], later_wheels: list[str]) -> None:
    precompile.main()
    generated = note_generated_code()
    with ZipFile("compiled.zip") as compiled:
        compiled.extractall(site.getsitepackages()[0])
    ours, standard = code_in("compiled.zip"), code_in(LIBRARY)

    sys.path += first_wheels
    for name in ["bpe.playground", *ALSO_FIRST]:
        import_module(name)
    # So that the patterns which open and split for the first tokenizer are among those compiled.
    bpe = sys.modules["bpe"]
    bpe.formats.read([*bpe.formats.write(bpe.train("é", merges=1), "bpe").items()])
    for codec in CODECS:
        codecs.lookup(codec)
    patterns, generated = compiled_patterns(), dict(generated)
    first = set(sys.modules)

    # Before the other projects' wheels, so that this fails if it imports one undeclared.
    import_module("bpe.playground.later_requests")
    sys.path += later_wheels
    for name in [*ours, *ALSO_LATER]:
        import_module(name)
    # A user's file may be in any encoding.
    encodings = [name for name in standard if name.startswith("encodings.")]
    for name in [*(name for wheel in later_wheels for name in modules_in(wheel)), *encodings]:
        with suppress(ImportError):
            import_module(name)
    later = sys.modules.keys() - first

    Path("first.marshal").write_bytes(marshal.dumps(chosen(ours, first)))
    Path("later.marshal").write_bytes(marshal.dumps(chosen(ours | standard, later)))
    pack_library((chosen(standard, first), set(standard), patterns, generated))


def code_in(archive: str) -> dict[str, CodeType]:
    """By module name. A folder without __init__ gets an empty one."""
    with ZipFile(archive) as opened:
        return {
            module_name(name): compile("", f"{name}__init__.py", "exec")
            if name.endswith("/")
            else marshal.loads(opened.read(name).removeprefix(precompile.HEADER))
            for name in sorted(opened.namelist())
        }


def chosen(modules: dict[str, CodeType], names: set[str]) -> dict[str, CodeType]:
    """Those of `names` that are not frozen into Python itself."""
    wanted = (name for name in modules if name in names)
    return {name: modules[name] for name in wanted if sys.modules[name].__spec__.origin != "frozen"}


def modules_in(wheel: str) -> list[str]:
    with ZipFile(wheel) as opened:
        files = [name for name in opened.namelist() if name.endswith(".py")]
    return [module_name(name) for name in files if "__main__" not in name]


def module_name(file: str) -> str:
    return file.partition(".py")[0].rstrip("/").removesuffix("/__init__").replace("/", ".")


def pack_library(packed: object) -> None:
    with ZipFile(LIBRARY) as library, ZipFile("trimmed.zip", "w") as trimmed:
        files = {name: library.read(name) for name in FIRST_FILES}
        code = compile(Path("/tools/sitecustomize.py").read_bytes(), "sitecustomize.py", "exec")
        files["sitecustomize.pyc"] = precompile.HEADER + marshal.dumps(code)
        # Marshalled together, the modules share their names and constants.
        files["modules.marshal"] = marshal.dumps(packed)
        for name, data in files.items():
            trimmed.writestr(ZipInfo(name), data)


def note_generated_code() -> dict[str, CodeType]:
    """Fills with the methods that dataclasses and named tuples write as text, and then compile."""
    generated: dict[str, CodeType] = {}
    for module, run in ((dataclasses, exec), (collections, eval)):

        def noting(source, *namespaces, run=run):
            generated[source] = compile(source, "<string>", run.__name__)
            return run(generated[source], *namespaces)

        setattr(module, run.__name__, noting)
    return generated


def compiled_patterns() -> dict[object, object]:
    """For each pattern in the cache of `re`, the arguments from which `_sre` makes it."""
    patterns: dict[object, object] = {}
    make, _sre.compile = _sre.compile, lambda *arguments: arguments
    for _, pattern, flags in list(re._cache):
        _, all_flags, code, *groups = re._compiler.compile(pattern, flags)
        patterns[pattern, int(flags)] = (int(all_flags), list(map(int, code)), *groups)
    _sre.compile = make
    return patterns
