"""Finds the solutions that a hand-in holds. It may also hold the starter, or an older copy."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import NamedTuple

from bpe.teaching.lab.exercise import Lab

HandIn = Mapping[str, str]  # Python source, by path

_MOST_SOLUTIONS = 4
_DOCSTRING = re.compile(r"""(?s)("{3}|'{3}).*?\1""")


class Solution(NamedTuple):
    files: HandIn
    entries: tuple[str, ...]  # the files to run. They may import the others
    bindings: Mapping[str, tuple[str, str]] = {}  # for each name of the task, a file and its name


def find_solutions(lab: Lab, files: HandIn) -> list[Solution]:
    """The most promising first. Each starts from one file, and takes the rest from the nearest."""
    # By patterns, since Python's own parser refuses a whole file for one mistake.
    code = {path: _DOCSTRING.sub("", files[path]) for path in sorted(files)}
    written = {path: _written(lab, source) for path, source in code.items()}
    adapted = {
        name: (path, adapter)
        for path in sorted(code, key=len, reverse=True)
        if path.rpartition("/")[2] == "adapters.py"
        for name, adapter in lab.adapters.items()
        if _is_written(adapter, code[path])
    }
    ranked = sorted(
        filter(written.get, code), key=lambda path: (path.endswith(".ipynb"), -len(written[path]))
    )
    found: list[Solution] = []
    for start in ranked:
        bindings = dict(adapted)
        for path in sorted(ranked, key=lambda path: _nearness(path, start), reverse=True):
            bindings = {name: (path, own) for name, own in written[path].items()} | bindings
        if (solution := _solution(lab, files, bindings)) not in found:
            found.append(solution)
    if found or adapted:
        return found[:_MOST_SOLUTIONS] or [_solution(lab, files, adapted)]
    # Nothing is written yet, or it is defined in a way that the patterns do not know.
    names = "|".join(name for names in lab.names for name in names)
    defines = re.compile(rf"(?:def|class) +(?:{names})\b|\b(?:{names}) *=").findall
    best = max(code, key=lambda path: len(defines(code[path])))
    return [Solution(files, (best,) if defines(code[best]) or len(files) == 1 else ())]


def _solution(lab: Lab, files: HandIn, bindings: Mapping[str, tuple[str, str]]) -> Solution:
    paths = (bindings[name][0] for name, *_ in lab.names if name in bindings)
    return Solution(files, tuple(dict.fromkeys(paths)), bindings)


def _written(lab: Lab, source: str) -> dict[str, str]:
    """What the file calls each name of the task."""
    return {
        names[0]: own
        for names in lab.names
        for name in reversed(names)
        for own in re.findall(rf"(?m)^(?:(?:def|class) +|(?=\w+ *=))((?i:{name}))\b", source)
        if (own == name or (own[0].isupper() and name[0].isupper())) and _is_written(own, source)
    }


def _is_written(name: str, source: str) -> bool:
    """Whether it is more than the starter's, which only raises `NotImplementedError`."""
    bodies = re.findall(rf"(?m)^(?:def|class) +{name}\b(.*(?:\n(?:[\s#)].*)?)*)", source)
    if not bodies:
        return bool(re.search(rf"(?m)^{name} *=|^from .*\b{name}\b", source))
    has_result = re.search(r"(?m)^[^#\n]*\b(?:return|yield)\b", bodies[-1])
    return bool(has_result) or "NotImplementedError" not in bodies[-1]


def _nearness(path: str, other: str) -> tuple[bool, float]:
    """The same folder comes first, and then a name that is alike, as a_new.py is to b_new.py."""
    is_beside = path.rpartition("/")[0] == other.rpartition("/")[0]
    return is_beside, SequenceMatcher(None, path, other).ratio()
