"""A course's page that embeds the playground, on another site than the playground's."""

import html
from pathlib import Path

from playground_page import Playground
from playwright.sync_api import Page, expect

LISTEN = "<script>heard = []; addEventListener('tokens', (e) => heard.push(e.detail))</script>"


def iframe(address: str, more: str = "", width: int = 900) -> str:
    return f'<iframe src="{html.escape(address)}" width="{width}" height="600" {more}></iframe>'


def element(**attributes: str) -> str:
    written = " ".join(f'{name}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<bpe-playground {written}></bpe-playground>"


def framed(page: Page, which: int | str = 0) -> Playground:
    """The playground in the page's frame of that number, or in its element of that id."""
    is_id = isinstance(which, str)
    frame = page.locator(f"#{which} iframe") if is_id else page.locator("iframe").nth(which)
    frame.scroll_into_view_if_needed()
    expect(frame.content_frame.locator("main")).to_be_visible()
    return Playground(frame.element_handle().content_frame()).settle()


class Host:
    def __init__(self, page: Page, folder: Path, address: str, site_url: str):
        self.page, self.folder, self.address = page, folder, address
        self.head = f'<!doctype html><script src="{site_url}embed.js"></script>{LISTEN}<body>'

    def open(self, body: str, at: str = "") -> None:
        name = at.partition("?")[0] or "index.html"
        (self.folder / name).write_text(self.head + body, "utf-8")
        self.page.goto(self.address + at)

    def heard(self, count: int) -> list[dict]:
        """The details of all `tokens` events, once there are `count`."""
        self.page.wait_for_function(f"() => heard.length >= {count}", polling=10, timeout=120_000)
        return self.page.evaluate("heard")
