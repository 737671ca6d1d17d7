"""What `bpe package` writes for each platform."""

import re
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from bpe.errors import BpeError, quoted
from bpe.site.assembly import build_site
from bpe.site.lesson_values import lesson_path, read_lessons
from bpe.site.packages.gradescope import gradescope_files
from bpe.site.packages.scorm import Sco, scorm_files
from bpe.site.wheels import pack_zip
from bpe.site.workspace import Files
from bpe.teaching.assignments.answers import questions_of
from bpe.teaching.assignments.paper import sheets_page
from bpe.teaching.assignments.reading import ANY_SITE, read_assignment, read_file
from bpe.teaching.assignments.rules import LessonRules
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lessons.tree import Element, Lesson
from bpe.teaching.marks import rounded

_WHOLE_LAB = "---\nassignment-format: 1\nlab: {0.id}\n---\n\n# {0.title}\n\n{0.about}\n"


def read_work(lab: str | None, path: Path) -> tuple[str, Lesson]:
    if not lab:
        return read_file(path)
    source = _WHOLE_LAB.format(LABS[lab])
    return source, read_assignment(source, ANY_SITE)


def to_print(lesson: Lesson, names: str, *, with_answers: bool) -> bytes:
    rules = lesson.get("rules")
    if not rules or rules["kind"] != "by hand":
        raise BpeError("Only work by hand can be printed. Give an assignment with merges: in it.")
    return sheets_page(lesson["title"], rules, names, with_answers=with_answers)


def for_gradescope(source: str, lesson: Lesson, folder: Path) -> tuple[bytes, str]:
    """With what to do next. `folder` holds the lessons that an assignment names."""
    if not (rules := lesson.get("rules")):
        raise BpeError("Gradescope takes a lab or an assignment. Name the lesson in an assignment.")
    files = {}
    if rules["kind"] == "lessons":
        lessons = _lessons(rules, folder)
        files = {path.name: part.source.encode() for path, part in lessons.items()}
        points = sum(part.points for part in lessons.values())
    else:
        points = sum(rules["points"].values()) if rules["kind"] == "lab" else rules["points"]
    scripts = ("setup.sh", "run_autograder")
    data = pack_zip(gradescope_files(source, files), zipfile.ZIP_DEFLATED, executable=scripts)
    return data, f"On Gradescope, set the autograder's points to {points:g}."


def for_scorm(source: str, lesson: Lesson, folder: Path, site: str | None) -> tuple[bytes, str]:
    words, parts = list[Element | str](), [Sco(lesson["title"], source)]
    if (rules := lesson.get("rules")) and rules["kind"] == "lessons":
        words, parts = lesson["steps"][0]["text"], [*_lessons(rules, folder).values()]
    framed = site.partition("#")[0] if site and re.match("https?://", site) else _site_files(site)
    data = pack_zip(scorm_files(lesson["title"], words, parts, framed), zipfile.ZIP_DEFLATED)
    return data, "Its score is computed in the student's browser, so it suits practice, not exams."


def _lessons(rules: LessonRules, folder: Path) -> dict[Path, Sco]:
    parts = {}
    for name, points in rules["points"].items():
        source, lesson = read_file(path := lesson_path(name, folder))
        own = questions_of(read_lessons({**rules, "points": {name: points}}, folder)["lessons"])
        parts[path] = Sco(lesson["title"], source, rounded(sum(each["points"] for each in own)))
    return parts


def _site_files(built: str | None) -> Files:
    with TemporaryDirectory(prefix="bpe-site-") as temporary:
        folder = Path(built or temporary)
        if not built:
            build_site(folder)
        if not (folder / "offline.json").is_file():
            raise BpeError(
                f"{quoted(str(built), 200)} is no playground. Give a folder that bpe site built, "
                "or an address that starts with https://."
            )
        files = (path for path in sorted(folder.rglob("[!.]*")) if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
