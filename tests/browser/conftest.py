"""Serves the built site to Chromium, and fails any test in which the page misbehaves."""

import re
import shutil
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playground_page import Playground
from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page, Request, expect

from bpe.site.server import SiteHandler, SiteServer

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
LOOPBACK = ("127.0.0.1", "localhost")
SUB_PATH = "/course/week-1/"

expect.set_options(timeout=30_000)


class _Handler(SiteHandler):
    """Serves under a path only, so that an address that assumes the root fails."""

    def __init__(self, *args, under: str, cors: bool, **kwargs):
        self.under, self.cors = under, cors
        super().__init__(*args, **kwargs)

    def send_head(self):
        if self.path == "/favicon.ico":
            self.send_response(HTTPStatus.NO_CONTENT)
            return self.end_headers()
        if not self.path.startswith(self.under):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(self.under))

    def send_header(self, keyword, value):
        if self.cors or keyword != "Access-Control-Allow-Origin":
            super().send_header(keyword, value)


@pytest.fixture(scope="session")
def serve_folder() -> Iterator[Callable[..., str]]:
    """`serve_folder(path)` gives the folder a loopback origin of its own. The URL ends in "/"."""
    servers = []

    def serve(folder: Path, *, under: str = "/", cors: bool = True) -> str:
        server = SiteServer(folder, 0)
        server.RequestHandlerClass = partial(_Handler, directory=folder, under=under, cors=cors)
        threading.Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        servers.append(server)
        return server.url + under[1:]

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def site_url(site_dir, serve_folder) -> str:
    return serve_folder(site_dir, under=SUB_PATH)


@pytest.fixture(scope="session")
def regex_site_url(regex_wheel, build_once, serve_folder) -> str:
    """A site built with `--with-regex`."""
    return serve_folder(build_once("regex-site", with_regex=regex_wheel), under=SUB_PATH)


@pytest.fixture
def visit(page, site_url) -> Callable[..., Playground]:
    """`visit(text="hi")` opens the site with those fragment parameters, and waits for Python."""

    def open_site(**parameters: str) -> Playground:
        page.goto(site_url + (f"#{urlencode(parameters)}" if parameters else ""))
        return Playground(page).settle()

    return open_site


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    # With none on the PATH, Playwright takes its own.
    found = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return {**browser_type_launch_args, "executable_path": found, "args": quiet}


@pytest.fixture(autouse=True)
def _guard(request, monkeypatch) -> Iterator[None]:
    """Watches every context that the test opens, with its pages, frames and workers."""
    markers = request.node.iter_markers("allow_console")
    allowed = [pattern for marker in markers for pattern in marker.args]
    faults = []

    def on_error(text: str) -> None:
        if not any(re.search(pattern, text) for pattern in allowed):
            faults.append(text)

    def on_console(message: ConsoleMessage) -> None:
        if message.type == "error":
            on_error(f"console error: {message.text} ({message.location.get('url', '')[:200]})")

    def on_request(sent: Request) -> None:
        address = urlsplit(sent.url)
        if address.hostname and address.hostname not in LOOPBACK:
            faults.append(f"request to another host: {sent.url}")

    def watch(context: BrowserContext) -> BrowserContext:
        context.on("console", on_console)
        context.on("weberror", lambda error: on_error(f"page error: {error.error}"))
        context.on("request", on_request)
        return context

    def new_context(browser: Browser, **options) -> BrowserContext:
        return watch(open_context(browser, **options))

    def new_page(browser: Browser, **options) -> Page:
        page = open_page(browser, **options)
        watch(page.context)
        return page

    open_context, open_page = Browser.new_context, Browser.new_page
    monkeypatch.setattr(Browser, "new_context", new_context)
    monkeypatch.setattr(Browser, "new_page", new_page)
    yield
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
