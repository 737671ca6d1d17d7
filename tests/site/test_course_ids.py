"""Links hold the ids of a course's files, so no rebuild may pass an id to another file."""

import unicodedata

from bpe.site.course_ids import with_course_ids
from bpe.site.presets import Preset


def listing(names, earlier=(), built_in=("gpt2", "qwen")):
    presets = [Preset(id, id.upper(), b"") for id in built_in]
    presets += [Preset("", name, b"", course=True) for name in names]
    return [each.listing("tokenizers") for each in with_course_ids("tokenizers", presets, earlier)]


def names_by_id(entries):
    pairs = [
        (id, each["name"]) for each in entries for id in (each["id"], *each.get("aliases", ()))
    ]
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def test_an_id_follows_from_the_name_alone():
    names = ["Лекция", "Семинар", "Неделя 1", "Week 1", "week_1", "Week 2", "café", "cafè"]
    ids = {each["name"]: each["id"] for each in listing(names)}
    assert ids == {each["name"]: each["id"] for each in listing(names[::-1])}
    assert len(set(ids.values())) == len(ids)
    assert all(id.isascii() for id in ids.values())
    assert ids["Week 2"] == "week-2"
    assert listing([unicodedata.normalize("NFD", "café")])[-1]["id"] == ids["café"]


def test_the_ids_of_version_1_still_work():
    known = names_by_id(listing(["Лекция", "Семинар", "GPT2", "Qwen", "notes", "notes"]))
    released = {"course": "Лекция", "course-2": "Семинар", "gpt2-2": "GPT2", "qwen": "Qwen"}
    assert known.items() >= (released | {"notes": "notes", "notes-2": "notes"}).items()
    assert known["built-in-qwen"] == "QWEN"


def test_a_rebuild_keeps_each_id_with_its_file():
    released = [
        {"id": "course", "name": "Лекция", "course": True},
        {"id": "course-2", "name": "Семинар", "course": True},
    ]
    second = listing(["Введение", "Семинар", "Лекция"], released)
    assert names_by_id(second).items() >= {"course": "Лекция", "course-2": "Семинар"}.items()
    third = names_by_id(listing(["Семинар", "Введение"], second))
    assert third == {id: name for id, name in names_by_id(second).items() if name != "Лекция"}
