"""From navigation to a page that is ready: on a first visit, and on a later one."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page

from benchmarks.browser.chromium import Site, open_site, settle
from benchmarks.browser.slow_line import gzipped, on_slow_line
from benchmarks.report import Row, compared, duration, verdict
from benchmarks.timing import check_equal

_ROUNDS = 5
_MOST_MEGABYTES = 5.5
_STOCK = "stock Pyodide alone"
_START_STOCK = """() => new Promise((resolve, reject) => {
  const worker = new Worker("stock.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now() / 1000);
  worker.onerror = reject;
})"""


def cold_start() -> Iterator[Row]:
    with open_site() as site:
        yield from _on_loopback(site)
        with on_slow_line(site) as slow:
            yield from _on_slow_line(slow)


def _on_loopback(site: Site) -> Iterator[Row]:
    tokens, ready, stock = [], [], []
    for _ in range(_ROUNDS):
        with site.page() as page:
            ready.append(_seconds_to_ready(page))
            tokens.append(page.evaluate("stopwatch.firstTokens"))
            ours = _megabytes(site.served)
        stock.append(_stock_seconds(site))
        theirs = _megabytes(site.served)
    yield compared("Python ready", median(ready), _STOCK, median(stock), 0.52)
    target = verdict("before Python", median(tokens) < median(ready))
    yield Row("the example's tokens drawn", duration(median(tokens)), target=target)
    yield Row(
        "bytes until ready, gzipped",
        f"{ours:.2f} MB",
        _STOCK,
        f"{theirs:.2f} MB",
        f"{ours / theirs:.2f}×",
        verdict(f"at most {_MOST_MEGABYTES} MB", ours <= _MOST_MEGABYTES),
    )


def _on_slow_line(site: Site) -> Iterator[Row]:
    """The line sets most of a first visit's time, so each is timed once."""
    with site.page(service_worker=True) as ours:
        first = _seconds_to_ready(ours)
        ours.evaluate("navigator.serviceWorker.ready.then(() => {})")
        check_equal("the files sent, and each once", sorted(site.served), sorted(set(site.served)))
        later = _megabytes(site.served[site.served.index(site.folder / "service-worker.js") :])
        ours.goto("about:blank")
        repeat = [_seconds_to_return(site, ours.context) for _ in range(_ROUNDS)]
    yield compared("Python ready at 10 Mbit/s", first, _STOCK, _stock_seconds(site), 0.73)
    yield Row("a repeat visit at 10 Mbit/s", duration(median(repeat)))
    yield Row("bytes saved for offline use after the start, gzipped", f"{later:.2f} MB")


def _seconds_to_ready(page: Page) -> float:
    settle(page)
    return float(page.evaluate("stopwatch.ready"))


def _seconds_to_return(site: Site, profile: BrowserContext) -> float:
    """In a new tab, with no page or worker of the site still running."""
    with profile.new_page() as page:
        tools = profile.new_cdp_session(page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        page.wait_for_timeout(1000)
        site.served.clear()
        page.goto(site.url, wait_until="commit")
        seconds = _seconds_to_ready(page)
        check_equal("what a repeat visit downloads, and nothing", site.served, [])
        return seconds


def _stock_seconds(site: Site) -> float:
    with site.page("blank.html") as page:
        return float(page.evaluate(_START_STOCK))


def _megabytes(files: Iterable[Path]) -> float:
    return sum(len(gzipped(file)) for file in files) / 1e6
