"""Playing lessons: the five kinds of question, saved progress, and the ways that they travel."""

import base64
import csv
import json
import zlib
from pathlib import Path

import pytest
from host_page import element, framed, iframe
from lesson_player import LessonPlayer
from playground_page import upload
from playwright.sync_api import expect
from saving_helpers import earlier_titles, new_tab, reloaded
from test_accessibility import AUDIT, OVERFLOW

import bpe
from bpe.teaching.lessons.settings import PARTS, VIEWS

TESTS = Path(__file__).parents[1]
VERSION_1 = (TESTS / "fixtures/lessons/version-1.md").read_text("utf-8")
SHORT = """# Short
## One
```page
text: abc
merges: 0
```
### Question
How many?
```answer
number: tokens()
```
## Two
```page
view: trace
text: second
```
### Question
Type a formula.
```answer
task: "=" in text
```
### Explanation
It has {{characters()}} characters.
"""
DROP = """(text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "dropped.md"));
  document.querySelector(".page").dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def published(host, text, name="lesson.md"):
    (host.folder / name).write_text(text, "utf-8")
    return host.address + name


def test_the_five_kinds_of_question_on_a_phone(visit, host, page, node_modules):
    page.set_viewport_size({"width": 360, "height": 640})
    app = visit(lesson=published(host, VERSION_1))
    lesson, faults = LessonPlayer(app), []
    page.evaluate((node_modules / "axe-core/axe.min.js").read_text("utf-8"))

    def go_on():
        faults.extend(page.evaluate(AUDIT) + ["overflow"] * bool(page.evaluate(OVERFLOW)))
        lesson.next()

    expect(lesson.panel).to_contain_text('GPT-2 spells "cat" with 1 token.')
    expect(lesson.question).to_be_in_viewport(ratio=1)
    assert lesson.shows_what_it_points_at()
    right = len(bpe.load("gpt2").encode("🐈"))
    # What the student does to the page leaves the answer as it is.
    app.fill("merges", "0").choose("Tokenizer", "cl100k")
    expect(lesson.type_number("many").verdict).to_contain_text("is not a number")
    expect(lesson.type_number("1,000").verdict).to_contain_text("1,000 is too high")
    expect(lesson.type_number(str(right)).question).to_contain_text("with 4 bytes")
    expect(lesson.verdict).to_be_in_viewport()
    go_on()

    assert app.tokenizer_name().startswith("cl100k")
    app.press("It has more letters.")
    expect(lesson.verdict).to_contain_text("It is a single character.")
    assert lesson.answer() == "GPT-2 was trained mostly on English."
    go_on()

    expect(app.press("Hint")["lesson-question"]).to_contain_text("Now it is 2 against 2.")
    lesson.answer()
    go_on()

    expect(app["decision"]).to_have_count(0)
    expect(app.press("h + u")["lesson-verdict"]).to_contain_text("occurs 10 times")
    assert lesson.answer() == "pu + n"
    expect(app["decision"]).to_contain_text("Merge 2: pu + n")
    go_on()

    lesson.answer((TESTS / "lab/solutions/scratch_plain.py").read_text("utf-8"))
    go_on()
    expect(app["lesson-score"]).to_have_text("You have 5 of 5 questions right.")
    assert faults + page.evaluate(AUDIT) == []


def test_progress_outlasts_reloads_joins_across_tabs_and_downloads(visit, context, page, tmp_path):
    app = visit(text="mine").view("Lessons").open_files("lesson-file", upload("a.md", SHORT))
    lesson, other = LessonPlayer(app), LessonPlayer(new_tab(context, page.url))
    lesson.type_number("2").type_number("3")
    other.next().app.fill("text", "x;=1+1").fill("text", "x")
    expect(other.question).to_contain_text("It has 6 characters.")
    other.app.page.close()

    # What the student typed in a step is kept when the next step replaces it.
    app.fill("text", "typed in step 1")
    expect(reloaded(lesson.next().app)["text"]).to_have_value("second")
    assert "typed in step 1" in earlier_titles(app)
    lesson.next().app.box("Your name").fill("=Zoë")
    sheet = app.save(app.button("Download my answers"), tmp_path).read_text("utf-8-sig")
    _, *rows = csv.reader(sheet.splitlines())
    assert json.loads(rows[1][-1])["settings"]["text"] == "x;=1+1"
    assert [row[:-1] for row in rows] == [
        ["'=Zoë", "Short", "1", "One", "number", "right", "3", "2", "no"],
        ["'=Zoë", "Short", "2", "Two", "task", "right", "text: x;'=1+1", "1", "no"],
    ]
    expect(app.press("Back to my work").view("Encode")["text"]).to_have_value("mine")

    # The same lesson, reached another way and with a new answer to its first question.
    page.evaluate(DROP, SHORT.replace("tokens()", "tokens() + 1"))
    expect(lesson.question).to_have_attribute("data-value", "unanswered")
    assert lesson.next().status() == "right"
    lesson.next().app.press("Clear my answers").press("Clear them for good?")
    assert LessonPlayer(reloaded(app)).next().status() == "unanswered"


def test_markup_in_a_lesson_stays_text(visit, host, page):
    markup = "<img src=x onerror=ran=1><script>ran=1</script>"
    links = "[a](javascript:ran=1) ![b](https://example.edu/b.png)"
    text = (
        f"# {markup}\n## {markup}\n{markup}\n\n{links} {{{{text}}}}\n```page\ntext: {markup}\n```\n"
        f"### Question\n{markup}\n- [x] {markup}\n  > {markup}\n- [ ] قطة\n"
        f"### Explanation\n{markup}"
    )
    lesson = LessonPlayer(visit(lesson=published(host, text)))
    assert lesson.answer() == markup
    assert lesson.panel.text_content().count(markup) == 8
    expect(lesson.panel).to_contain_text("[a](javascript:ran=1)")
    expect(lesson.panel.locator("img, script")).to_have_count(0)
    expect(lesson.panel.get_by_role("link")).to_have_attribute("href", "https://example.edu/b.png")
    assert page.evaluate("window.ran") is None


@pytest.mark.allow_console("404")
def test_a_lesson_that_cannot_be_played_says_why(visit, host):
    expect(visit(lesson="nope").region("Lesson")).to_contain_text("has no lesson “nope”")
    app = visit(lesson=host.address + "late.md")
    expect(app.region("Lesson")).to_contain_text("HTTP 404")
    published(host, SHORT.replace("merges: 0", "merge: 0"), "late.md")
    expect(app.press("Try again")["lesson-mistakes"]).to_contain_text("Line 5: There is no setting")
    source = app.press("Line 5")["lesson-source"]
    expect(source).to_be_focused()
    app.page.keyboard.type("merges: 1")
    expect(app.region("Lesson editor")).to_contain_text("2 steps, and no mistakes.")


def test_a_host_page_hears_of_progress(host, page, site_url):
    # The corpus is named relative to the lesson, and the lesson relative to the host page.
    published(host, "abababab", "corpus.txt")
    published(host, SHORT.replace("merges: 0", "corpus: corpus.txt\ntrain-merges: 1"))
    listen = """<script>
      events = []; messages = [];
      addEventListener("progress", ({ detail }) => events.push(detail));
      onmessage = ({ data }) => data.type === "bpe:progress" && messages.push(data);
    </script>"""
    silent = iframe(f"{site_url}#embed=1&lesson=bytes")
    host.open(listen + element(id="one", lesson="lesson.md", views="encode") + silent)
    lesson = LessonPlayer(framed(page, "one"))
    assert host.heard(1)[0]["ids"] == [256, 99]
    expect(lesson.type_number("2").next().app["traced-ids"]).to_be_visible()
    framed(page, 1)
    page.wait_for_function("events.at(-1).step === 2")
    events, messages = page.evaluate("[events, messages]")
    assert [(each["step"], each["right"]) for each in events] == [(1, 0), (1, 1), (2, 1)]
    assert messages == [{"type": "bpe:progress", **each} for each in events]
    first = {"step": 1, "title": "One", "kind": "number", "status": "right", "answer": "2"}
    assert events[-1]["answers"][0] == first | {"tries": 1, "sawAnswer": False}
    assert events[-1]["lesson"] == host.address + "lesson.md"

    page.reload()
    expect(framed(page, "one")["text"]).to_have_value("second")
    page.wait_for_function("events.length")
    assert page.evaluate("events[0]") == events[-1]


@pytest.mark.slow
def test_every_part_can_be_pointed_at_in_each_of_its_views(visit, host, page):
    page.set_viewport_size({"width": 360, "height": 640})
    # One view will do for a part that lies outside the views.
    wanted = [
        (view, part)
        for view in VIEWS
        for part, views in PARTS.items()
        if view in views and (len(views) < len(VIEWS) - 1 or view == "encode")
    ]
    steps = [
        f"## {view} {part}\n```page\nview: {view}\ncorpus: wikipedia\ntext: aaab\ntoken: 258\n"
        f"rivals:\npoint: {part}\n```\n"
        for view, part in wanted
    ]
    lesson, unseen = LessonPlayer(visit(lesson=published(host, "# Parts\n" + "".join(steps)))), []
    for each in wanted:
        unseen += [] if lesson.shows_what_it_points_at() else [each]
        lesson.next()
    assert unseen == []


def test_a_link_from_before_lessons_had_steps_keeps_its_work(visit):
    work = json.dumps({"view": "encode", "lesson": "bytes", "text": "my own"}).encode()
    state = base64.urlsafe_b64encode(zlib.compress(work)).decode().rstrip("=")
    app = visit(v="2", state=state)
    expect(app["lesson-next"]).to_be_visible()
    expect(app["text"]).to_have_value("my own")
    expect(app.press("Back to my work").region("Lesson")).to_have_count(0)
