"""Python for the browser: Pyodide, the part of its library that we use, and our two wheels.

Stock Pyodide spends most of its start compiling library modules from source. So Pyodide compiles
them here, under Node, and imports our package to learn which are needed. The first wheel has what
the first screen imports, and the later wheel has the rest.
"""

import gzip
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import get_args

from bpe.playground.needs import Package
from bpe.site.downloads import pyodide_lock, pyodide_version
from bpe.site.libraries import LAB_LIBRARIES, downloaded, library_wheels
from bpe.site.sandbox import harness_zip
from bpe.site.wheels import browser_sources, browser_wheel, pack_zip, unpack_zip, wheel_name
from bpe.site.workspace import PACKAGE, Files, Workspace, fingerprint, read_tree

_LATER_PROJECT = "bpe_playground_later"
_SHOWN = ("/reference.py", "/resize_embeddings.py")


@dataclass(frozen=True)
class BrowserPython:
    files: Files
    manifest: dict[str, object]
    """Tells web/src/worker/boot.ts where the files are."""
    essential: list[str]
    """The paths of the files that every view needs."""


def build_runtime(workspace: Workspace, regex: Path | None) -> BrowserPython:
    pyodide = workspace.node_modules / "pyodide"
    first_wheels = library_wheels(workspace, None)
    packages = {package: library_wheels(workspace, package) for package in get_args(Package)}
    later_wheels = {name: data for wheels in packages.values() for name, data in wheels.items()}
    packed = _pack(workspace, _compiled_library(workspace), first_wheels, later_wheels)
    files: Files = {}

    def served(path: str, data: bytes) -> dict[str, object]:
        files[f"python/{path}"] = data
        return {"url": f"python/{path}", "bytes": len(data)}

    def stock(name: str) -> dict[str, object]:
        # Some servers know no type for .mjs.
        path = f"{pyodide_version(workspace)}/{name.replace('.mjs', '.js')}"
        return served(path, (pyodide / name).read_bytes())

    def ours(name: str) -> dict[str, object]:
        # A new folder for new contents, so that no browser mixes two builds out of its cache.
        return served(f"{packed.name}/{name}", (packed / name).read_bytes())

    manifest: dict[str, object] = {
        "wasm": stock("pyodide.asm.wasm"),
        "script": stock("pyodide.asm.mjs"),
        "library": ours("library.bin"),
        "wheel": ours(wheel_name()),
        "firstPackages": [served(*wheel) for wheel in first_wheels.items()],
        "laterWheel": ours(wheel_name(_LATER_PROJECT)),
    }
    essential = [*files]
    manifest |= {
        "packages": {
            package: [served(*wheel) for wheel in wheels.items()]
            for package, wheels in packages.items()
        },
        "stockLibrary": stock("python_stdlib.zip"),
        "harness": ours("harness.zip"),
        "lock": {"info": pyodide_lock(workspace)["info"], "packages": {}},
    }
    if regex:
        manifest["regex"] = served(regex.name, regex.read_bytes())
    return BrowserPython(files, manifest, essential)


def _compiled_library(workspace: Workspace) -> Path:
    """A zip of the whole standard library, as .pyc files."""
    tools = read_tree(workspace.web / "tools")

    def compile_library(folder: Path) -> None:
        sources = unpack_zip((workspace.node_modules / "pyodide/python_stdlib.zip").read_bytes())
        modules = {name: data for name, data in sources.items() if name.endswith(".py")}
        compiled = _compile(workspace, modules, folder, task="precompile")
        (folder / "library.zip").write_bytes(_importable_zip(compiled))

    inputs = {name: tools[name] for name in ("python.js", "python/precompile.py")}
    inputs["version"] = pyodide_version(workspace).encode()
    return workspace.cached("library", fingerprint(inputs), compile_library) / "library.zip"


def _pack(workspace: Workspace, library: Path, first_wheels: Files, later_wheels: Files) -> Path:
    """A folder with our wheels, the lab's harness, and the library cut down to the first needs."""
    sources = browser_sources()
    lab_wheels = [downloaded(workspace, each).read_bytes() for each in LAB_LIBRARIES]

    def pack(folder: Path) -> None:
        modules = {name: data for name, data in sources.items() if name.endswith(".py")}
        for name, data in (first_wheels | later_wheels).items():
            (folder / name).write_bytes(data)
        wheels = {"first_wheels": [*first_wheels], "later_wheels": [*later_wheels]}
        compiled = _compile(workspace, modules, folder, task="pack", library=library, **wheels)
        (folder / "harness.zip").write_bytes(harness_zip(compiled, lab_wheels))

        # The page shows these. Other sources would only be more to download and unpack.
        shown = {name: data for name, data in sources.items() if name.endswith(_SHOWN)}
        data_files = {name: data for name, data in sources.items() if name not in modules}
        for name, part, more in (
            (wheel_name(), "first.marshal", data_files),
            (wheel_name(_LATER_PROJECT), "later.marshal", shown),
        ):
            files = {part: (folder / part).read_bytes(), **more}
            (folder / name).write_bytes(browser_wheel(name, files))
        trimmed = (folder / "trimmed.zip").read_bytes()
        # One gzip stream is smaller than a deflated zip, and the browser inflates it natively.
        (folder / "library.bin").write_bytes(gzip.compress(trimmed, 9, mtime=0))

    builders = ("runtime.py", "wheels.py", "sandbox.py")
    inputs = sources | first_wheels | later_wheels | read_tree(workspace.web / "tools/python")
    inputs |= {name: (PACKAGE / "site" / name).read_bytes() for name in builders}
    inputs |= {each.requirement: each.sha256.encode() for each in LAB_LIBRARIES}
    inputs[wheel_name()] = library.parent.name.encode()
    return workspace.cached("package", fingerprint(inputs), pack)


def _compile(workspace: Workspace, modules: Files, folder: Path, **request: object) -> Files:
    (folder / "sources.zip").write_bytes(pack_zip(modules, zipfile.ZIP_STORED))
    workspace.run_tool("python.js", {"folder": folder, **request})
    return unpack_zip((folder / "compiled.zip").read_bytes())


def _importable_zip(files: Files) -> bytes:
    """zipimport finds a namespace package only if its folder has an entry."""
    folders = {f"{parent}/" for name in files for parent in PurePosixPath(name).parents[:-1]}
    return pack_zip(dict.fromkeys(sorted(folders), b"") | files, zipfile.ZIP_STORED)
