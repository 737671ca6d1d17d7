"""Writes files so that a failure or an interruption leaves the old ones whole."""

import os
import stat
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from bpe.errors import BpeError, quoted


@contextmanager
def explaining(action: str, path: object) -> Iterator[None]:
    """Turn the system's error into one that names `path`."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise BpeError(f"{quoted(path)} is not a path. Give the name of a file.")
    try:
        yield
    except OSError as error:
        raise BpeError(
            f"Cannot {action} {quoted(str(path), 200)}: {error.strerror or error}. "
            "Check the path and its permissions."
        ) from error


def check_writable(path: Path) -> None:
    """Says before the work, and not after it, if `path` cannot be written."""
    with explaining("write", path), ExitStack() as cleanup:
        name, target = quoted(str(path), 200), Path(os.path.realpath(path))
        if path.is_dir():
            raise BpeError(f"{name} is a folder. Give the name of a file.")
        if path.exists() and not path.is_file():
            return  # a pipe or a device
        if not target.parent.is_dir():
            raise BpeError(
                f"Cannot write {name}: There is no folder {quoted(str(path.parent), 200)}. "
                "Create it first."
            )
        # Moving a draft in would replace even a read-only file, and root may write to any.
        if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
            raise BpeError(f"{name} is read-only. Give the output another name.")
        _draft(target, b"", cleanup)


def check_new(path: Path) -> None:
    """For an output that cannot be told from a file that must be kept: it replaces nothing."""
    check_writable(path)
    if path.is_file() and path.stat().st_size:
        raise BpeError(
            f"The output would overwrite {quoted(str(path), 200)}. Give the output another name, "
            "or remove that file first."
        )


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write every file in full beside its place, and only then move them all in."""
    for path in files:
        check_writable(path)
    with ExitStack() as cleanup, ExitStack() as undo:
        moves = []
        for number, (path, content) in enumerate(files.items(), start=1):
            with explaining("write", path):
                if path.exists() and not path.is_file():
                    path.write_bytes(content)  # a pipe or a device, which must not be replaced
                    continue
                target = Path(os.path.realpath(path))
                # No system swaps two files at once, so all but the last must be able to go back.
                needs_backup = number < len(files) and target.exists()
                backup = _draft(target, target.read_bytes(), cleanup) if needs_backup else None
                moves.append((path, target, _draft(target, content, cleanup), backup))
        for path, target, draft, backup in moves:
            with explaining("write", path):
                is_new = not target.exists()
                draft.replace(target)
            if backup:
                undo.callback(backup.replace, target)
            elif is_new:
                undo.callback(target.unlink)
        undo.pop_all()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file too large to hold. It takes the place of `path` only if the block ends well."""
    check_writable(path)
    with explaining("write", path), ExitStack() as cleanup:
        target = Path(os.path.realpath(path))
        with _drafting(target, cleanup) as file:
            yield file
        Path(file.name).replace(target)


def _draft(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    with _drafting(target, cleanup) as file:
        file.write(content)
    return Path(file.name)


@contextmanager
def _drafting(target: Path, cleanup: ExitStack) -> Iterator[BinaryIO]:
    draft = target.with_name(f".bpe-{os.urandom(6).hex()}.tmp")
    with draft.open("xb") as file:
        cleanup.callback(draft.unlink, missing_ok=True)
        yield file
        if file.tell():  # `check_writable` drafts nothing, and need not wait for the disk
            file.flush()
            os.fsync(file.fileno())
    with suppress(OSError):  # there is no old file, or its file system has no modes
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
