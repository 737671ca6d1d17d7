"""Opening the largest Unigram vocabulary on the page, from its file to the first tokens."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.browser.chromium import Site, open_site, settle
from benchmarks.report import Row, within
from bpe.catalogue import hub
from bpe.catalogue.sources import HubModel

_XLM_ROBERTA = HubModel("FacebookAI/xlm-roberta-base", "main")
_ID_OF_HELLO = {"tokenizer.json": 35378, "sentencepiece.bpe.model": 35377}


def largest_vocabulary() -> Iterator[Row]:
    with open_site() as site:
        for name in _ID_OF_HELLO:
            (site.folder / name).write_bytes(hub.download(_XLM_ROBERTA, name))
            seconds = median(_open(site, site.folder / name) for _ in range(3))
            yield within(f"XLM-RoBERTa's {name}", seconds, 5)


def _open(site: Site, file: Path) -> float:
    with site.page() as page:
        settle(page)
        page.get_by_test_id("text").fill("Hello world")
        settle(page)
        start = perf_counter()
        page.get_by_test_id("tokenizer-file").set_input_files(file)
        page.locator(f'[data-token-id="{_ID_OF_HELLO[file.name]}"]').first.wait_for()
        return perf_counter() - start
