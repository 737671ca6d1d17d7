"""Puts the site together."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from bpe.errors import BpeError
from bpe.site.corpora import corpus_presets
from bpe.site.course_ids import with_course_ids
from bpe.site.courses import courses
from bpe.site.credits import credits_page
from bpe.site.downloads import regex_wheel
from bpe.site.languages import language_files
from bpe.site.lessons import checked_lessons, lessons_file
from bpe.site.manual import manual_files
from bpe.site.offline import app_icons, with_listing
from bpe.site.output import check_destination, write_site
from bpe.site.page import bundle_scripts, earlier_site, index_page, picture_address
from bpe.site.runtime import build_runtime
from bpe.site.tokenizers import first_example, tokenizer_presets
from bpe.site.wheels import distribution, full_wheel, wheel_name
from bpe.site.workspace import Files, Workspace, open_workspace
from bpe.teaching.lessons.settings import Offer

StrPath = str | PathLike[str]


def build_site(
    directory: StrPath,
    *,
    tokenizers: Iterable[StrPath] = (),
    corpora: Iterable[StrPath] = (),
    lessons: Iterable[StrPath] = (),
    with_regex: StrPath | bool | None = None,
    address: str = "",
) -> None:
    """Builds the playground into `directory`, which is new, empty or an earlier site.

    `tokenizers`, `corpora` and `lessons` are files to offer beside the built-in ones. `with_regex`
    adds the `regex` package: True for Pyodide's own wheel, or the path of another. `address` is
    where the site will be, for the picture that chat programs show with a link.
    """
    destination, picture = Path(directory), picture_address(address)
    try:
        check_destination(destination)
        lesson_paths = checked_lessons(map(Path, lessons))
        with open_workspace() as workspace:
            regex = None
            if with_regex:
                regex = regex_wheel(workspace, None if with_regex is True else Path(with_regex))
            files = _site_files(
                workspace,
                (fspath(each) for each in tokenizers),
                map(Path, corpora),
                lesson_paths,
                regex,
                earlier_site(destination),
                picture,
            )
            write_site(destination, files)
    except OSError as error:
        raise BpeError(
            f"Cannot build {destination}: {error}. Check the path, its rights and the free space."
        ) from error


def _site_files(
    workspace: Workspace,
    tokenizers: Iterable[str],
    corpora: Iterable[Path],
    lessons: Iterable[Path],
    regex: Path | None,
    earlier: Mapping[str, Any],
    picture: str,
) -> Files:
    presets = {"corpora": corpus_presets(workspace, corpora)}
    # Node compiles while this process trains and measures.
    with ThreadPoolExecutor() as pool:
        compiling = pool.submit(build_runtime, workspace, regex)
        presets["tokenizers"] = tokenizer_presets(workspace, tokenizers)
        languages = language_files(workspace, presets["tokenizers"])
        runtime = compiling.result()
    bundle = bundle_scripts(workspace, runtime.manifest)

    files = bundle.files | runtime.files | manual_files(workspace) | app_icons(workspace)
    first_screen = [*runtime.essential]
    site: dict[str, object] = {
        "version": distribution().version,
        "wheel": wheel_name(),
        "regex": regex is not None,
        "hub": "https://huggingface.co",
        "courses": courses(),
        "example": first_example(workspace),
    }
    ids = {}
    for folder, unnamed in presets.items():
        offered = presets[folder] = with_course_ids(folder, unnamed, earlier.get(folder, ()))
        site[folder] = [preset.listing(folder) for preset in offered]
        ids[folder] = [id for preset in offered for id in (preset.id, *preset.aliases)]
        for preset in offered:
            files |= preset.files(folder)
        first_screen += offered[0].files(folder)
    credits = [preset.credit for preset in presets["tokenizers"] if preset.credit]
    files |= {
        wheel_name(): full_wheel(),
        "lessons.json": lessons_file(lessons, Offer(**ids), presets["tokenizers"]),
        **languages,
        "credits.html": credits_page(workspace, bundle.packages, regex, credits),
        "index.html": index_page((workspace.web / "index.html").read_text("utf-8"), site, picture),
        ".nojekyll": b"",
    }
    return with_listing(files, first_screen)
