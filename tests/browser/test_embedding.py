"""The playground in other people's pages, which come from a second origin."""

import subprocess
import sys

import pytest
from host_page import framed, iframe
from playground_page import Playground, upload
from playwright.sync_api import expect

import bpe

IDS = [258, 100, 258, 97, 99]
# Chromium's own words when a sandbox drops a download.
BLOCKED_DOWNLOAD = "Download is disallowed"


def train_and_encode(app: Playground) -> None:
    app.open_files("corpus-file", upload("corpus.txt", "aaabdaaabac")).choose("Split", "none")
    assert app.train("259").encode("aaabdaaabac") == IDS


def file_as_text(app: Playground, folder) -> bpe.Tokenizer:
    app["download"].click()
    app.press("Copy it as text").press("Copy: tokenizer.bpe.json")
    expect(
        app.window.get_by_text("Copied.").or_(app.window.get_by_text("Selected."))
    ).to_be_visible()
    (folder / "copied.json").write_text(app.box("tokenizer.bpe.json").input_value(), "utf-8")
    return bpe.load(folder / "copied.json")


@pytest.mark.allow_console(BLOCKED_DOWNLOAD)
@pytest.mark.parametrize(
    ("sandbox", "can_download"),
    [
        ("", True),
        ('sandbox="allow-scripts allow-same-origin"', False),
        ('sandbox="allow-scripts allow-downloads"', True),
        ('sandbox="allow-scripts"', False),
    ],
)
def test_train_encode_and_get_the_file_out(host, page, site_url, tmp_path, sandbox, can_download):
    host.open(iframe(f"{site_url}#embed=1", sandbox, width=320))
    app = framed(page)
    train_and_encode(app)
    assert app.window.evaluate("document.documentElement.scrollWidth") <= 320
    expect(app.view("Steps")["decision"]).to_contain_text("a + a")
    taken = app.downloaded(tmp_path) if can_download else file_as_text(app, tmp_path)
    assert taken.encode("aaabdaaabac") == IDS


def test_the_dialogs_snippet_gives_what_its_preview_shows(visit, host, page):
    app = visit(tokenizer="gpt2", text='hello world"><b>')
    ids = app.ids()
    app.press("Embed").choose("Theme", "dark")
    page.get_by_role("checkbox", name="Trace").check()
    page.get_by_label("Lock the tokenizer").check()

    def check(embed: Playground) -> None:
        expect(embed.window.get_by_role("tab")).to_have_text(["Encode", "Trace"])
        expect(embed.window.locator("html")).to_have_attribute("data-theme", "dark")
        expect(embed["train"]).to_have_count(0)
        expect(embed.menu("Tokenizer")).to_be_disabled()
        assert embed.settle().ids() == ids

    check(framed(page))
    snippets = [
        app.box("HTML").input_value(),
        app.press("Self-sizing element").box("HTML").input_value(),
    ]
    for snippet in snippets:
        host.open(snippet)
        check(framed(page))


@pytest.mark.cold_start
def test_frames_start_python_only_once_seen(host, page, site_url):
    host.open(
        '<div style="height:3000px"></div>'
        + iframe(f"{site_url}#embed=1", 'style="display:block;margin-bottom:3000px"') * 10
    )
    for frame in page.locator("iframe").all():
        expect(frame.content_frame.locator("[data-token-id]").first).to_be_attached()
    assert page.workers == []
    assert framed(page, 4).encode("a") == [97]
    states = [frame.locator("html").get_attribute("data-state") for frame in page.frames[1:]]
    assert (states.count("ready"), len(page.workers)) == (1, 1)


def test_a_frame_ignores_a_host_that_its_address_does_not_name(host, page, site_url):
    listen = "<script>told = []; onmessage = ({ data }) => told.push(data)</script>"
    host.open(listen + iframe(f"{site_url}#embed=1&text=mine"))
    app = framed(page)
    # This listener comes after any of the product's, and messages arrive in the order of sending.
    app.window.evaluate("addEventListener('message', () => parent.postMessage('last', '*'))")
    page.evaluate("frames[0].postMessage({ type: 'bpe:set-text', text: 'theirs' }, '*')")
    page.wait_for_function("() => told.includes('last')")
    assert app.settle()["text"].input_value() == "mine"
    assert page.evaluate("told") == ["last"]


def test_inside_a_built_mkdocs_site(page, site_dir, serve_folder, tmp_path):
    docs = tmp_path / "docs"
    docs.mkdir()
    (docs / "playground").symlink_to(site_dir)
    (docs / "week-1.md").write_text(f"# Week 1\n\n{iframe('../playground/index.html#embed=1')}\n")
    (docs / "index.md").write_text("# Course\n")
    # The theme's highlighter would come from another host.
    settings = "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}\n"
    (tmp_path / "mkdocs.yml").write_text(settings)
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    page.goto(serve_folder(tmp_path / "site", under="/nlp/") + "week-1/")
    app = framed(page)
    train_and_encode(app)
    assert app.downloaded(tmp_path).encode("aaabdaaabac") == IDS
