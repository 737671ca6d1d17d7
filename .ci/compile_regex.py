"""Compiles `regex` for Pyodide from its source release, and prints the wheel's path.

Needs micromamba, which fetches Emscripten and Python's headers from conda-forge, and the npm
packages in web/. The wheel is kept in .cache/regex-wheel.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bpe.site.wheels import pack_zip, with_record

ROOT = Path(__file__).resolve().parents[1]
CACHE = ROOT / ".cache" / "regex-wheel"
TOOLCHAIN = Path(os.environ.get("BPE_EMSCRIPTEN_ENV") or CACHE / "toolchain")
LOCK = json.loads((ROOT / "web/node_modules/pyodide/pyodide-lock.json").read_bytes())
# The same release, and so the same name, as Pyodide's own wheel.
WHEEL = CACHE / LOCK["packages"]["regex"]["file_name"]
VERSION = LOCK["packages"]["regex"]["version"]
PYTHON = LOCK["info"]["python"].rpartition(".")[0]


def main() -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):  # two of the tests' processes may ask at once
        if not WHEEL.exists():
            WHEEL.write_bytes(build_wheel())
    print(WHEEL)


def build_wheel() -> bytes:
    if not (TOOLCHAIN / "bin" / "emcc").exists():
        packages = ["emscripten=4.0.9", f"python={PYTHON}"]
        run("micromamba", "create", "-qy", "-p", TOOLCHAIN, "-c", "conda-forge", *packages)
    with TemporaryDirectory() as scratch:
        source = download_source(Path(scratch))
        return pack(source, compile_module(source, Path(scratch)))


def download_source(scratch: Path) -> Path:
    options = ["-q", "--no-deps", "--no-binary=regex", "-d", str(scratch)]
    run(sys.executable, "-m", "pip", "download", *options, f"regex=={VERSION}")
    with tarfile.open(next(scratch.glob("*.tar.gz"))) as archive:
        archive.extractall(scratch, filter="data")
    return scratch / f"regex-{VERSION}"


def wasm_headers(scratch: Path) -> Path:
    """This machine's Python headers, corrected for a 32-bit target."""
    headers = Path(shutil.copytree(TOOLCHAIN / "include" / f"python{PYTHON}", scratch / "include"))
    config = (headers / "pyconfig.h").read_text()
    four_bytes = "SIZEOF_(?:LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T)|ALIGNOF_(?:LONG|SIZE_T)"
    config = re.sub(rf"#define ({four_bytes}) 8", r"#define \1 4", config)
    config = re.sub(r"#define HAVE_(GCC_ASM\w*|\w*INT128\w*) .*", "", config)
    (headers / "pyconfig.h").write_text(config)
    return headers


def compile_module(source: Path, scratch: Path) -> bytes:
    emcc: list[str | Path] = ["micromamba", "run", "-p", TOOLCHAIN, "emcc"]
    headers = wasm_headers(scratch)
    objects = [scratch / "_regex.o", scratch / "_regex_unicode.o"]
    for output in objects:
        code = next(source.rglob(f"{output.stem}.c"))
        run(*emcc, "-O2", "-fPIC", "-DNDEBUG", "-I", headers, "-c", code, "-o", output)
    # -O0 skips wasm-opt, which is too old in this toolchain for what the compiler emits.
    link = ["-O0", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit__regex"]
    run(*emcc, *link, *objects, "-o", scratch / "module.wasm")
    return (scratch / "module.wasm").read_bytes()


def pack(source: Path, module: bytes) -> bytes:
    info = f"regex-{VERSION}.dist-info"
    tag = WHEEL.stem.split("-", 2)[2]
    files = {f"regex/{path.name}": path.read_bytes() for path in (source / "regex").glob("*.py")}
    files |= {
        "regex/_regex.so": module,
        f"{info}/METADATA": (source / "PKG-INFO").read_bytes(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode(),
        f"{info}/licenses/LICENSE.txt": (source / "LICENSE.txt").read_bytes(),
    }
    return pack_zip(with_record(files, info), zipfile.ZIP_DEFLATED)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=sys.stderr)


if __name__ == "__main__":
    main()
