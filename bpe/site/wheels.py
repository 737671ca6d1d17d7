"""Packs the running package as a wheel, so the site offers the very code that built it."""

import base64
import hashlib
import io
import zipfile
from collections.abc import Collection
from functools import cache
from importlib import metadata

from bpe.errors import BpeError
from bpe.site import typescript
from bpe.site.workspace import MANUAL_SOURCES, PACKAGE, WEB_SOURCES, Files, read_tree

_WHEEL = b"Wheel-Version: 1.0\nGenerator: bpe.site\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@cache
def distribution() -> metadata.Distribution:
    try:
        return metadata.distribution("bpe-playground")
    except metadata.PackageNotFoundError:
        raise BpeError(
            "The site is built from an installed package. Run `python build.py`, "
            "or `pip install -e .` first."
        ) from None


def wheel_name(project: str = "bpe_playground") -> str:
    return f"{project}-{distribution().version}-py3-none-any.whl"


def browser_sources() -> Files:
    """The package without the parts that have no use in a browser."""
    return {
        f"bpe/{name}": data
        for name, data in read_tree(PACKAGE).items()
        if name.partition("/")[0].removesuffix(".py")
        not in {"cli", "grading", "isolation", "site", "__main__"}
        and name != "models/bpe/array_merger.py"  # which needs NumPy
    }


def package_files() -> Files:
    """The package, with the sources of the page and of the manual."""
    files = {f"bpe/{name}": data for name, data in read_tree(PACKAGE).items()}
    generated = typescript.HEADER.encode()  # what every build writes again
    for folder in (WEB_SOURCES, MANUAL_SOURCES):
        files |= {
            f"bpe/site/{folder.name}/{name}": data
            for name, data in read_tree(folder).items()
            if not name.startswith("tests/") and not data.startswith(generated)
        }
    return dict(sorted(files.items()))


def full_wheel() -> bytes:
    """What `pip wheel` makes of the project."""
    package = distribution()
    names = ("METADATA", "entry_points.txt", "licenses/LICENSE")
    about = {name: package.read_text(name) or "" for name in names}
    return _pack_wheel(wheel_name(), package_files(), about)


def browser_wheel(name: str, files: Files) -> bytes:
    project, version, *_ = name.split("-")
    about = f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n"
    return _pack_wheel(name, files, {"METADATA": about})


def _pack_wheel(wheel: str, files: Files, about: dict[str, str]) -> bytes:
    info = f"{wheel.removesuffix('-py3-none-any.whl')}.dist-info"
    files = files | {f"{info}/{name}": text.encode() for name, text in about.items()}
    files[f"{info}/WHEEL"] = _WHEEL
    return pack_zip(with_record(files, info), zipfile.ZIP_DEFLATED)


def with_record(files: Files, info: str) -> Files:
    """Adds the list of contents that every wheel has in its folder `info`."""
    lines = [f"{name},sha256={_record_hash(data)},{len(data)}\n" for name, data in files.items()]
    return files | {f"{info}/RECORD": "".join([*lines, f"{info}/RECORD,,\n"]).encode()}


def pack_zip(files: Files, compression: int, executable: Collection[str] = ()) -> bytes:
    """A zip that depends on nothing but `files`: no dates, no modes of this machine."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, data, compression)
    return buffer.getvalue()


def unpack_zip(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _record_hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
