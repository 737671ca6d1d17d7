"""Saves a tokenizer at a path: chooses the format, places its files, and spares other files."""

import os
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from bpe.errors import BpeError, BpeWarning, quoted
from bpe.formats.minbpe.listing import is_listing
from bpe.formats.model_folder.files import companion_key
from bpe.formats.opening import SUFFIXES, file_at, open_path
from bpe.formats.reading import recognize
from bpe.formats.settings_file import SETTINGS_NAME
from bpe.formats.table import ALL_FORMATS, FORMATS
from bpe.formats.writing import notes, refusal, write, writer_of
from bpe.output_files import check_writable, explaining, write_all
from bpe.tokenizer import Tokenizer, definition_of

FilePath = str | os.PathLike[str]
_ENDINGS = (".json", ".vocab", *(ending for format in ALL_FORMATS for ending in format.endings))


def save(tokenizer: Tokenizer, path: FilePath, format: str | None = None) -> list[Path]:
    """Write the main file at `path` and any other beside it, or all into the folder `path`."""
    format = format_for(tokenizer, path) if format is None else format
    files = _placed(tokenizer, path, format)
    if _means_folder(path, format):
        with explaining("write", path):
            for folder in sorted({Path(path), *(place.parent for place in files)}):
                folder.mkdir(exist_ok=True)
    write_sparing(files)
    if left_out := notes(tokenizer, format, list(files)):
        warnings.warn(" ".join(left_out), BpeWarning, stacklevel=3)
    return list(files)


def places(tokenizer: Tokenizer, path: FilePath, format: str) -> list[Path]:
    """The paths that `save` would write."""
    return list(_placed(tokenizer, path, format))


def write_sparing(files: Mapping[Path, bytes]) -> None:
    """As `write_all`, but a tokenizer's file replaces only another one, or an empty file."""
    refuse_overwriting(list(files))
    write_all(files)


def format_for(tokenizer: Tokenizer, path: FilePath) -> str:
    """The format that a file's name asks for. Ours, unless the name is another tool's."""
    with explaining("write", path):
        name = Path(path).name.lower()
    if not (named := [format for format in ALL_FORMATS if name.endswith(format.endings)]):
        return "bpe"
    if not (written := [format.name for format in named if format.writer]):
        raise BpeError(
            f"The name {quoted(name)} is that of a {named[0].title} file, which can be opened but "
            f"not written. Choose another name, or one of these formats: {', '.join(FORMATS)}."
        )
    if len(written) == 1:
        return written[0]
    reasons = []
    for format in written:
        if not (reason := refusal(tokenizer, format)):
            return format
        reasons.append(reason)
    raise BpeError(f"{' '.join(reasons)} Choose another name, such as tokenizer.json.")


def _holds_tokenizer(path: Path) -> bool:
    """Whether the file is a tokenizer's, or a .vocab listing that was saved beside one."""
    with explaining("read", path):
        file = file_at(path)
    with suppress(BpeError):
        format = recognize(file)
        # A corpus may start as these do: any list of words with a line [UNK] is BERT's vocabulary.
        if format.name == "bert-vocab":
            return path.name.endswith(format.endings)
    with suppress(BpeError):
        return bool(open_path(path, lenient=True))
    return is_listing(file.data)


def _placed(tokenizer: Tokenizer, path: FilePath, format: str) -> dict[Path, bytes]:
    files, writer = write(tokenizer, format), writer_of(format)
    with explaining("write", path):
        main = Path(path)
        is_device = main.exists() and not (main.is_file() or main.is_dir())
        chats = definition_of(tokenizer).chat_templates
        names = writer.names_for(main.name)
        if _means_folder(path, format):
            main, names = main / next(iter(files)), tuple(files)
        elif is_device and not FORMATS[format].partner:
            names = names[:1]  # nothing goes beside a pipe
        elif writer.folder_notes and chats:
            names = tuple(files)  # the chat template is in the files beside the main one
            if main.name != names[0]:
                raise BpeError(
                    f"{quoted(main.name)} alone would lose the chat template. Name the file "
                    f"{names[0]}, or give a folder."
                )
        placed = dict(zip(map(main.with_name, names), files.values(), strict=False))
        if writer.folder_notes and len(placed) > 1:
            _refuse_other_chat_templates(main.parent, chats, placed)
        return placed


def _refuse_other_chat_templates(
    folder: Path, chats: Mapping[str, str], placed: Mapping[Path, bytes]
) -> None:
    """Templates in files of their own would be read in place of those that are saved."""
    paths = [
        *folder.glob("chat_template.jinja"),
        *folder.glob("additional_chat_templates/*.jinja"),
    ]
    if stale := [path for path in paths if path not in placed]:
        found = sorted(placed.get(path) or path.read_bytes() for path in paths)
        if found != sorted(chat.encode() for chat in chats.values()):
            raise BpeError(
                f"{quoted(str(stale[0]), 200)} is the chat template of another tokenizer, and "
                "would be used for this one. Move it away, or give another folder."
            )


def _means_folder(path: FilePath, format: str) -> bool:
    is_one_file = Path(path).exists() and not FORMATS[format].partner  # such as /dev/stdout
    has_ending = Path(path).suffix.lower() in SUFFIXES  # unlike "llama-3.1"
    is_bare = writer_of(format).prefers_folder and not (has_ending or is_one_file)
    return is_bare or os.fspath(path).endswith(("/", os.sep)) or Path(path).is_dir()


def refuse_overwriting(paths: Sequence[Path]) -> None:
    """The main file is first. A model's settings are replaced only together with it."""
    for place in filter(Path.exists, paths):
        check_writable(place)
        has_content = place.is_file() and place.stat().st_size
        goes_with_main = (
            place != paths[0]
            and paths[0].is_file()
            and companion_key(place.relative_to(paths[0].parent).as_posix())
        )
        if has_content and not (goes_with_main or _holds_tokenizer(place)):
            raise BpeError(
                f"The output would overwrite {quoted(str(place), 200)}, which holds something "
                "other than a tokenizer. Give the output another name, or remove that file first."
            )


def is_saved_tokenizer(path: Path) -> bool:
    """Such a file is never corpus. Its name is tested first, so that texts are not read twice."""
    is_settings = path.name.endswith(SETTINGS_NAME)
    return is_settings or (path.name.lower().endswith(_ENDINGS) and _holds_tokenizer(path))
