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
from host_page import Host
from playground_page import Playground
from playwright.sync_api import BrowserContext, ConsoleMessage, Request, expect
from profiles import LENDER_PATH, Profile

from bpe.site.server import SiteHandler, SiteServer

# The shell comes first: the whole browser draws its own toolbars again for every profile.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
)
FOREIGN_REQUEST = "request to another host"
LOOPBACK = ("127.0.0.1", "localhost")
SUB_PATH = "/course/week-1/"

expect.set_options(timeout=30_000)


class _Handler(SiteHandler):
    """Serves under a path only, so that an address that assumes the root fails."""

    def __init__(self, *args, under: str, cors=True, wasm_type="application/wasm", **kwargs):
        self.under, self.cors, self.wasm_type = under, cors, wasm_type
        super().__init__(*args, **kwargs)

    def send_head(self):
        if self.path == "/favicon.ico":
            self.send_response(HTTPStatus.NO_CONTENT)
            return self.end_headers()
        if self.path == LENDER_PATH:
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", "0")
            return self.end_headers()
        if not self.path.startswith(self.under):
            return self.send_error(HTTPStatus.NOT_FOUND)
        return super().send_head()

    def translate_path(self, path):
        return super().translate_path("/" + path.removeprefix(self.under))

    def guess_type(self, path):
        return self.wasm_type if path.endswith(".wasm") else super().guess_type(path)

    def send_header(self, keyword, value):
        if keyword == "Cache-Control" and self.under == SUB_PATH:
            value = "max-age=600"  # as GitHub Pages does
        if self.cors or keyword != "Access-Control-Allow-Origin":
            super().send_header(keyword, value)


@pytest.fixture(scope="session")
def serve_folder() -> Iterator[Callable[..., str]]:
    """`serve_folder(path)` gives the folder a loopback origin of its own. The URL ends in "/"."""
    servers = []

    def serve(folder: Path, *, under: str = "/", **options) -> str:
        server = SiteServer(folder, 0)
        server.RequestHandlerClass = partial(_Handler, directory=folder, under=under, **options)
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


@pytest.fixture
def host(page, serve_folder, site_url, tmp_path) -> Host:
    return Host(page, tmp_path, serve_folder(tmp_path).replace("127.0.0.1", "localhost"), site_url)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, pytestconfig):
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-quic",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ]
    cheap = [
        "--disable-gpu",
        "--in-process-gpu",
        # A frame is then used again for its next document.
        "--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame",
        # The pages of a profile then share one process, and with it Pyodide's compiled code.
        "--renderer-process-limit=1",
        # Optimizing code takes longer than most pages live, so only long work does it.
        "--js-flags=--wasm-tiering-budget=1000000000 --no-wasm-inlining"
        " --invocation-count-for-maglev=10000 --invocation-count-for-turbofan=50000",
    ]
    pictures = ("--headed", "--screenshot", "--tracing", "--video")
    if all(pytestconfig.getoption(option) in (False, "off") for option in pictures):
        cheap.append("--force-gpu-mem-available-mb=0")  # pages are laid out, but get no pixels
    # With none on the PATH, Playwright takes its own.
    found = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    return {**browser_type_launch_args, "executable_path": found, "args": quiet + cheap}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    """A service worker would hide requests from `route`. test_offline.py allows them."""
    return {**browser_context_args, "service_workers": "block", "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def base_url() -> None:
    """No test uses it, and pytest warns of the way in which pytest-playwright defines it."""


def _watched(context: BrowserContext, faults: list[str]) -> BrowserContext:
    """Notes what goes wrong in its pages, frames and workers."""

    def on_console(message: ConsoleMessage) -> None:
        if message.type == "error":
            address = message.location.get("url", "")[:200]
            faults.append(f"console error: {message.text} ({address})")

    def on_request(sent: Request) -> None:
        address = urlsplit(sent.url)
        if address.hostname and address.hostname not in LOOPBACK:
            faults.append(f"{FOREIGN_REQUEST}: {sent.url}")

    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(f"page error: {error.error}"))
    context.on("request", on_request)
    return context


@pytest.fixture(scope="session")
def _faults() -> list[str]:
    return []


@pytest.fixture(scope="session")
def profile(browser, browser_context_args, site_url, _faults) -> Profile:
    # It blocks service workers itself, in a way that a test can undo.
    context = browser.new_context(**browser_context_args | {"service_workers": "allow"})
    return Profile(_watched(context, _faults), site_url)


@pytest.fixture
def new_context(new_context, _faults) -> Callable[..., BrowserContext]:
    """Gives the profile of a first visit."""
    return lambda **options: _watched(new_context(**options), _faults)


@pytest.fixture
def context(new_context, request) -> Iterator[BrowserContext]:
    """The shared profile, in which Python is already running. `page` comes from here.

    The worker then belongs to another page. So a test that watches or disturbs it, or what it
    downloads, must be marked `cold_start`. A test that changes the profile itself must be marked
    `browser_context_args`, which gives it a new one.
    """
    if request.node.get_closest_marker("browser_context_args"):
        yield new_context()
        return
    profile = request.getfixturevalue("profile")
    if request.node.get_closest_marker("cold_start"):
        profile.lend_nothing()
    yield profile.context
    profile.reset()


@pytest.fixture(autouse=True)
def _guard(request, _faults) -> Iterator[None]:
    yield
    markers = request.node.iter_markers("allow_console")
    allowed = [pattern for marker in markers for pattern in marker.args]
    unexpected = [
        fault
        for fault in _faults
        if fault.startswith(FOREIGN_REQUEST) or not any(re.search(one, fault) for one in allowed)
    ]
    _faults.clear()
    if unexpected:
        pytest.fail("\n".join(unexpected), pytrace=False)
