"""How modules are shared out into the wheels that the page loads later."""

import marshal
import zipfile

from bpe.site.later_wheels import share_out
from bpe.site.wheels import pack_zip, pure_wheel, unpack_zip, wheel_name


def test_a_module_needs_the_wheels_of_all_that_it_imports_and_no_others():
    modules = ["__init__", "quiz/__init__", "quiz/marks", "quiz/plain", "talk/__init__"]
    files = {f"bpe/{name}.pyc": name.encode() for name in modules}
    files |= {"csv.pyc": b"", "json/__init__.pyc": b"", "bpe/quiz/texts/a.txt": b"a", "bpe/b": b""}
    imports = {
        "bpe.quiz": [],
        "bpe.quiz.plain": [],
        "bpe.quiz.marks": ["bpe.talk", "_csv"],
        "bpe.talk": ["theirs.core"],
        "theirs": [],
        "theirs.core": ["csv"],
        "csv": ["_csv"],
        "_csv": [],
    }
    theirs = pack_zip({"theirs/__init__.py": b"", "theirs/core.py": b""}, zipfile.ZIP_STORED)
    later = share_out(files, imports, {"theirs.whl": theirs})

    quiz, talk, csv = map(wheel_name, ["bpe_quiz", "bpe_talk", "csv"])
    assert later.needs["bpe.quiz.plain"] == [quiz]
    assert set(later.needs["bpe.quiz.marks"]) == {quiz, talk, csv, "theirs.whl"} == {*later.wheels}
    assert files.keys() - later.holds == {"bpe/__init__.pyc", "json/__init__.pyc", "bpe/b"}
    held = unpack_zip(later.wheels[quiz])
    assert held["bpe/quiz/texts/a.txt"] == b"a"
    compiled = marshal.loads(held["bpe_playground_bpe_quiz.marshal"])
    assert compiled["bpe/quiz/marks.pyc"] == b"quiz/marks"


def test_a_platform_wheel_loses_its_compiled_modules():
    info = "fast-1.0.dist-info"
    files = {"fast/__init__.py": b"", "fast/_speedups.cpython-314.so": b"ELF"}
    files |= {f"{info}/WHEEL": b"Tag: cp314-cp314-linux", f"{info}/RECORD": b"stale"}
    name, wheel = pure_wheel("fast-1.0-cp314-cp314-linux.whl", pack_zip(files, zipfile.ZIP_STORED))
    held = unpack_zip(wheel)
    assert name == "fast-1.0-py3-none-any.whl"
    assert held.keys() == {"fast/__init__.py", f"{info}/WHEEL", f"{info}/RECORD"}
    assert b"py3-none-any" in held[f"{info}/WHEEL"]
    assert b"fast/__init__.py" in held[f"{info}/RECORD"]
