"""The Lab view, as a student and an instructor use it."""

import html
import re
import zipfile
from pathlib import Path

import pytest
from planted import PAST_END, PLANTED, SOLUTIONS, edited
from playground_page import Playground, upload
from playwright.sync_api import expect

import bpe
from bpe.cli import main
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lab.mistakes import MISTAKES, UNSTEADY

RIGHT = SOLUTIONS["scratch_plain"]
WRONG = edited("scratch", *PAST_END)


def run(app: Playground, source: str) -> str:
    app["lab-file"].set_input_files(upload("mine.py", source))
    app["lab-run"].click()  # at once: Run waits for the file
    return app.settle()["lab-result"].get_attribute("data-value")


def editor(app: Playground):
    return app.box("Your code")


def statuses(app: Playground) -> list[str]:
    stages = app.window.locator("[data-stage]")
    return stages.evaluate_all("all => all.map((stage) => stage.dataset.status ?? '')")


def test_a_student_goes_from_the_starter_to_a_tokenizer_of_their_own(visit, page, tmp_path):
    app = visit(view="lab", corpus="wikipedia")
    expect(app["train"]).to_be_hidden()
    task = app.region("Task")
    expect(task).to_contain_text("get_pairs([97, 97, 97, 98, 97, 98])")
    expect(task).not_to_contain_text("n - 1 pairs")
    app.press("Show a hint (2 left)")
    expect(task).to_contain_text("n - 1 pairs")

    # By keyboard alone: the editor indents, undoes, runs, and lets go of Tab after Escape.
    editor(app).focus()
    page.keyboard.press("ControlOrMeta+a")
    for line in ("def get_stats(ids):", "print('seen', ids)"):
        page.keyboard.type(line)
        page.wait_for_timeout(1000)  # indenting needs the parse, which a busy editor puts off
        page.keyboard.press("Enter")
    page.keyboard.type("return {}")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(app["lab-result"]).to_have_text("0 of 5 stages pass.")
    assert statuses(app.settle()) == ["fail", *["not written"] * 4]
    expect(app.region("Findings")).to_contain_text("seen [97, 97]")
    page.keyboard.press("ControlOrMeta+z")
    expect(editor(app)).not_to_contain_text("return {}")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(app["lab-file"]).to_be_focused()

    assert run(app, WRONG) == "fail"
    expect(app["lab-finding"]).to_contain_text("reads one place past the end")
    expect(page.locator(".cm-fault")).to_contain_text("if ids[i] == pair[0]")
    assert run(app, edited("scratch", "min(found, key=merges.get)", "found[0]")) == "fail"
    expect(app["lab-finding"].locator(".token")).to_have_text(["a", "bc", "ab", "c"])
    expect(page.locator(".cm-fault")).to_have_count(0)

    assert run(app, RIGHT) == "pass"
    assert app.save(app.button("Download the .py"), tmp_path).read_text() == RIGHT
    app.press("Train and time it")
    assert [row[0] for row in app.table("Training times")][-1] == "11 bytes"
    assert "–" not in app.table("Training times")[-1]
    expect(page.locator(".lines polyline")).to_have_count(3)
    app.press("Open it in the other views")
    ours = bpe.train("aaabdaaabac", merges=7, split="none")
    assert app.encode("aaabac") == ours.encode("aaabac")
    expect(app.view("Steps").window.get_by_role("tabpanel")).not_to_contain_text("unknown")


def test_code_is_saved_for_each_lab_and_has_a_way_back(visit, page):
    app = visit(view="lab")
    app.write_code("first = 'שלום'")
    app.choose("Lab", "cs336")
    expect(editor(app)).to_contain_text("def train_bpe")
    app.write_code("second = 2")
    app.settle().page.reload()
    expect(editor(app.settle())).to_have_text("second = 2")
    expect(editor(app.choose("Lab", "scratch"))).to_have_text("first = 'שלום'")

    app.open_files("lab-file", upload("a.py", bytes(range(256))))
    expect(app["error"]).to_contain_text("a.py")
    app.open_files("lab-file", upload("a.py", "third = 3\r\n".encode("utf-8-sig")))
    expect(editor(app)).to_have_text("third = 3")
    earlier = app.press("Earlier versions").window.get_by_role("dialog").get_by_role("listitem")
    earlier.filter(has_text="first = ").get_by_role("button", name="Restore").click()
    expect(editor(app.settle())).to_have_text("first = 'שלום'")


