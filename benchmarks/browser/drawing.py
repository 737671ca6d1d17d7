"""How soon the page answers a key, a paste and the merge slider, in a short text and a long one."""

from collections.abc import Iterable, Iterator
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import Page

import bpe
from benchmarks import corpora
from benchmarks.browser.chromium import Site, open_site, seconds_until, settle
from benchmarks.report import Row, compared, duration, within
from benchmarks.timing import check_equal

_FRAME = 1 / 60
_TYPED = "Some years ago, never "
_TENTHS = ["PageDown"] * 9 + ["PageUp"] * 9


class _Redraw(NamedTuple):
    """Medians, in seconds."""

    latency: float  # from the key until the tokens in view are painted
    ninth_decile: float
    work: float  # of the page's thread and of Python together


def on_the_page() -> Iterator[Row]:
    with open_site() as site:
        for name, fragment in (("", ""), (", o200k", "#tokenizer=o200k")):
            with site.page(fragment) as page:
                yield from _texts_of_each_length(page, name)
        yield from _scrolling(site)


def _texts_of_each_length(page: Page, name: str) -> Iterator[Row]:
    paste(page, opening(10_000))
    short = _typing(page)
    yield within(f"the work of a keystroke in 10 kB{name}", short.work, _FRAME)
    yield from _latency("from that key to painted tokens", short, 2 * _FRAME)
    yield from _latency(f"a move of the merge slider in 10 kB{name}", _sliding(page), 2 * _FRAME)

    paste(page, opening(1_000_000))
    yield within(
        f"pasting 1 MB{name}, to its first tokens", seconds_until(page, "firstRedrawn"), 0.5
    )
    yield Row("the same, to its final counts", duration(seconds_until(page, "ready")))
    long = _typing(page)
    yield from _latency(f"a keystroke in 1 MB{name}", long, 0.1)
    yield compared("the work of that keystroke", long.work, "in 10 kB", short.work)
    yield from _latency(f"a move of the merge slider in 1 MB{name}", _sliding(page), 2 * _FRAME)
    page.keyboard.press("PageDown")
    settle(page)
    yield Row("the same, to its final counts", duration(seconds_until(page, "ready")))


def _latency(work: str, redraw: _Redraw, limit: float) -> Iterator[Row]:
    yield within(work, redraw.latency, limit)
    yield Row("the same, 9th decile", duration(redraw.ninth_decile))


def _typing(page: Page) -> _Redraw:
    page.get_by_test_id("text").press("ControlOrMeta+Home")  # so that every token in view moves
    return _redraws(page, _TYPED)


def _sliding(page: Page) -> _Redraw:
    page.get_by_test_id("merges").focus()
    return _redraws(page, _TENTHS)


def _redraws(page: Page, keys: Iterable[str]) -> _Redraw:
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def work_so_far() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        (in_page,) = (metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
        return float(in_page + page.evaluate("stopwatch.python"))

    latencies, works = [], []
    for key in keys:
        before = work_so_far()
        page.keyboard.press(key)
        page.wait_for_timeout(120)
        works.append(work_so_far() - before)
        if page.evaluate("stopwatch.firstRedrawn > stopwatch.action"):
            latencies.append(seconds_until(page, "firstRedrawn"))
            continue
        settle(page)  # it is slow, or no token in view changed
        page.wait_for_timeout(50)
        works[-1] = work_so_far() - before
        if page.evaluate("stopwatch.firstRedrawn > stopwatch.action"):
            latencies.append(seconds_until(page, "firstRedrawn"))
    settle(page)
    tools.detach()
    return _Redraw(median(latencies), quantiles(latencies, n=10)[-1], median(works))


def _scrolling(site: Site) -> Iterator[Row]:
    text = opening(1_000_000)
    ids = bpe.load(site.folder / "tokenizers/moby-dick.txt").encode(text)
    with site.page() as page:
        paste(page, text)
        frames = page.evaluate("stopwatch.scroll(300, 40)")
        yield within("a frame while scrolling 1 MB, median", median(frames), 1.05 * _FRAME)
        yield within("the same, 99th percentile", quantiles(frames, n=100)[-1], 2.05 * _FRAME)
        for _ in range(3):  # the last blocks grow as they are drawn
            page.evaluate("stopwatch.scroll(1, 1e8)")
            page.wait_for_timeout(100)
            settle(page)
        tokens = page.locator("[data-token-id]")
        drawn = tokens.evaluate_all("(all) => all.map((token) => Number(token.dataset.tokenId))")
        check_equal("the last tokens on the page and in CPython", drawn[-100:], ids[-100:])
        yield Row("tokens in the document at once", f"{len(drawn):,}", "in all", f"{len(ids):,}")


def opening(size: int) -> str:
    """The first `size` bytes of Moby-Dick's story."""
    book = corpora.moby_dick()
    return corpora.first_bytes(book[book.index("Call me Ishmael") :], size)


def paste(page: Page, text: str) -> None:
    """From the real clipboard, in place of the text that is there."""
    settle(page)
    page.context.grant_permissions(["clipboard-write"])
    box = page.get_by_test_id("text")
    box.press("ControlOrMeta+a")
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.wait_for_timeout(300)
    page.keyboard.press("ControlOrMeta+v")
    page.wait_for_timeout(100)
    settle(page)
    page.wait_for_timeout(300)
