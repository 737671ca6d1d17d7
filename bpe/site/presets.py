"""What the tokenizers and the corpora on offer have in common."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Credit(NamedTuple):
    name: str
    about: str
    licence: str


@dataclass(frozen=True)
class Preset:
    id: str  # empty for a course's file, until `with_course_ids` gives it one
    name: str
    data: bytes
    course: bool = False
    details: dict[str, object] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()  # other ids that links may give for it
    more_files: dict[str, bytes] = field(default_factory=dict)  # by names that tell their roles
    credit: Credit | None = None

    def files(self, folder: str) -> dict[str, bytes]:
        # Hosts compress .txt files, whatever is in them.
        more = {f"{folder}/{self.id}.{role}.txt": data for role, data in self.more_files.items()}
        return {f"{folder}/{self.id}.txt": self.data} | more

    def listing(self, folder: str) -> dict[str, object]:
        """The entry that the page reads."""
        url, *more = files = self.files(folder)
        optional = {"moreUrls": more, "aliases": self.aliases}
        return {
            "id": self.id,
            "name": self.name,
            "url": url,
            "bytes": sum(map(len, files.values())),
            "course": self.course,
            **{key: value for key, value in optional.items() if value},
            **self.details,
        }
