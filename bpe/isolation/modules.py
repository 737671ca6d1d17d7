"""The few modules of ours that run beside a student's code, in the page and under Deno."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from bpe.catalogue.sources import Wheel

HARNESS = "bpe.teaching.lab.student.browser"
# What real solutions import: progress bars, and queues that keep the most frequent pair on top.
LAB_WHEELS = {
    Wheel("tqdm", "4.70.2"): "5420da0446299e28e4ffacbf567e78f76c304202c830ce2d8333284137ec592e",
    Wheel("pqdict", "1.5.1"): "9d0fa0b2819801722d5356b88ceee1793d3333a9e15552285951b143ea546a31",
    Wheel("sortedcollections", "2.1.0"): (
        "b07abbc73472cc459da9dd6e2607d73d1f3b9309a32dd9a57fa2c6fa882f4c6c"
    ),
    Wheel("sortedcontainers", "2.4.0"): (
        "a163dcaede0f1c021485e957a39245190e74249897e2ae4b2aa38595db237ee0"
    ),
}

_ROOT = Path(__file__).parents[2]


def modules_of(entry: str) -> dict[str, bytes]:
    """A module and those that it imports. The packages are left empty, so no answer travels."""
    files, paths = {}, [f"{entry.replace('.', '/')}.py"]
    for path in paths:
        files[path] = (_ROOT / path).read_bytes()
        files |= {f"{folder.as_posix()}/__init__.py": b"" for folder in Path(path).parents[:-1]}
        for package, names in re.findall(r"(?m)^from (bpe\S*) import (.+)", files[path].decode()):
            stem = package.replace(".", "/")
            found = [f"{stem}.py", *(f"{stem}/{name.strip()}.py" for name in names.split(","))]
            paths += [each for each in found if each not in paths and (_ROOT / each).is_file()]
    return files


def modules_zip(wheels: Iterable[Path]) -> bytes:
    """The harness beside the contents of `wheels`. The same files give the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for wheel in wheels:
            with ZipFile(wheel) as library:
                for path in library.namelist():
                    archive.writestr(ZipInfo(path), library.read(path))
        for path, source in modules_of(HARNESS).items():
            archive.writestr(ZipInfo(path), source)
    return packed.getvalue()
