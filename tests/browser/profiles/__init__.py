"""A browser profile that outlasts a test, so that Python does not start again for every page.

Each test still gets new pages and empty storage. What stays is the site's own worker, with the
real Pyodide in it. A page cannot tell, because the worker holds nothing that a page relies on.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from playwright.sync_api import BrowserContext, Page

LENDER_PATH = "/lender"
NO_SERVICE_WORKERS = "delete self.ServiceWorkerContainer?.prototype.register"
HERE = Path(__file__).parent


class Profile:
    def __init__(self, context: BrowserContext, site_url: str):
        self.context = context
        self._site_url = site_url
        self._addresses: set[str] = set()
        borrower = (HERE / "borrower.js").read_text("utf-8")
        worker = json.dumps(f"{site_url}worker.js")
        context.add_init_script(f"(SITE_WORKER => {{ {borrower} }})({worker})")
        self._blocking = context.add_init_script(NO_SERVICE_WORKERS)
        self.lender = context.new_page()
        self.lender.goto(urljoin(site_url, LENDER_PATH))
        self.lender.add_script_tag(path=HERE / "lender.js")
        self._tools = context.new_cdp_session(self.lender)
        context.on("page", self._note_addresses)

    def _note_addresses(self, page: Page) -> None:
        page.on("framenavigated", lambda frame: self._addresses.add(frame.url))

    def lend_nothing(self) -> None:
        """Until `reset`, each page starts its own Python. It shares only the compiled code."""
        self.lender.evaluate("localStorage.lendsNothing = true")

    @contextmanager
    def allowing_service_workers(self) -> Iterator[None]:
        self._blocking.close()
        yield
        self._blocking = self.context.add_init_script(NO_SERVICE_WORKERS)

    def reset(self) -> None:
        for page in self.context.pages[1:]:
            page.close()
        self.context.unroute_all(behavior="ignoreErrors")
        self.context.clear_cookies()
        self.lender.evaluate("takeAllBack()")
        used = {self._site_url, *self._addresses}
        for host in {urlsplit(url).netloc for url in used if url.startswith("http:")}:
            everything = {"origin": f"http://{host}", "storageTypes": "all"}
            self._tools.send("Storage.clearDataForOrigin", everything)
        self._addresses.clear()
