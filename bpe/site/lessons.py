"""The lessons that the site offers. The build reads them, so their text needs no Python."""

import json
import re
import unicodedata
import warnings
from collections.abc import Iterable
from pathlib import Path

from bpe.catalogue.entries import BY_NAME
from bpe.errors import BpeError, BpeWarning
from bpe.site.formula_check import FormulaCheck
from bpe.site.presets import Preset
from bpe.teaching.assignments.reading import ANY_SITE, mistakes_in, read_file
from bpe.teaching.lessons.settings import Offer

# 12-bytes.md is the second lesson of day 1, and has the id bytes.
OUR_LESSONS = sorted(Path(__file__).with_name("week").glob("*.md"))


def checked_lessons(course: Iterable[Path]) -> list[Path]:
    """Finds most mistakes at once, before the long build knows what the site offers."""
    paths = list(course)
    for path in paths:
        _read(path, ANY_SITE)
    return paths


def lessons_file(course: Iterable[Path], offer: Offer, tokenizers: Iterable[Preset] = ()) -> bytes:
    """A course's lessons come first. One that has the id of one of ours takes its place."""
    listed: dict[str, dict[str, object]] = {}
    check = FormulaCheck(tokenizers)
    for path in course:
        id = re.sub(r"[\s.:]+", "-", unicodedata.normalize("NFC", path.stem).lower())
        if id in listed:
            raise BpeError(f"Two lessons would have the id {id}. Rename {path}.")
        listed[id] = {"id": id, "course": True, **_read(path, offer, check)}
    for path in OUR_LESSONS:
        number, _, id = path.stem.partition("-")
        if id not in listed and (read := _read_ours(path, offer)):
            listed[id] = {"id": id, "course": False, "day": int(number[0]), **read}
    return json.dumps([*listed.values()], separators=(",", ":")).encode()


def _read_ours(path: Path, offer: Offer) -> dict[str, object] | None:
    """None if it needs a tokenizer of the catalogue that this build could not get."""
    try:
        return _read(path, offer)
    except BpeError:
        _read(path, offer._replace(tokenizers=[*offer.tokenizers, *BY_NAME]))
    message = f"The site leaves out the lesson {path.stem}, whose tokenizer it lacks."
    warnings.warn(message, BpeWarning, stacklevel=1)
    return None


def _read(path: Path, offer: Offer, check: FormulaCheck | None = None) -> dict[str, object]:
    source, lesson = read_file(path, offer)
    if check and (mistakes := list(check.mistakes(lesson))):
        raise mistakes_in(path, mistakes)
    return {"source": source, "lesson": lesson}
