"""The wheels that npm does not have, each checked against a known hash."""

import hashlib
import http.client
import json
import os
import urllib.request
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bpe.catalogue.packages import python_with_pip
from bpe.errors import BpeError
from bpe.site.wheels import unpack_zip
from bpe.site.workspace import Workspace, fingerprint, run

_PYODIDE_DISTRIBUTION = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def pyodide_lock(workspace: Workspace) -> Any:
    return json.loads((workspace.node_modules / "pyodide/pyodide-lock.json").read_bytes())


def pyodide_version(workspace: Workspace) -> str:
    package = json.loads((workspace.node_modules / "pyodide/package.json").read_bytes())
    return str(package["version"])


def pinned_wheels(workspace: Workspace, hashes: Mapping[str, str]) -> Path:
    """A folder with a wheel for each requirement. One run of pip fetches them all."""
    pins = "".join(f"{pin} --hash=sha256:{sha256}\n" for pin, sha256 in hashes.items()).encode()

    def download(folder: Path) -> None:
        (folder / "pin.txt").write_bytes(pins)
        python = pyodide_lock(workspace)["info"]["python"]
        options = ["--python-version", python, "--only-binary=:all:", "--no-deps", "-r", "pin.txt"]
        # The same file on every machine, also where a package has no pure wheel.
        options += ["--platform", "manylinux2014_x86_64"]
        with TemporaryDirectory() as scratch:
            command = [python_with_pip(Path(scratch)), "-m", "pip", "download", *options]
            run(command, folder, failure="pip could not fetch the site's wheels. Are you online?")

    return workspace.cached("wheels", fingerprint({"pins": pins}), download)


def regex_wheel(workspace: Workspace, given: Path | None) -> Path:
    """The WebAssembly wheel of `regex`: `given`, or else Pyodide's own."""
    locked = pyodide_lock(workspace)["packages"]["regex"]
    name: str = locked["file_name"]
    if given:
        _check_regex_wheel(given, like=name)
        return given
    base = os.environ.get("BPE_PYODIDE_URL") or _PYODIDE_DISTRIBUTION
    url = f"{base.format(version=pyodide_version(workspace)).rstrip('/')}/{name}"

    def download(folder: Path) -> None:
        (folder / name).write_bytes(_fetch(url, locked["sha256"]))

    return workspace.cached("regex", locked["sha256"][:12], download) / name


def _fetch(url: str, sha256: str) -> bytes:
    advice = "Get the wheel another way and pass it: --with-regex WHEEL."
    try:
        with urllib.request.urlopen(url, timeout=30) as response:
            data: bytes = response.read()
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise BpeError(f"Cannot download {url}: {error}. {advice}") from error
    if hashlib.sha256(data).hexdigest() != sha256:
        raise BpeError(f"{url} does not have the sha256 in Pyodide's lock file. {advice}")
    return data


def _check_regex_wheel(wheel: Path, like: str) -> None:
    tags = like.split("-", 2)[2]
    if not (wheel.name.startswith("regex-") and wheel.name.endswith(f"-{tags}")):
        raise BpeError(
            f"{wheel.name} is not a wheel of `regex` for this Pyodide. "
            f"Pass one named regex-VERSION-{tags}, or --with-regex alone to download it."
        )
    try:
        files = unpack_zip(wheel.read_bytes())
    except (OSError, zipfile.BadZipFile) as error:
        raise BpeError(f"Cannot read {wheel}: {error}. Check the path, or get it again.") from error
    if not any(name.endswith(".so") and data[:4] == b"\0asm" for name, data in files.items()):
        raise BpeError(f"{wheel.name} holds no WebAssembly module. Pass one built for Pyodide.")
