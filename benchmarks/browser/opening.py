"""Opening the largest Unigram vocabulary on the page, from its file to the first tokens."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.browser.chromium import Lab, open_lab, settle
from benchmarks.report import Row, within
from bpe.catalogue import hub
from bpe.catalogue.sources import HubModel

_XLM_ROBERTA = HubModel("FacebookAI/xlm-roberta-base", "main")


def largest_vocabulary() -> Iterator[Row]:
    with open_lab() as lab:
        for name in ("tokenizer.json", "sentencepiece.bpe.model"):
            (lab.folder / name).write_bytes(hub.download(_XLM_ROBERTA, name))
            seconds = median(_open(lab, lab.folder / name) for _ in range(5))
            yield within(f"XLM-RoBERTa's {name}", seconds, 5)


def _open(lab: Lab, file: Path) -> float:
    with lab.page() as page:
        settle(page)
        start = perf_counter()
        page.get_by_test_id("tokenizer-file").set_input_files(file)
        page.get_by_text("Characters that this vocabulary lacks").wait_for(state="attached")
        settle(page)
        return perf_counter() - start
