"""Wheels from the package registry, through pip, so that the user's own settings for it hold."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bpe.catalogue.sources import Unreachable, Wheel


def download_wheel(wheel: Wheel) -> bytes:
    return download_wheels(wheel).popitem()[1]


def download_wheels(*wheels: Wheel) -> dict[str, bytes]:
    """By name. Only a wheel will do: to download a source package, pip would run its code."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        options = ["--only-binary=:all:", "--no-deps", "--ignore-requires-python", "--retries=1"]
        pinned = [f"{wheel.name}=={wheel.version}" for wheel in wheels]
        done = subprocess.run(
            [python_with_pip(folder), "-m", "pip", "download", "--no-input", *options, *pinned],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr if sys.stderr.isatty() else subprocess.DEVNULL,  # its progress bar
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            names = ", ".join(map(str, wheels))
            raise Unreachable(f"Cannot download {names}: pip says {cause!r}. Are you online?")
        return {path.name.partition("-")[0]: path.read_bytes() for path in folder.glob("*.whl")}


def python_with_pip(scratch: Path) -> str:
    """Environments made by uv or pipx have no pip, but a new one does."""
    if find_spec("pip"):
        return sys.executable
    if subprocess.run([sys.executable, "-m", "venv", scratch], capture_output=True).returncode:
        raise Unreachable("Downloading a package needs pip. Install it, and try again.")
    return str(scratch / ("Scripts" if os.name == "nt" else "bin") / "python")
