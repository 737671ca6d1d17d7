"""How soon the page answers a key, and how it bears a long text."""

from collections.abc import Iterable, Iterator
from statistics import median, quantiles

from playwright.sync_api import Page

import bpe
from benchmarks import corpora
from benchmarks.browser.chromium import Lab, open_lab, seconds_until, settle
from benchmarks.report import Row, duration, within
from benchmarks.timing import check_equal

_FRAME = 1 / 60
# In one step, as a paste is. Playwright's `fill` would have Chromium insert it line by line.
_PASTE = """(box, text) => {
  stopwatch.action = performance.now() / 1000;
  box.value = text;
  box.setSelectionRange(0, 0);
  box.dispatchEvent(new InputEvent("input", { bubbles: true }));
}"""


def on_the_page() -> Iterator[Row]:
    with open_lab() as lab:
        yield from _short_text(lab, "", "")
        yield from _short_text(lab, "#tokenizer=o200k", ", o200k")
        yield from _long_text(lab)


def _short_text(lab: Lab, fragment: str, remark: str) -> Iterator[Row]:
    with lab.page(fragment) as page:
        _paste(page, _opening(10_000))
        # At the very start, so that every token in view moves.
        page.get_by_test_id("text").focus()
        keys = "Some years ago, never mind how long. "
        yield from _redraws(page, f"a keystroke in 10 kB{remark}", keys)
        page.get_by_test_id("merges").focus()
        tenths = (["PageDown"] * 9 + ["PageUp"] * 9) * 2
        yield from _redraws(page, f"a move of the merge slider{remark}", tenths)


def _redraws(page: Page, work: str, keys: Iterable[str]) -> Iterator[Row]:
    times = []
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_timeout(150)
        settle(page)
        if page.evaluate("stopwatch.redrawn > stopwatch.action"):  # else no token in view changed
            times.append(seconds_until(page, "redrawn"))
    yield within(work, median(times), 2 * _FRAME)
    yield Row("the same, 9th decile", duration(quantiles(times, n=10)[-1]))


def _long_text(lab: Lab) -> Iterator[Row]:
    text = _opening(1_000_000)
    ids = bpe.load(lab.folder / "tokenizers/moby-dick.txt").encode(text)
    with lab.page() as page:
        _paste(page, text)
        yield Row("pasting 1 MB, until its tokens show", duration(seconds_until(page, "redrawn")))
        frames = page.evaluate("stopwatch.scroll(300, 40)")
        yield within("a frame while scrolling it, median", median(frames), 1.05 * _FRAME)
        yield within("the same, 99th percentile", quantiles(frames, n=100)[-1], 2.05 * _FRAME)
        for _ in range(3):  # the last blocks grow as they are drawn
            page.evaluate("stopwatch.scroll(1, 1e8)")
            page.wait_for_timeout(100)
            settle(page)
        tokens = page.locator("[data-token-id]")
        drawn = tokens.evaluate_all("(all) => all.map((token) => Number(token.dataset.tokenId))")
        check_equal("the last tokens on the page and in CPython", drawn[-100:], ids[-100:])
        yield Row("tokens in the document at once", f"{len(drawn):,}", "in all", f"{len(ids):,}")


def _opening(size: int) -> str:
    book = corpora.moby_dick()
    return book[book.index("Call me Ishmael") :].encode()[:size].decode(errors="ignore")


def _paste(page: Page, text: str) -> None:
    settle(page)
    page.get_by_test_id("text").evaluate(_PASTE, text)
    settle(page)
    page.wait_for_timeout(300)