def test_code_goes_in_a_link_only_when_ticked_and_runs_only_when_asked(visit, page, site_url):
    app = visit().view("Lab")
    app.write_code("secret = 'solution'")
    app.choose("Lab", "minbpe").write_code("print('it ran')")
    without = app.share_link()
    app.press("Share").window.get_by_label("Your code in the lab").check()
    link = app.settle().box("Link").input_value()
    app.press("Close").write_code("mine = 1")
    app.settle()

    page.goto(without)
    expect(editor(app.settle())).to_have_text("mine = 1")
    page.goto(link)
    expect(editor(app.settle())).to_have_text("print('it ran')")
    expect(app.region("Code")).to_contain_text("This code came with the link")
    assert statuses(app) == [""] * 4
    expect(app.press("Run").region("Findings")).to_contain_text("it ran")
    expect(editor(app.press("Show my own code"))).to_have_text("mine = 1")
    page.goto(site_url)
    expect(editor(app.settle())).to_have_text("mine = 1")


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_it_works_in_an_embed_of_another_origin(page, site_url, serve_folder, tmp_path, sandbox):
    address = html.escape(f"{site_url}#embed=1&lock=1&view=lab&lab=minbpe&stage=regex")
    frame = f'<iframe src="{address}" width="360" height="600" {sandbox}></iframe>'
    (tmp_path / "index.html").write_text(f"<!doctype html>{frame}")
    page.goto(serve_folder(tmp_path).replace("127.0.0.1", "localhost"))
    expect(
        page.frame_locator("iframe").get_by_role("heading", name="RegexTokenizer")
    ).to_be_visible()
    app = Playground(page.frames[1])
    assert run(app, SOLUTIONS["minbpe_strings"]) == "pass"
    assert app.window.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.cold_start
def test_the_first_screen_downloads_nothing_of_the_lab(visit, context):
    fetched = []
    context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2].lower()))
    app = visit()
    before = set(fetched)
    assert run(app.view("Lab"), RIGHT) == "pass"
    for part in ("lab-", "lab.css", "runner.html", "harness.zip"):
        assert [name in before for name in set(fetched) if part in name][:1] == [False], part
        assert not any(part in name for name in before)


def marked_in_the_page_and_by_command(app, lab, sources, folder: Path):
    """Checks that both give the same sheet and the same feedback, and returns its pages."""
    (work := folder / "work").mkdir()
    for name, source in sources.items():
        (work / name).parent.mkdir(exist_ok=True)
        (work / name).write_text(source, "utf-8")
    app.press("Mark a class")["lab-class-folder"].set_input_files(work)
    expect(app.button("Download the marks")).to_be_visible(timeout=900_000)
    sheet, feedback = folder / "command.csv", folder / "command.zip"
    line = ["grade", work, "--lab", lab, "-o", sheet, "--feedback", feedback]
    assert main(list(map(str, line))) == 0

    def pages(path):
        return {page.name: page.read_text("utf-8") for page in zipfile.Path(path).iterdir()}

    assert app.save(app.button("Download the marks"), folder).read_bytes() == sheet.read_bytes()
    assert pages(app.save(app.button("Feedback for each student"), folder)) == pages(feedback)
    return pages(feedback)


def test_a_class_is_marked_in_the_page_as_by_the_command(visit, tmp_path):
    sources = {
        "=1+1.py": WRONG.partition("def train")[0],
        "Jane Doe_11_assignsubmission_file_bpe.py": RIGHT.partition("def train")[0],
        "Al_12_assignsubmission_file_/<b>.py": "import os\nos._exit(0)",
        "README.md": "",
    }
    app = visit(view="lab")
    marked_in_the_page_and_by_command(app, "scratch", sources, tmp_path)
    assert [(row[0], row[2], row[8]) for row in app.table("Marks")] == [
        *(("=1+1.py", "=1+1.py", "1"), ("Al", "<b>.py", "0"), ("Jane Doe", "bpe.py", "2"))
    ]


def test_lists_of_merges_are_marked_in_homework(visit, page):
    app = visit(view="homework", corpus="wikipedia")
    page.get_by_text("For instructors: mark a whole class").click()
    lists = [upload("ann.txt", "97 97\n256 97\n257 98"), upload("bo.txt", "97 97\n257 98")]
    rows = app.open_files("lab-class-files", lists).table("Marks")
    assert [row[2:4] for row in rows] == [["pass", "3"], ["fail", "1"]]
    assert "it is missing" in rows[1][-1]


@pytest.mark.slow
@pytest.mark.parametrize("lab", LABS)
def test_page_and_command_agree_on_every_solution_and_planted_mistake(visit, tmp_path, lab):
    sources = {f"{name}.py": source for name, source in SOLUTIONS.items() if name.startswith(lab)}
    planted = [each for each in PLANTED if each.lab == lab]
    sources |= {f"{each.stage}-{number}.py": each.source for number, each in enumerate(planted)}
    pages = marked_in_the_page_and_by_command(visit(lab=lab), lab, sources, tmp_path)
    assert len(pages) == len(sources)
    feedback = html.unescape(re.sub("</?code>", "`", "".join(pages.values())))
    for name in {name for each in planted for name in each.mistakes.strip("*").split()} - {"?"}:
        sentence = UNSTEADY if name == "unsteady" else MISTAKES[name].sentence
        assert sentence.partition("{")[0] in feedback
