"""Browser profiles that outlast a test, so that Python does not start again for every page.

Each test still gets new pages and empty storage. What stays is the site's own worker, with the
real Pyodide in it. A page cannot tell, because the worker holds nothing that a page relies on.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import Browser, BrowserContext, Page
from playwright.sync_api._generated import Clock

LENDER_PATH = "/lender"
HERE = Path(__file__).parent

# After any of these, a profile cannot be made as new, so it is not used again.
LASTING_CHANGES = {
    BrowserContext: [
        *["add_cookies", "add_init_script", "close", "expose_binding", "expose_function"],
        *["grant_permissions", "on", "once", "route", "route_from_har", "route_web_socket"],
        *["set_default_navigation_timeout", "set_default_timeout", "set_extra_http_headers"],
        *["set_geolocation", "set_offline", "set_storage_state"],
    ],
    Clock: ["fast_forward", "install", "pause_at", "run_for", "set_fixed_time", "set_system_time"],
}


class Profile:
    def __init__(self, context: BrowserContext, site_url: str):
        self.context = context
        self._addresses: set[str] = set()
        borrower = (HERE / "borrower.js").read_text("utf-8")
        worker = json.dumps(f"{site_url}worker.js")
        context.add_init_script(f"(SITE_WORKER => {{ {borrower} }})({worker})")
        self.lender = context.new_page()
        self.lender.goto(urljoin(site_url, LENDER_PATH))
        self.lender.add_script_tag(path=HERE / "lender.js")
        self._tools = context.new_cdp_session(self.lender)
        context.on("page", self._note_addresses)

    def _note_addresses(self, page: Page) -> None:
        self._addresses.add(page.url)
        page.on("framenavigated", lambda frame: self._addresses.add(frame.url))

    def reset(self) -> None:
        for page in self.context.pages:
            page.close()
        self.lender.evaluate("takeAllBack()")
        for host in {urlsplit(url).netloc for url in self._addresses if url.startswith("http:")}:
            everything = {"origin": f"http://{host}", "storageTypes": "all"}
            self._tools.send("Storage.clearDataForOrigin", everything)
        self._addresses.clear()


@contextmanager
def lending(
    idle: dict[str, list[Profile]], browser: Browser, site_url: str
) -> Iterator[Callable[..., BrowserContext]]:
    """Gives a stand-in for `browser.new_context`. Its profiles go back to `idle` at the end."""
    lent: dict[Profile, str] = {}
    changed: set[BrowserContext | Clock] = set()

    def borrow(**options) -> BrowserContext:
        kind = repr(sorted(options.items()))
        if not idle[kind]:
            idle[kind].append(Profile(browser.new_context(**options), site_url))
        profile = idle[kind].pop()
        lent[profile] = kind
        changed.discard(profile.context)
        return profile.context

    def noting(method):
        def call(target, *arguments, **options):
            changed.add(target)
            return method(target, *arguments, **options)

        return call

    def own_pages(context: BrowserContext) -> list[Page]:
        return [page for page in all_pages(context) if urlsplit(page.url).path != LENDER_PATH]

    all_pages = BrowserContext.pages.fget
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BrowserContext, "pages", property(own_pages))
        for owner, names in LASTING_CHANGES.items():
            for name in names:
                patch.setattr(owner, name, noting(getattr(owner, name)))
        yield borrow
        for profile, kind in lent.items():
            if {profile.context, profile.context.clock} & changed:
                profile.context.close()
            else:
                profile.reset()
                idle[kind].append(profile)
