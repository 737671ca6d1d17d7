"""The lab: one check and a whole class, with the commands and in the page."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Page

from benchmarks.browser.chromium import open_site, settle
from benchmarks.report import Row, within
from benchmarks.timing import check_equal

_SOLUTIONS = sorted((Path(__file__).parents[1] / "tests/lab/solutions").glob("scratch_*.py"))
_CLASS_SIZE = 30
# Half the class makes one of these mistakes, since a failure takes longer to explain than a pass.
_MISTAKES = [
    ("i + 1 < len(ids) and ", ""),
    ("if not counts:", "if False:"),
    ("list(text.encode())", "list(map(ord, text))"),
    ("min(found, key=merges.get)", "found[0]"),
    ('errors="replace"', ""),
]

_RUN = """async () => {
  const started = performance.now();
  document.querySelector("[data-testid=lab-run]").click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector("[data-testid=lab-result][data-value=pass]"));
  return (performance.now() - started) / 1000;
}"""


def checking_and_marking() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        files = _write_class(Path(folder))
        _check(_SOLUTIONS[-1])  # the first use downloads the isolated Python
        yield from map(_check, sorted(_SOLUTIONS[0].parent.glob("*_plain.py")))
        yield _grade(folder)
        with open_site() as site, site.page("#view=lab&lab=scratch") as page:
            settle(page)
            page.get_by_test_id("lab-file").set_input_files(_SOLUTIONS[-1])
            yield within("a warm check of `scratch` in the page", _warm_check(page), 1)
            yield within(f"marking {_CLASS_SIZE} submissions in the page", _page(page, files), 90)


def _write_class(folder: Path) -> list[Path]:
    right = [path.read_text("utf-8") for path in _SOLUTIONS]
    wrong = [right[-1].replace(*mistake) for mistake in _MISTAKES]
    files = [folder / f"student{number:02}.py" for number in range(_CLASS_SIZE)]
    for number, path in enumerate(files):
        sources = wrong if number % 2 else right
        path.write_text(sources[number // 2 % len(sources)], "utf-8")
    return files


def _bpe(*arguments: object) -> tuple[float, str]:
    """Its seconds and its output."""
    command, started = [sys.executable, "-m", "bpe", *map(str, arguments)], perf_counter()
    output = subprocess.check_output(command, encoding="utf-8-sig")
    return perf_counter() - started, output


def _check(solution: Path) -> Row:
    """It fails unless every stage passes."""
    lab = solution.name.partition("_")[0]
    return within(f"`bpe check`, the lab `{lab}`", _bpe("check", solution, "--lab", lab)[0], 8)


def _grade(folder: str) -> Row:
    seconds, marks = _bpe("grade", folder, "--lab", "scratch")
    passed = [row["stages passed"] == "5" for row in csv.DictReader(marks.splitlines())]
    check_equal("the students who pass", passed, [True, False] * (_CLASS_SIZE // 2))
    return within(f"`bpe grade`, {_CLASS_SIZE} submissions", seconds, 90)


def _warm_check(page: Page) -> float:
    times = []
    for _ in range(6):
        page.wait_for_timeout(5000)  # the next Python starts while the student reads and types
        times.append(page.evaluate(_RUN))
    seconds: float = median(times[1:])
    return seconds


def _page(page: Page, files: list[Path]) -> float:
    page.get_by_role("button", name="Mark a class").click()
    started = perf_counter()
    page.get_by_test_id("lab-class-files").set_input_files(files)
    page.get_by_text(f"marked {_CLASS_SIZE} of {_CLASS_SIZE}").wait_for()
    return perf_counter() - started
