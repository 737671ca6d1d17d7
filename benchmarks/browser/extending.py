"""Extending GPT-2 on the page, from the click until its gain is shown."""

from collections.abc import Iterator

import bpe
from benchmarks import corpora
from benchmarks.browser.chromium import open_lab, seconds_until, settle
from benchmarks.report import Row, within
from benchmarks.timing import check_equal

_CORPUS_BYTES, _TOKENS, _SECONDS = 3_000_000, 2000, 10


def on_the_page() -> Iterator[Row]:
    """Many languages have more distinct words than one has, so this corpus is a hard one."""
    text = corpora.declarations().encode()[:_CORPUS_BYTES].decode(errors="ignore")
    with open_lab() as lab, lab.page("#view=extend&tokenizer=gpt2") as page:
        (corpus := lab.folder / "declarations.txt").write_text(text, "utf-8")
        settle(page)
        page.get_by_role("button", name="Extend it").click()
        page.get_by_test_id("corpus-file").set_input_files(corpus)
        page.get_by_test_id("change-size").fill(str(_TOKENS))
        settle(page)
        page.get_by_test_id("train").click()
        page.get_by_text("Held-back text,").wait_for()
        settle(page)
        seconds = seconds_until(page, "ready")
        with page.expect_download() as download:
            page.get_by_test_id("download").click()
        theirs = bpe.load(download.value.path())
        ours = bpe.extend(bpe.load(corpora.rank_file("r50k")), bpe.hold_back(corpus)[0], _TOKENS)
    check_equal("the tokens of the page and of CPython", theirs.tokens, ours.tokens)
    yield within(f"{_TOKENS:,} tokens from 3 MB of the UDHR's translations", seconds, _SECONDS)
