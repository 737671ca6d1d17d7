"""From navigation to a page that is ready, with nothing cached."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.browser.chromium import Lab, open_lab, settle
from benchmarks.report import Row, compared, duration, verdict
from benchmarks.timing import check_equal

_ROUNDS = 5
_TYPED = "typed early"
_START_STOCK = """() => new Promise((resolve, reject) => {
  const worker = new Worker("stock.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now() / 1000);
  worker.onerror = reject;
})"""


def cold_start() -> Iterator[Row]:
    with open_lab() as lab:
        tokens, ready, stock = [], [], []
        for _ in range(_ROUNDS):
            with lab.page() as page:
                settle(page)
                tokens.append(page.evaluate("stopwatch.firstTokens"))
                ready.append(page.evaluate("stopwatch.ready"))
                our_files = set(lab.served)
            with lab.page("blank.html") as page:
                stock.append(page.evaluate(_START_STOCK))
                stock_files = set(lab.served)
        yield compared("Python ready", median(ready), "stock Pyodide alone", median(stock), 0.5)
        target = verdict("before Python", median(tokens) < median(ready))
        yield Row("the example's tokens drawn", duration(median(tokens)), target=target)
        ours, theirs = _gzipped_megabytes(our_files), _gzipped_megabytes(stock_files)
        yield Row(
            "bytes until ready, gzipped",
            f"{ours:.2f} MB",
            "stock Pyodide alone",
            f"{theirs:.2f} MB",
            f"{ours / theirs:.2f}×",
            verdict("at most 5.5 MB", ours <= 5.5),
        )
        _check_early_typing(lab)


def _gzipped_megabytes(files: set[Path]) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _check_early_typing(lab: Lab) -> None:
    with lab.page("blank.html") as page:
        held = []
        page.route("**/*.wasm", lambda route: held.append(route))
        page.goto(lab.url)
        page.get_by_test_id("text").fill(_TYPED)
        page.unroute("**/*.wasm")
        settle(page)
        drawn = "".join(page.locator("[data-token-id]").all_text_contents())
        check_equal("what was typed before Python was ready, and its tokens", drawn, _TYPED)
