"""An assignment on the page: a student's points, a class's marks, and a course site's score."""

import csv
import random
import re
import shutil
from pathlib import Path

import pytest
from npm_packages import npm_package
from planted import edited
from playground_page import PATIENCE_MS, Playground, upload
from playwright.sync_api import expect

from bpe import cli
from bpe.catalogue.entries import ENTRIES

FIXTURES = Path(__file__).parents[1] / "fixtures/assignments"
# By the fixture's rules, another tie rule is allowed, but merging in place costs that stage.
CODE = edited(
    "scratch",
    *("max(counts, key", "max(sorted(counts), key"),
    *("    return merged", "    ids[:] = merged\n    return merged"),
)
LESSON = """# Cats
## Pick
### Question
Which?
- [x] 猫
- [ ] dog
## Count
```page
text: cat
```
### Question
How many bytes?
```answer
number: bytes()
```
"""
PLAYER = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script>
<iframe width="1200" height="700"></iframe>
<script>
function launch(saved) {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(saved);
  document.querySelector("iframe").src = "package/index.html";
}
</script>"""


def opened(visit, name):
    app = visit(view="lessons")
    return app.open_files("lesson-file", FIXTURES / name)


def says(app, words):
    expect(app["assignment-points"]).to_have_text(words, timeout=PATIENCE_MS)


def marked(app, files, folder):
    app.region("Lesson").get_by_text("For instructors").click()
    app.window.get_by_role("button", name="Mark a class").click()
    app.open_files("lab-class-files", [upload(*each) for each in files.items()])
    app.button("Download the marks").wait_for(timeout=PATIENCE_MS)
    sheet = app.save(app.button("Download the marks"), folder).read_text("utf-8-sig")
    return [row["points"] for row in csv.DictReader(sheet.splitlines())]


@pytest.mark.slow
def test_a_student_sees_the_points_that_their_code_gets_in_marking(visit, tmp_path):
    app = opened(visit, "version-1-lab.md")
    says(app, "Press Run to see your points, out of 6.5.")
    expect(app.window.locator("[data-stage]")).to_have_count(3)
    app.write_code(CODE).press("Run")
    says(app, "You have 5 of 6.5 points.")
    app.write_code("x = 1")
    says(app, "Press Run to see your points, out of 6.5.")
    assert marked(app, {"ann.py": CODE, "bo.py": "x = 1"}, tmp_path) == ["5", "0"]


def test_work_by_hand_is_kept_checked_handed_in_and_printed(visit, page, tmp_path):
    app = opened(visit, "version-1-by-hand.md")
    app.box("Your name").fill("Ann Lee")
    assert app.settle().table("Your corpus")[0] == ["newest", "7"]
    app.box("Your merges").fill("w e\nn e\nl o")
    says(app.press("Check"), "You have 5 of 10 points.")
    page.reload()
    expect(app.settle().box("Your merges")).to_have_value("w e\nn e\nl o")
    handed = app.save(app.button("Download, to hand in"), tmp_path).read_text("utf-8")
    assert marked(app, {"a.txt": handed, "b.txt": "# name: Bo\nx y"}, tmp_path) == ["5", "0"]
    app.box("The students' names").fill("Ann Lee")
    answers = app.save(app.button("Answers to print"), tmp_path)
    assert "<td>wi<td>d<td>8" in answers.read_text("utf-8")


@pytest.fixture
def course_site(context, profile, serve_folder, tmp_path):
    """Plays a package in scorm-again. Each launch is in a browser that has nothing stored."""
    api = npm_package("scorm-again@3.4.3", tmp_path) / "dist/scorm12.js"
    shutil.copy(api, tmp_path)
    (tmp_path / "player.html").write_text(PLAYER)
    address = serve_folder(tmp_path, wasm_type="application/octet-stream")

    class CourseSite:
        def upload(self, *arguments):
            zipped = str(tmp_path / "package.zip")
            assert cli.main(["package", *map(str, arguments), "--for", "scorm", "-o", zipped]) == 0
            shutil.unpack_archive(zipped, tmp_path / "package")

        def launch(self, saved):
            profile.reset()
            self.page = context.new_page()
            self.page.set_viewport_size({"width": 1280, "height": 800})
            self.page.goto(address + "player.html")
            self.page.evaluate("launch", saved)
            return self.playground()

        def playground(self):
            frame = self.page.frame_locator("iframe").locator("iframe").element_handle()
            return Playground(frame.content_frame()).settle()

        def leave(self, score, status):
            self.page.wait_for_function("score => API.cmi.core.score.raw === score", arg=score)
            self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
            self.page.wait_for_function("API.isTerminated()")
            saved = self.page.evaluate("API.renderCMIToJSONObject().cmi")
            assert (saved["core"]["lesson_status"], saved["core"]["exit"]) == (status, "suspend")
            assert len(saved["suspend_data"]) <= 4096
            self.page.close()
            kept = {name: saved["core"][name] for name in ("lesson_location", "lesson_status")}
            core = kept | {"entry": "resume", "score": {"raw": score}}
            return {"core": core, "suspend_data": saved["suspend_data"]}

    return CourseSite()


@pytest.mark.slow
def test_packaged_lessons_are_left_resumed_and_finished(course_site, site_dir, tmp_path):
    (tmp_path / "cats.md").write_text(LESSON, "utf-8")
    (tmp_path / "dogs.md").write_text(
        LESSON.partition("## Count")[0].replace("Cats", "Dogs"), "utf-8"
    )
    settings = "assignment-format: 1\nlessons: cats, dogs\npoints: dogs 6"
    (tmp_path / "both.md").write_text(f"---\n{settings}\n---\n# Pets\nDo **both**.")
    # The catalogue is most of the site, and takes seconds to pack.
    catalogue = shutil.ignore_patterns(*(f"{entry.name}.txt" for entry in ENTRIES))
    site = shutil.copytree(site_dir, tmp_path / "site", ignore=catalogue)
    course_site.upload("--assignment", tmp_path / "both.md", "--site", site)
    course_site.launch({}).press("猫").press("Next step")
    app = course_site.launch(course_site.leave("12.5", "incomplete"))
    expect(app.button("Step 1, answered")).to_be_visible()
    app.box("Your answer").fill("3")
    app.press("Check").window.parent_frame.get_by_role("button", name="Dogs (6)").click()
    course_site.playground().press("猫")
    course_site.leave("100", "passed")


@pytest.mark.slow
def test_a_packaged_lab_frames_a_hosted_copy_and_resumes_its_code(course_site, site_url):
    course_site.upload("--lab", "scratch", "--site", site_url)
    right = edited("scratch")
    app = course_site.launch({})
    says(app.write_code(right.partition("def train")[0]).press("Run"), "You have 2 of 5 points.")
    app = course_site.launch(course_site.leave("40", "incomplete"))
    status = app.window.parent_frame.get_by_role("status")
    expect(status).to_contain_text("40%")
    says(app.press("Run"), "You have 2 of 5 points.")
    long = f"{right}\n# {random.Random(1).randbytes(4000).hex()}"
    says(app.write_code(long).press("Run"), "You have 5 of 5 points.")
    expect(status).to_contain_text("too long for the course site")
    course_site.leave("100", "passed")


@pytest.mark.slow
def test_a_lessons_answers_get_the_same_sheet_on_the_page_and_in_the_command(visit, tmp_path):
    more = "\n## Task\n### Question\n~~~answer\ntask: tokens() == 1\n~~~\n~~~page\ntext: a b\n~~~"
    more += "\n## Code\n### Question\n~~~answer\nlab: scratch/merge\n~~~"
    (lesson := tmp_path / "cats.md").write_text(
        (FIXTURES / "cats.md").read_text("utf-8") + more, "utf-8"
    )
    app = opened(visit, lesson)
    app.window.get_by_role("button", name="with 4 bytes").click()
    app.press("Next step").box("Your answer").fill("2000")
    app.press("Check").press("Next step").window.locator(".pairs button").last.click()
    app.press("Next step").box("Your answer").fill("Because\nof 猫")
    app.press("Next step").fill("text", " whale")
    app.press("Next step").write_code(edited("scratch") + "# ;=\x85").press("Run")
    expect(app["lesson-verdict"]).to_have_text("Done.", timeout=PATIENCE_MS)
    expect(app.press("Finish")["lesson-score"]).to_contain_text("of 5 questions right")
    right = app["lesson-score"].text_content().split()[2]
    (tmp_path / "work/ann").mkdir(parents=True)
    app.save(app.button("Download my answers"), tmp_path / "work/ann")
    app.region("Lesson").get_by_role("button", name="Mark a class").click()
    app.open_files("lab-class-folder", tmp_path / "work")
    app.button("Download the marks").wait_for(timeout=PATIENCE_MS)
    sheet = app.save(app.button("Download the marks"), tmp_path).read_text("utf-8-sig")
    (row,) = csv.DictReader(sheet.splitlines())
    assert (row["points"], row["notes"]) == (right, "Why: “Because of 猫”")
    arguments = [tmp_path / "work", "--lesson", lesson, "-o", tmp_path / "own.csv"]
    assert cli.main(["grade", *map(str, arguments)]) == 0
    assert (tmp_path / "own.csv").read_text("utf-8-sig") == sheet


def test_the_editor_names_the_lessons_that_students_would_not_find(visit):
    source = "---\nassignment-format: 1\nlessons: bytes, merge\n---\n# Week 1"
    app = visit().press("Lesson editor")
    app.box("The lesson, in Markdown").fill(source)
    expect(app["lesson-mistakes"]).to_contain_text("Line 3: This site has no lesson “merge”.")


def test_an_assignment_of_lessons_counts_what_was_done_in_them(visit, page):
    source = "---\nassignment-format: 1\nlessons: subwords\npoints: subwords 7\n---\n# Week 1"
    app = visit(view="lessons").open_files("lesson-file", upload("week.md", source))
    says(app, "You have 0 of 7 points.")
    app.region("Lesson").get_by_role("listitem").get_by_role("button").click()
    app.settle().window.locator(".lesson-steps").get_by_role("button").first.wait_for()
    while app["lesson-question"].get_attribute("data-kind") != "choice":
        app.press("Next step")
    for option in app.window.locator(".options button").all():
        option.click()
    page.go_back()
    expect(app["assignment-points"]).to_have_text(re.compile(r"You have 1\.?\d* of 7 points"))
