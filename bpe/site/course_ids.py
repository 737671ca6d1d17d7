"""Ids for a course's own files. Links hold them, so an id must never pass to another file.

An id follows from the file's name alone: "Week 1" is week-1. Where Latin letters do not tell the
name, a hash of it is added: "Неделя 1" is 1-bfc014. The first release told such names apart by
their order, as course and course-2, and the ids that it gave are kept as aliases.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any

from bpe.site.presets import Preset

Listing = Sequence[Mapping[str, Any]]

# At first a course's file could take any id but these, so it wins over later built-in ones.
_FIRST_IDS = {
    "tokenizers": {"moby-dick", "gpt2", "cl100k", "o200k"},
    "corpora": {"moby-dick", "languages", "code", "harbour", "wikipedia", "cs336", "hf-course"},
}


def with_course_ids(folder: str, presets: Sequence[Preset], earlier: Listing) -> list[Preset]:
    """`earlier` lists the same folder in the site that is being replaced, if there is one."""
    course = [preset for preset in presets if preset.course]
    names = [preset.name for preset in course]
    given = _ids_in(earlier, names) or [
        [id] for id in _apart(map(_slug, names), _FIRST_IDS[folder])
    ]
    slugs = Counter([*map(_slug, names), *_FIRST_IDS[folder]])
    owners = {id: index for index, ids in enumerate(given) for id in ids}
    own_ids = (
        _slug(name)
        if _is_told_by_slug(name) and slugs[_slug(name)] == 1 and owners.get(_slug(name), at) == at
        else _with_hash(_composed(name))
        for at, name in enumerate(names)
    )
    named = [
        replace(preset, id=id, aliases=tuple(old for old in olds if old != id))
        for preset, id, olds in zip(course, _apart(own_ids, ()), given, strict=True)
    ]
    taken = {id for preset in named for id in (preset.id, *preset.aliases)}
    return [*(_giving_way(preset, taken) for preset in presets if not preset.course), *named]


def _ids_in(earlier: Listing, names: Sequence[str]) -> list[list[str]]:
    """The ids that each name had there, or [] if that site had no files of a course."""
    listed = defaultdict(list)
    for entry in earlier:
        if entry["course"]:
            listed[_composed(entry["name"])].append([entry["id"], *entry.get("aliases", ())])
    if not listed:
        return []
    return [same.pop(0) if (same := listed[_composed(name)]) else [] for name in names]


def _apart(ids: Iterator[str], reserved: Collection[str]) -> Iterator[str]:
    taken = set(reserved)
    for id in ids:
        candidates = (id, *(f"{id}-{number}" for number in range(2, len(taken) + 2)))
        taken.add(free := next(each for each in candidates if each not in taken))
        yield free


def _giving_way(preset: Preset, taken: Collection[str]) -> Preset:
    id = f"built-in-{preset.id}" if preset.id in taken else preset.id
    return replace(preset, id=id, aliases=tuple(old for old in preset.aliases if old not in taken))


def _slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60] or "course"


def _with_hash(name: str) -> str:
    return f"{_slug(name)}-{sha256(name.encode(errors='replace')).hexdigest()[:6]}"


def _is_told_by_slug(name: str) -> bool:
    return name.isascii() and len(name) <= 60 and any(map(str.isalnum, name))


def _composed(name: str) -> str:
    """macOS may spell й in a file's name as и and an accent."""
    return unicodedata.normalize("NFC", name)
