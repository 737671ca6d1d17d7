"""Tabs, troubled storage, and what the page shows of the user's work."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin

from playground_page import Playground, upload
from playwright.sync_api import BrowserContext, Locator, expect

HOLD = """() => new Promise((resolve) => {
  const opening = indexedDB.open("bpe-playground");
  opening.onsuccess = () => {
    const store = opening.result.transaction("saved", "readwrite").objectStore("saved");
    const keepBusy = () => { store.get("").onsuccess = () => resolve(keepBusy()); };
    keepBusy();
  };
})"""

# IndexedDB is full for as long as localStorage has the key "full".
FILLABLE = """{
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...values) {
    if (localStorage.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, values);
  };
}"""


def new_tab(context: BrowserContext, address: str) -> Playground:
    page = context.new_page()
    page.add_init_script(FILLABLE)
    page.goto(address)
    return Playground(page).settle()


def duplicate(app: Playground) -> Playground:
    """Like the browser's own Duplicate, this copies sessionStorage."""
    with app.page.context.expect_page() as opened:
        app.page.evaluate("void open(location.href)")
    return Playground(opened.value).settle()


def reloaded(app: Playground) -> Playground:
    app.page.reload()
    return app.settle()


@contextmanager
def busy_storage(app: Playground) -> Iterator[None]:
    """Another tab holds a transaction open, and so every other has to wait."""
    other = app.page.context.new_page()
    other.goto(urljoin(app.page.url, "credits.html"))
    other.evaluate(HOLD)
    yield
    other.close()


@contextmanager
def full_storage(app: Playground) -> Iterator[None]:
    """For tabs from `new_tab`."""
    app.page.evaluate("localStorage.full = 1")
    yield
    app.page.evaluate("delete localStorage.full")


def train_on_file(app: Playground, name: str, text: str = "aaabdaaabac") -> str:
    """Gives the name of the tokenizer."""
    app.open_files("corpus-file", upload(name, text)).train("259")
    return f"{name} · 259"


def keep(app: Playground, name: str) -> Playground:
    app.press("Shelf").box("Keep this tokenizer as").fill(name)
    return app.press("Keep")


def options(app: Playground, menu: str, group: str = "") -> list[str]:
    within = f'optgroup[label="{group}"] ' if group else ""
    return app.menu(menu).locator(f"{within}option").all_text_contents()


def chosen(app: Playground, menu: str) -> Locator:
    return app.menu(menu).locator("option:checked")


def on_screen(app: Playground) -> tuple[str, str, str]:
    """The text, the tokenizer and the corpus."""
    return app["text"].input_value(), app.tokenizer_name(), chosen(app, "Corpus").text_content()


def earlier_rows(app: Playground) -> Locator:
    return app.press("Earlier work").window.get_by_role("dialog").get_by_role("listitem")


def earlier_titles(app: Playground) -> list[str]:
    if not app.button("Earlier work").count():
        return []
    titles = earlier_rows(app).locator("b").all_text_contents()
    app.press("Close")
    return titles


def restore(app: Playground, row: Locator) -> Playground:
    row.get_by_role("button", name="Restore").click()
    expect(app.window.get_by_role("dialog")).to_have_count(0)
    return app.settle()


def start_over(app: Playground) -> Playground:
    return app.press("Start over").press("Discard your text and settings?")
