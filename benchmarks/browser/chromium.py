"""Builds the site, serves it on loopback, and opens it in Chromium with nothing cached."""

import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

import bpe
from benchmarks import machine
from bpe.site import build_site
from bpe.site.runtime import build_runtime
from bpe.site.server import SiteHandler, SiteServer
from bpe.site.workspace import open_workspace

_PATIENCE_MS = 300_000
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@dataclass(frozen=True)
class Site:
    browser: Browser
    folder: Path
    url: str
    served: list[Path]  # since the last page was opened

    @contextmanager
    def page(self, path: str = "", *, service_worker: bool = False) -> Iterator[Page]:
        """A service worker is refused by default: it would save the site during timed work."""
        with self.browser.new_context(
            viewport={"width": 1440, "height": 1000},
            service_workers="allow" if service_worker else "block",
        ) as context:
            context.set_default_timeout(_PATIENCE_MS)
            context.add_init_script(f"{{{(self.folder / 'stopwatch.js').read_text('utf-8')}}}")
            page = context.new_page()
            page.wait_for_timeout(2000)  # opening a window keeps Chromium busy for a while
            self.served.clear()
            page.goto(self.url + path, wait_until="commit")
            yield page


@contextmanager
def open_site() -> Iterator[Site]:
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder, served = Path(temporary, "site"), list[Path]()
        _build(folder)

        class Handler(SiteHandler):
            def copyfile(self, source: Any, outputfile: Any) -> None:
                served.append(Path(source.name))
                super().copyfile(source, outputfile)

        browser = playwright.chromium.launch(executable_path=machine.chromium(), args=_OFFLINE)
        with serving(folder, Handler) as url, browser:
            yield Site(browser, folder, url, served)


@contextmanager
def serving(folder: Path, handler: type[SiteHandler]) -> Iterator[str]:
    with SiteServer(folder, 0) as server:
        server.RequestHandlerClass = partial(handler, directory=str(folder))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


def settle(page: Page) -> None:
    """Waits until Python answers and nothing is pending."""
    # Not by a selector: Playwright's script for those would compete with the page as it starts.
    page.evaluate("stopwatch.settled()")


def seconds_until(page: Page, event: str) -> float:
    """From the last key or click to one of the stopwatch's events."""
    seconds: float = page.evaluate(f"stopwatch.{event} - stopwatch.action")
    if seconds <= 0:
        raise RuntimeError(f"The page's last action did not lead to {event!r}.")
    return seconds


def train(page: Page, sign: str) -> tuple[float, bpe.Tokenizer]:
    """The seconds from the click until the page shows `sign` and is ready, and the download."""
    settle(page)
    page.get_by_test_id("train").click()
    page.get_by_text(sign).wait_for()
    settle(page)
    seconds = seconds_until(page, "ready")
    with page.expect_download() as download:
        page.get_by_test_id("download").click()
    return seconds, bpe.load(download.value.path())


def _build(folder: Path) -> None:
    """The real site, and beside it the benchmarks' scripts and Pyodide as it comes."""
    build_site(folder)
    with open_workspace() as workspace:
        runtime = build_runtime(workspace, None).manifest
        scripts = json.loads(workspace.run_tool("benchmarks/bundle.js", {"runtime": runtime}))
        shutil.copytree(workspace.node_modules / "pyodide", folder / "pyodide")
    for name, text in {**scripts, "blank.html": "<!doctype html><title>Blank</title>"}.items():
        (folder / name).write_text(text, "utf-8")
