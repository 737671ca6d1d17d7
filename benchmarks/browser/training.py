"""Training and extending on the page, from the click to the new tokens, and cancelling."""

from collections.abc import Iterator
from statistics import median
from time import perf_counter

from playwright.sync_api import Page

import bpe
from benchmarks import corpora
from benchmarks.browser.chromium import Site, open_site, seconds_until, settle, train
from benchmarks.report import Row, compared, within
from benchmarks.timing import check_equal

_CANCEL_SECONDS = 0.2


def on_the_page() -> Iterator[Row]:
    with open_site() as site:
        yield _book(site)
        yield from _large_corpus(site)


def extending() -> Iterator[Row]:
    """Many languages have more distinct words than one has, so this corpus is a hard one."""
    with open_site() as site, site.page("#view=extend&tokenizer=gpt2") as page:
        corpus = site.folder / "declarations.txt"
        corpus.write_text(corpora.first_bytes(corpora.declarations(), 3_000_000), "utf-8")
        settle(page)
        page.get_by_role("button", name="Extend it").click()
        page.get_by_test_id("corpus-file").set_input_files(corpus)
        page.get_by_test_id("change-size").fill("2000")
        seconds, theirs = train(page, "Held-back text,")
        ours = bpe.extend(bpe.load(corpora.rank_file("r50k")), bpe.hold_back(corpus)[0], 2000)
    check_equal("the tokens of the page and of CPython", theirs.tokens, ours.tokens)
    yield within("2,000 tokens from 3 MB of the UDHR's translations", seconds, 10)


def _book(site: Site) -> Row:
    times = []
    for _ in range(5):
        with site.page() as page:  # a new one each time, since the page keeps a corpus's counts
            settle(page)
            page.get_by_test_id("vocab-size").fill("4096")
            times.append(_train_both(page, corpora.moby_dick(), 4096))
    ours, native = map(median, zip(*times, strict=True))
    return compared("Moby-Dick to 4,096 tokens", ours, "CPython", native, 3)


def _large_corpus(site: Site) -> Iterator[Row]:
    corpus = corpora.write_mixture(site.folder / "large.txt", 50_000_000)
    with site.page() as page:
        settle(page)
        page.get_by_test_id("corpus-file").set_input_files(corpus)
        page.get_by_test_id("vocab-size").fill("32768")
        settle(page)
        # Cancelled first, while the page has no counts to keep.
        splitting = _cancel(page, "Splitting")
        ours, native = _train_both(page, bpe.read_text(corpus), 32_768)
        yield compared("50 MB to 32,768 tokens", ours, "CPython", native)
        yield within("cancelling it while it splits", splitting, _CANCEL_SECONDS)
        yield within("cancelling it while it merges", _cancel(page, "Merging"), _CANCEL_SECONDS)


def _train_both(page: Page, text: str, size: int) -> tuple[float, float]:
    """Seconds on the page, and in CPython."""
    in_browser, theirs = train(page, "Learned")
    start = perf_counter()
    native = bpe.train(text, size)
    in_cpython = perf_counter() - start
    check_equal("the merges of the page and of CPython", theirs.merges, native.merges)
    return in_browser, in_cpython


def _cancel(page: Page, stage: str) -> float:
    times = []
    for _ in range(5):
        page.get_by_test_id("train").click()
        page.evaluate("(stage) => stopwatch.cancel(stage)", stage)
        settle(page)
        page.wait_for_timeout(100)
        times.append(seconds_until(page, "redrawn"))
    return median(times)
