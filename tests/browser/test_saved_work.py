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


def test_the_shelf_keeps_named_tokenizers(visit):
    app = visit().fill("text", "aaab").choose("Corpus", "wikipedia").train()
    keep(app, "week 1")
    expect(app.press("Keep")["error"]).to_contain_text("already has")
    app.press("Close").choose("Tokenizer", "gpt2")
    assert reloaded(app).choose("Tokenizer", "shelf:week 1").ids() == [258]
    assert app.tokenizer_name() == "week 1"

    app.press("Shelf").press("Remove").press("Remove for good?")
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
