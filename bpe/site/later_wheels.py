"""Shares out the modules that the first screen does not import, into wheels that load later.

Ours go by folder, such as `bpe.formats.huggingface`, and the standard library's by top-level name.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bpe.site.wheels import browser_wheel, unpack_zip, wheel_name
from bpe.site.workspace import Files


@dataclass(frozen=True)
class LaterWheels:
    wheels: Files  # by file name
    needs: dict[str, list[str]]  # for each module, the wheels that importing it takes
    holds: set[str]  # the paths that went into them


def module_name(path: str) -> str:
    """
    >>> module_name("bpe/formats/__init__.pyc"), module_name("csv.py")
    ('bpe.formats', 'csv')
    """
    return re.sub(r"(/__init__)?\.pyc?$", "", path).replace("/", ".")


def share_out(
    files: Files, imports: Mapping[str, Collection[str]], libraries: Files
) -> LaterWheels:
    """`imports` has a key for each later module, and lists the later modules that it imports.

    `files` holds compiled modules and our data files. `libraries` are wheels that stay as they are.
    """
    groups: dict[str, Files] = defaultdict(dict)
    wheel_of = {}
    for path, data in files.items():
        module = module_name(path) if path.endswith(".pyc") else _package_of(path, files)
        if module in imports:
            group = _group(path, module)
            groups[group][path] = data
            wheel_of[module] = wheel_name(group)
    for name, wheel in libraries.items():
        wheel_of |= {module_name(path): name for path in unpack_zip(wheel) if path.endswith(".py")}
    needs = {
        module: sorted({wheel_of[each] for each in _reached(module, imports) if each in wheel_of})
        for module in imports
        if module in wheel_of
    }
    wheels = {wheel_name(group): browser_wheel(held, group) for group, held in groups.items()}
    return LaterWheels(
        wheels | libraries, needs, {path for held in groups.values() for path in held}
    )


def _package_of(path: str, files: Files) -> str:
    """A data file travels with the nearest package around it."""
    folder = path.rpartition("/")[0]
    if folder and f"{folder}/__init__.pyc" not in files:
        return _package_of(folder, files)
    return folder.replace("/", ".")


def _group(path: str, module: str) -> str:
    if not path.startswith("bpe/"):
        return module.partition(".")[0].strip("_")
    is_package = path.endswith("/__init__.pyc") or not path.endswith(".pyc")
    return (module if is_package else module.rpartition(".")[0]).replace(".", "_")


def _reached(module: str, imports: Mapping[str, Collection[str]]) -> set[str]:
    reached, waiting = set(), [module]
    while waiting:
        if (module := waiting.pop()) in imports and module not in reached:
            reached.add(module)
            waiting += [*imports[module], module.rpartition(".")[0]]
    return reached
