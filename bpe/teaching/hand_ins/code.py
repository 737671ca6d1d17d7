"""The Python in one student's files."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs import AmbiguousEncoding, read_text
from bpe.teaching.hand_ins.files import File, unpacked

# Notepad and some mail programs add ".txt".
_CODE = re.compile(r"(?is)(.*)(\.py|\.ipynb)(?:\.txt)?")
_CODING_LINE = re.compile(rb"(?:[ \t\f]*(?:#.*)?\r?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)")
_PYTHON_CELL_MAGIC = re.compile(r"%%(time|timeit|capture|writefile|file|prun)\b")


class Code(NamedTuple):
    sources: dict[str, str]  # by path. Without any, the first note says why
    others: list[str]  # the paths of the files that gave none
    notes: list[str]


def is_code(path: str) -> bool:
    return bool(_CODE.fullmatch(path))


def read_code(files: Sequence[File]) -> Code:
    """A file that cannot be read costs only itself."""
    code = Code({}, [], [])
    for file in unpacked(files):
        if not is_code(file.path) and not file.is_zip:
            code.others.append(file.path)
            continue
        try:
            source, notes = read_source(file)
        except BpeError as error:
            code.others.append(file.path)
            code.notes.append(str(error))
            continue
        path = re.sub(r"[:\\\x00-\x1f\ud800-\udfff]", "_", file.path)
        path = _CODE.sub(lambda name: name[1] + name[2].lower(), path)
        while code.sources.get(path, source) != source:
            path = f"another/{path}"
        code.sources[path] = source
        code.notes.extend(notes)
        while sum(map(len, code.sources.values())) > limits.SUBMISSION_CHARACTERS:
            longest = max(code.sources, key=lambda path: len(code.sources[path]))
            del code.sources[longest]
            code.others.append(longest)
            code.notes.append(
                f"{quoted(longest)} was left out, because a submission may have only "
                f"{limits.SUBMISSION_CHARACTERS:,} characters of code."
            )
    if not code.sources and not code.notes:
        code.notes.append("There is no .py file and no notebook.")
    return code


def read_source(file: File) -> tuple[str, list[str]]:
    """The Python in a file or a notebook, and a note if its encoding was guessed."""
    data, notes = file.contents(), []
    declared = _CODING_LINE.match(data[:1000])
    try:
        text = read_text(data, name=file.path, encoding=declared and declared[1].decode()).text
    except AmbiguousEncoding as unknown:
        if not unknown.choices:
            raise
        # Nobody is there to ask. Python's syntax is the same in all of them.
        text = read_text(data, name=file.path, encoding=unknown.choices[0].encoding).text
        notes = [f"{quoted(file.path)} is not UTF-8. It was read as {unknown.choices[0].label}."]
    source = str(text)
    if re.search(r"(?i)\.ipynb(\.txt)?$", file.path):
        source = "".join(_code_cells(source, file.path))
    return re.sub(r"\r\n?", "\n", source).encode(errors="replace").decode(), notes


def _code_cells(notebook: str, name: str) -> Iterator[str]:
    try:
        cells = [
            (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(notebook)["cells"]
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise BpeError(
            f"{quoted(name)} is not a whole Jupyter notebook. Save it again, or give a .py file."
        ) from None
    for number, (kind, source) in enumerate(cells, 1):
        if "bpe.grading" in source and not re.search(r"(?m)^(def|class) ", source):
            continue  # an instructor's test, as nbgrader puts in the notebook
        if kind == "code" and (not source.startswith("%%") or _PYTHON_CELL_MAGIC.match(source)):
            # A line such as `%pip install regex` or `!wget ...` is Jupyter's, not Python's.
            python = re.sub(r"(?m)^([ \t]*)(%%?[a-z]{2}|![\w.])", r"\1pass  # \2", source)
            yield f"# Cell {number}\n{python}\n\n"
