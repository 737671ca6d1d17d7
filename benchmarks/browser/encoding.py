"""Encoding in a worker: our Python in Pyodide, against the JavaScript tokenizers."""

from array import array
from collections.abc import Iterator
from hashlib import sha256
from statistics import median

from playwright.sync_api import Page

import bpe
from benchmarks import corpora
from benchmarks.browser.chromium import open_site
from benchmarks.report import Row, compared
from benchmarks.timing import check_equal

_PEERS = ("js-tiktoken", "tiktoken", "gpt-tokenizer")
_ASK = """(request) => new Promise((resolve, reject) => {
  globalThis.encoders ??= new Worker("encoders.js", { type: "module" });
  encoders.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data));
  encoders.onerror = reject;
  encoders.postMessage(request);
})"""


def against_javascript() -> Iterator[Row]:
    with open_site() as site, site.page("blank.html") as page:
        for name, text, rounds in (
            ("Moby-Dick", corpora.moby_dick(), 7),
            ("State of the Union", corpora.state_of_the_union(), 3),
        ):
            (site.folder / f"{name}.txt").write_bytes(text.encode())
            seconds = _race(page, name, text, rounds)
            for peer in _PEERS:
                yield compared(name, seconds["bpe"], peer, seconds[peer], 1)


def _race(page: Page, corpus: str, text: str, rounds: int) -> dict[str, float]:
    ids = bpe.load(corpora.rank_file("cl100k")).encode(text, "text")
    digest = list(sha256(array("I", ids)).digest())
    times: dict[str, list[float]] = {name: [] for name in ("bpe", *_PEERS)}
    for _ in range(rounds):
        for name, seconds in times.items():
            reply = page.evaluate(_ASK, {"name": name, "url": f"{corpus}.txt"})
            check_equal(f"the ids of {corpus}, CPython's and {name}'s", digest, reply["digest"])
            seconds.append(reply["seconds"])
    return {name: median(seconds) for name, seconds in times.items()}
