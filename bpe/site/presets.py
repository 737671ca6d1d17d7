"""What the tokenizers and the corpora on offer have in common."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    data: bytes
    course: bool = False
    details: dict[str, object] = field(default_factory=dict)

    def url(self, folder: str) -> str:
        # Hosts compress .txt files, whatever is in them.
        return f"{folder}/{self.id}.txt"

    def listing(self, folder: str) -> dict[str, object]:
        """The entry that the page reads."""
        return {
            "id": self.id,
            "name": self.name,
            "url": self.url(folder),
            "bytes": len(self.data),
            "course": self.course,
            **self.details,
        }


def course_id(path: Path, others: Iterable[Preset]) -> str:
    """An id after the file's name that is safe in a URL and not taken."""
    stem = re.sub(r"[^a-z0-9]+", "-", path.stem.lower()).strip("-")[:60] or "course"
    taken = {preset.id for preset in others}
    candidates = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 2)))
    return next(candidate for candidate in candidates if candidate not in taken)
