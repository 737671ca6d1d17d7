"""Finds the files of the tokenizer at a path."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.model_folder.files import PREFERRED_FILES, companion_paths, is_model_file
from bpe.formats.reading import Loaded, completes, read_files, recognize
from bpe.formats.table import ALL_FORMATS
from bpe.memo import collector_paused
from bpe.output_files import explaining

SUFFIXES = tuple(
    sorted({"." + end.rpartition(".")[2] for each in ALL_FORMATS for end in each.endings})
)


@collector_paused()
def open_path(
    path: str | os.PathLike[str],
    split: str | None = None,
    pattern: str | None = None,
    *,
    lenient: bool = False,
) -> Loaded:
    """The tokenizer in a file, or in a folder that holds one."""
    with explaining("read", path):
        place = Path(path)
        files = _in_folder(place) if place.is_dir() else _with_partner(place)
        folder = place if place.is_dir() else place.parent
        files += map(file_at, companion_paths(folder / files[0].name))
    return read_files(files, split, pattern, lenient=lenient)


def file_at(path: Path) -> FileText:
    with path.open("rb") as file:
        # read(n) sets n bytes aside, so the limit is asked for only where the size is unknown.
        size = min(path.stat().st_size or limits.TOKENIZER_FILE_BYTES, limits.TOKENIZER_FILE_BYTES)
        return FileText(path.name, file.read(size + 1))


def _with_partner(path: Path) -> list[FileText]:
    """A partner is looked for by its name, and failing that by its content."""
    file = file_at(path)
    named = (
        path.with_name(each.partner.name_for(path.name)) for each in ALL_FORMATS if each.partner
    )
    if partners := [file_at(other) for other in named if other.is_file()]:
        return [file, *partners]
    format = recognize(file)
    others = _tokenizer_files(path.parent) if format.partner else ()
    return [
        file,
        *(each for each in others if recognize(each) is format and completes(format, file, each)),
    ]


def _in_folder(folder: Path) -> list[FileText]:
    for name in PREFERRED_FILES:
        if (folder / name).is_file():
            return _with_partner(folder / name)
    if found := list(_tokenizer_files(folder)):
        return found
    raise BpeError(
        f"The folder {quoted(str(folder), 200)} holds no tokenizer that can be read. "
        "Give the path of the file itself."
    )


def _tokenizer_files(folder: Path) -> Iterator[FileText]:
    for path in sorted(folder.iterdir()):
        if (path.suffix.lower() in SUFFIXES or is_model_file(path.name)) and path.is_file():
            with suppress(BpeError, OSError):
                recognize(file := file_at(path))
                yield file
