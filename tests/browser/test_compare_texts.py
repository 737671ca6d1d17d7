"""Compare with several texts."""

import gzip
import json
import re

import pytest
from playground_page import upload
from playwright.sync_api import expect

import bpe
from bpe.cli import main

TABLE = "Measures"


def test_typed_texts_files_and_corpora_give_the_commands_table(
    visit, site_dir, tmp_path, monkeypatch, capsysbinary
):
    bpe.load("gpt2")  # which the command needs from the hub
    monkeypatch.chdir(tmp_path)
    lines = "".join(json.dumps({"id": f"n{n}", "body": f"News {n}. 猫"}) + "\n" for n in range(900))
    (tmp_path / "=news.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    app = visit(tokenizer="gpt2", view="compare", rivals="cl100k", text="<b>Hello</b>")
    app.press("Add a text").fill("text2", "שלום 1234567")
    app.open_files("compare-files", tmp_path / "=news.jsonl.gz")
    app.press("body").choose("Add a corpus", "harbour")
    expect(app["compared"]).to_have_count(8)
    expect(app["compared-texts"]).to_contain_text("Only its first 9 characters are drawn")

    harbour = str(site_dir / "corpora/harbour.txt")
    command = ["compare", "-t", "gpt2", "-t", "cl100k", "=news.jsonl.gz", harbour]
    command += ["--field", "body", "--text", "<b>Hello</b>", "--text", "שלום 1234567", "--measures"]

    def printed(*flags):
        assert main([*command, *flags]) == 0
        out = capsysbinary.readouterr().out.replace(harbour.encode(), b"The harbour cat")
        return out.replace(b"gpt2", b"GPT-2").replace(b"cl100k", b"cl100k (GPT-4)")

    rows = (re.split(r"\s{2,}", line) for line in printed().decode().splitlines()[1:])
    table = [[f"{tokenizer} {text}", *cells] for text, tokenizer, *cells in rows]
    assert app.table(TABLE) == table
    saved = app.save(app.button("Export CSV"), tmp_path).read_bytes()
    assert saved == printed("--csv")

    link = app.share_link()
    app.page.reload()
    assert app.settle().table(TABLE) == table
    assert app.press("Remove text 2").table(TABLE) == [*table[:2], *table[4:]]
    app.page.goto(link)
    app.page.wait_for_selector("[data-testid=text2]")
    assert app.settle().table(TABLE) == table


def test_a_text_that_fails_or_is_too_long_for_a_link_spoils_no_other(visit, moby_dick):
    app = visit(view="compare", rivals="", text="one", text3="three", text2="two", texts="nothing")
    names = [row[0].removeprefix("Moby-Dick 4,096 ") for row in app.table(TABLE)]
    assert names == ["1. one", "2. two", "3. three"]
    expect(app["compared-texts"]).to_contain_text("This site has no corpus “nothing”")
    app.press("Remove text 4").open_files("compare-files", upload("book.txt", moby_dick[:90_000]))
    dialog = app.press("Share").window.get_by_role("dialog")
    expect(dialog).to_contain_text("For Compare: text 2, text 3")
    expect(dialog).to_contain_text("In Compare, “book.txt” did not fit")
    app.press("Close").open_files("compare-files", [upload(f"{n}.txt", "a") for n in range(5)])
    expect(app["error"]).to_contain_text("Compare takes 8 texts")
    assert len(app.table(TABLE)) == 4


@pytest.mark.parametrize("width", [1280, 360])
def test_each_tokenizer_has_one_row_across_texts_of_different_lengths(visit, page, width):
    page.set_viewport_size({"width": width, "height": 900})
    app = visit(view="compare", rivals="gpt2", text="Call me Ishmael. " * 150, text2="Hello")
    panes = app["compared"].locator(".pane")
    expect(panes).to_have_count(4)
    tops = panes.evaluate_all("(all) => all.map((pane) => pane.getBoundingClientRect().top)")
    assert tops[0] < tops[1]
    assert tops[:2] == pytest.approx(tops[2:], abs=1)
