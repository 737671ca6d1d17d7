"""Writes files so that a failure or an interruption leaves the old ones whole."""

import os
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path


def write_all(files: Mapping[Path, bytes]) -> None:
    """Write every file in full beside its place, and only then move them all in."""
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a pipe or a device, which must not be replaced
            else:
                target = Path(os.path.realpath(path))
                drafts[target] = _draft(target, content, cleanup)
        # No system swaps two files at once, so the first must be able to go back.
        earlier = [target for target in list(drafts)[:-1] if target.exists()]
        backups = {target: _draft(target, target.read_bytes(), cleanup) for target in earlier}
        with ExitStack() as undo:
            for target, draft in drafts.items():
                draft.replace(target)
                if target in backups:
                    undo.callback(backups[target].replace, target)
                elif target != next(reversed(drafts)):
                    undo.callback(target.unlink)
            undo.pop_all()


def _draft(target: Path, content: bytes, cleanup: ExitStack) -> Path:
    draft = target.with_name(f".bpe-{os.urandom(6).hex()}.tmp")
    with draft.open("xb") as file:
        cleanup.callback(draft.unlink, missing_ok=True)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(OSError):  # there is no old file, or its file system has no modes
        draft.chmod(stat.S_IMODE(target.stat().st_mode))
    return draft
