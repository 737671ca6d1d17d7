"""What a reload brings back, and the shelf."""

from pathlib import Path

import pytest
from playground_page import Playground, upload
from playwright.sync_api import expect

RELEASED = Path(__file__).parents[1] / "fixtures" / "web"

FORBIDDEN = """for (const name of ["indexedDB", "localStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FULL = """IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
  throw new DOMException("", "QuotaExceededError");
};"""
STORE = """(entries) => new Promise((resolve) => {
  const revive = (name, value) => name === "data" ? new TextEncoder().encode(value) : value;
  const opening = indexedDB.open("bpe-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("saved");
  opening.onsuccess = () => {
    const writing = opening.result.transaction("saved", "readwrite");
    for (const [key, value] of Object.entries(JSON.parse(entries, revive))) {
      writing.objectStore("saved").put(value, key);
    }
    writing.oncomplete = resolve;
  };
})"""


def reloaded(app: Playground) -> Playground:
    app.page.reload()
    return app.settle()


def keep(app: Playground, name: str) -> None:
    app.press("Shelf").box("Keep this tokenizer as").fill(name)
    app.press("Keep")


def test_work_survives_a_reload_and_other_peoples_links(visit):
    app = visit().open_files("corpus-file", upload("mine.txt", "aaabdaaabac"))
    assert app.choose("Split", "none").train("259").encode("aaabc") == [258, 99]
    assert reloaded(app).ids() == [258, 99]
    expect(app.menu("Corpus").locator("option:checked")).to_have_text("mine.txt")
    expect(app["vocab-size"]).to_have_value("259")

    visit(text="a link's text").fill("text", "edited")
    expect(reloaded(app)["text"]).to_have_value("edited")
    assert visit().ids() == [258, 99]

    app.press("Start over").press("Discard your text and settings?")
    assert reloaded(app)["text"].input_value().startswith("Call me Ishmael")


def test_two_tabs_keep_their_own_work_and_a_third_takes_the_latest(visit, context, site_url):
    def new_tab():
        tab = context.new_page()
        tab.goto(site_url)
        return Playground(tab).settle()

    first, second = visit(), new_tab()
    first.choose("Corpus", "wikipedia").train().fill("text", "aaab")
    second.fill("text", "second")
    assert reloaded(first).ids() == [258]
    expect(new_tab()["text"]).to_have_value("second")


def test_a_link_followed_again_shows_as_meant_and_offers_the_earlier_work(visit, page):
    for _ in range(2):
        page.goto("about:blank")
        app = visit(lesson="split")
        expect(app.button("Resume my work")).to_have_count(0)
    app.fill("text", "my answer")
    page.goto("about:blank")
    assert visit(lesson="split")["text"].input_value().startswith("The harbour cat")
    expect(app.press("Resume my work")["text"]).to_have_value("my answer")


def test_work_and_recent_tokenizers_outlast_lessons_reloads_and_the_back_button(visit, page):
    app = visit(corpus="wikipedia").train().choose("Tokenizer", "gpt2").fill("text", "aaab")
    app.view("Lessons").page.get_by_role("button", name="Why split first").click()
    reloaded(app.settle().fill("text", "in the lesson")).press("Back to my work")
    assert app.view("Encode").choose("Tokenizer", "recent:aaabdaaabac · 259").ids() == [258]
    page.go_back()
    expect(app["text"]).to_have_value("in the lesson")


def test_the_shelf_keeps_named_tokenizers(visit):
    app = visit().fill("text", "aaab").choose("Corpus", "wikipedia").train()
    keep(app, "week 1")
    expect(app.press("Keep")["error"]).to_contain_text("already has")
    app.press("Close").choose("Tokenizer", "gpt2")
    assert reloaded(app).choose("Tokenizer", "shelf:week 1").ids() == [258]
    assert app.tokenizer_name() == "week 1"

    app.press("Shelf").press("Remove").press("Take it off the shelf?")
    expect(reloaded(app).menu("Tokenizer").locator("[label='Your shelf']")).to_have_count(0)


@pytest.mark.parametrize("storage", [FORBIDDEN, FULL], ids=["forbidden", "full"])
def test_all_works_without_storage(visit, page, storage):
    page.add_init_script(storage)
    app = visit().choose("Corpus", "wikipedia").train().press("Switch between light and dark")
    assert app.encode("aaab") == [258]
    expect(page.get_by_text("a reload will not keep your work")).to_be_visible()
    keep(app, "for now")
    expect(app["error"]).to_contain_text("Download the tokenizer to keep it")
    app.press("Close").choose("Tokenizer", "gpt2")
    assert app.choose("Tokenizer", "shelf:for now").ids() == [258]


def test_work_saved_in_version_1_opens_whole(visit, page, site_url):
    page.goto(f"{site_url}credits.html")
    page.evaluate(STORE, (RELEASED / "saved-work-v1.json").read_text("utf-8"))
    app = visit()
    expect(app["decision"]).to_contain_text("Merge 2: a + b → ab")
    expect(app.box("Text to train on")).to_have_value("aaabdaaabac")
    assert app.view("Encode").ids() == [256, 257, 100, 231, 140, 171, 259]
    assert app.choose("Tokenizer", "shelf:week 1").ids() == [258, 100, 231, 140, 171, 259]
    assert app.choose("Tokenizer", "recent:Your corpus · 259").tokenizer_name().endswith("259")
