"""Writes the pictures of the README and the manual. Build the site first, with `python build.py`.

The screenshots use this machine's fonts, which must include Chinese characters and emoji.
"""

import re
import runpy
import shutil
import threading
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from bpe.site.server import SiteServer

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PICTURES = DOCS / "pictures"


def draw_first_script() -> None:
    """Runs the manual's first Python script, so that the picture is really its result."""
    script, *_ = re.findall(r"(?s)```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"))
    with TemporaryDirectory() as folder, chdir(folder):
        Path("script.py").write_text(script, "utf-8")
        runpy.run_path("script.py")
        shutil.copy("tokens.svg", PICTURES)


def wait_for(page: Page, text: str) -> None:
    """Waits until `text` is on the page, and nothing is still being computed."""
    page.get_by_text(text).first.wait_for()
    page.wait_for_selector("html[data-state=ready]")


def visit(page: Page, address: str, width: int, height: int, text: str) -> None:
    page.goto("about:blank")  # else a new fragment would not load the page again
    page.set_viewport_size({"width": width, "height": height})
    page.goto(address)
    wait_for(page, text)


def take_screenshots(page: Page, url: str) -> None:
    visit(page, url, 1280, 800, "bytes per token")
    page.locator("[data-token-id]", has_text="harpooneer").first.click()
    wait_for(page, "made from")
    page.screenshot(path=DOCS / "screenshot.png")

    visit(page, f"{url}#embed=1&lock=1&view=steps&corpus=hf-course&step=1", 780, 640, "Merge 2")
    page.get_by_role("main").screenshot(path=PICTURES / "steps.png")

    visit(page, f"{url}#lesson=languages", 1080, 756, "Article 3 in German")
    page.get_by_role("button", name="Russian").click()
    wait_for(page, "Right.")
    page.screenshot(path=PICTURES / "lesson.png")


def main() -> None:
    draw_first_script()
    with SiteServer(ROOT / "dist" / "site", 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # With no Chromium on the PATH, Playwright takes its own. Grey text edges compress better.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--disable-background-networking", "--disable-lcd-text"],
        )
        take_screenshots(browser.new_page(color_scheme="light"), server.url)
        server.shutdown()


if __name__ == "__main__":
    main()
