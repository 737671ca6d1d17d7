"""Deno, Pyodide and the lab's wheels: fetched at first use, checked by hash, and cached."""

import io
import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from filelock import FileLock

from bpe.catalogue.cache import digest, user_cache
from bpe.catalogue.packages import download_wheels
from bpe.catalogue.sources import Wheel
from bpe.errors import BpeError
from bpe.isolation.modules import HARNESS, LAB_WHEELS, modules_zip

PYODIDE_VERSION = "314.0.8"
_PYODIDE_SHA256 = {
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_DENO = Wheel("deno", "2.9.9")
_DENO_SHA256 = (
    "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1",  # Linux, x86-64
    "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc",  # Linux, ARM
    "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71",  # macOS, x86-64
    "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b",  # macOS, ARM
    "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b",  # Windows, x86-64
)
_PROGRAM = "deno.exe" if os.name == "nt" else "deno"
_RUNNER = Path(__file__).with_name("runner.ts")
_NO_SETTINGS = ("--no-config", "--no-lock")
_NO_RIGHTS = ("--no-prompt", "--no-remote", "--no-npm", "--deny-import")
_WASM_PAGE_BYTES = 65_536
# Optimizing Python's code takes as long as most hand-ins run, so only long work sets it off.
# Inlining into its huge main loop gains nothing.
_COMPILER = "--wasm-tiering-budget=1000000000,--no-wasm-inlining"
_QUIET = {"DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}

# A script may write to Deno's own folder without any permission, so there is none.
ENVIRONMENT = _QUIET | {"DENO_DIR": os.devnull, "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}


class Runtime(NamedTuple):
    folder: Path
    modules: bytes  # the zip of the harness and the lab's wheels

    @property
    def snapshot(self) -> Path:
        """From it, Python starts in a third of the time. Each hand-in gets its own copy."""
        return self.folder / f"{digest(self.modules + _RUNNER.read_bytes())[:16]}.snapshot"

    def command(self, memory: int) -> list[str]:
        """The runner gives up its right to read as soon as Python has started."""
        readable = ",".join(str(path).replace(",", ",,") for path in (self.folder, _RUNNER))
        v8 = f"--wasm-max-mem-pages={min(memory // _WASM_PAGE_BYTES, 65_536)},{_COMPILER}"
        options = [*_NO_SETTINGS, *_NO_RIGHTS, f"--allow-read={readable}", f"--v8-flags={v8}"]
        runner = [str(_RUNNER), self.folder.as_uri(), HARNESS, str(self.snapshot)]
        return [str(self.folder / _PROGRAM), "run", *options, *runner]


@cache
def fetched_runtime() -> Runtime:
    versions = "-".join(wheel.version for wheel in LAB_WHEELS)
    folder = user_cache() / "lab" / f"deno-{_DENO.version}-{PYODIDE_VERSION}-{versions}"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            if not folder.is_dir():
                print("Downloading Deno and Pyodide (50 MB), to run code apart.", file=sys.stderr)
                with TemporaryDirectory(dir=folder.parent) as scratch:
                    _fetch(Path(scratch)).rename(folder)
            runtime = Runtime(folder, modules_zip(sorted(folder.glob("*.whl"))))
            if not runtime.snapshot.exists():
                _make_snapshot(runtime)
    except (BpeError, OSError) as error:
        raise BpeError(
            f"Cannot set up the isolated Python, so no code was run. {error} To run code that you "
            "trust with your own rights, give --no-isolation."
        ) from None
    return runtime


def _fetch(scratch: Path) -> Path:
    (folder := scratch / "runtime").mkdir()
    wheels = download_wheels(_DENO, *LAB_WHEELS)
    for each, sha256 in LAB_WHEELS.items():
        (folder / f"{each.name}.whl").write_bytes(_checked(wheels[each.name], each, sha256))
    with ZipFile(io.BytesIO(_checked(wheels[_DENO.name], _DENO, *_DENO_SHA256))) as wheel:
        program = wheel.extract(f"deno-{_DENO.version}.data/scripts/{_PROGRAM}", scratch)
    deno = Path(shutil.move(program, folder))
    deno.chmod(0o755)

    _download(deno, {"pyodide": PYODIDE_VERSION}, scratch)
    for name, sha256 in _PYODIDE_SHA256.items():
        found = (scratch / "node_modules/pyodide" / name).read_bytes()
        (folder / name).write_bytes(_checked(found, f"Pyodide's {name}", sha256))
    return folder


def npm_packages(versions: Mapping[str, str]) -> Path:
    """A folder with these in its node_modules. It takes no Node.js."""
    deno = fetched_runtime().folder / _PROGRAM
    folder = user_cache() / "npm" / digest(repr(versions).encode())[:12]
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "whole").exists():
            _download(deno, versions, folder)
            (folder / "whole").touch()
    return folder


def _download(deno: Path, versions: Mapping[str, str], folder: Path) -> None:
    """Deno follows the user's settings for npm, and runs no script of a package."""
    settings = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "DENO_DIR": str(folder)}
    packages = (f"npm:{name}@{version}" for name, version in versions.items())
    command = [str(deno), "cache", *_NO_SETTINGS, "--node-modules-dir=auto", *packages]
    done = subprocess.run(command, env=settings | _QUIET, cwd=folder, capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()[-300:]
        raise BpeError(f"Cannot download {', '.join(versions)}: {cause!r}. Are you online?")


def _make_snapshot(runtime: Runtime) -> None:
    *command, _snapshot = runtime.command(2**30)  # without one, the runner makes one
    done = subprocess.run(command, env=ENVIRONMENT, input=runtime.modules, capture_output=True)
    if done.returncode:
        raise BpeError("Pyodide does not start under Deno on this computer.")
    (unfinished := runtime.snapshot.with_suffix(".part")).write_bytes(done.stdout)
    unfinished.rename(runtime.snapshot)


def _checked(data: bytes, source: object, *sha256: str) -> bytes:
    if digest(data) not in sha256:
        raise BpeError(
            f"What came as {source} has another hash than we expect, so it was not used."
        )
    return data
