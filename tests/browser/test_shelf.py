"""The shelf, and the tokenizers that are not on it."""

import pytest
from playground_page import Playground
from playwright.sync_api import expect
from saving_helpers import (
    earlier_rows,
    keep,
    new_tab,
    options,
    reloaded,
    restore,
    train_on_file,
)

import bpe


def test_the_shelf_keeps_named_tokenizers_for_every_tab(visit, context, site_url):
    app = visit().fill("text", "aaab").choose("Corpus", "wikipedia").train()
    other = new_tab(context, site_url).press("Shelf")
    app.press("Shelf").box("Keep this tokenizer as").fill("week 1")
    app.button("Keep").dblclick()
    expect(app.settle()["error"]).to_be_hidden()
    expect(other.region("On the shelf").locator("b")).to_have_text(["week 1"])
    expect(app.press("Keep")["error"]).to_contain_text("already has")
    app.press("Close").choose("Tokenizer", "gpt2")
    assert reloaded(app).choose("Tokenizer", "shelf:week 1").ids() == [258]
    assert app.tokenizer_name() == "week 1"

    app.press("Shelf").button("Remove").dblclick()
    expect(app.region("On the shelf")).to_be_visible()
    app.press("Take it off the shelf?")
    expect(other.region("On the shelf")).to_have_count(0)
    assert options(reloaded(app), "Tokenizer", "Your shelf") == []
    app.press("Shelf").press("Put back").press("Close").choose("Tokenizer", "gpt2")
    assert app.choose("Tokenizer", "shelf:week 1").ids() == [258]


def test_a_removed_name_is_free_again(visit):
    app = visit()
    for corpus in ("wikipedia", "harbour"):
        keep(app.choose("Corpus", corpus).train(), "week1").press("Use")
        assert app.tokenizer_name() == "week1"
        app.press("Shelf").press("Remove").press("Take it off the shelf?").press("Close")
    assert not [name for name in options(app, "Tokenizer") if "(2)" in name]


def test_no_number_of_other_tokenizers_pushes_one_out(visit, tmp_path):
    app = visit(text="aaab")
    for number in range(6):
        bpe.train("zyxwvutsrq", merges=number + 1).save(tmp_path / f"{number}.json")
    for number in range(5):
        app.open_files("tokenizer-file", tmp_path / f"{number}.json")
        keep(app, f"kept {number}").press("Close")
    sixth = train_on_file(app, "sixth.txt")
    for number in range(5):
        app.choose("Tokenizer", f"shelf:kept {number}")
    for number in range(6):
        app.open_files("tokenizer-file", tmp_path / f"{number}.json")
    assert reloaded(app).choose("Tokenizer", f"recent:{sixth}").ids() == [258]

    app.press("Shelf").button("Move to earlier work").first.click()
    assert "5.json" not in options(app.press("Close"), "Tokenizer")
    assert "5.json" in options(restore(app, earlier_rows(app)), "Tokenizer")


@pytest.mark.parametrize("through", ["a link", "training"])
def test_keep_waits_for_the_tokenizer_that_is_on_its_way(page, site_url, through):
    held = []
    page.route("**/corpora/harbour.txt", lambda route: held.append(route))
    app = Playground(page)
    with page.expect_request("**/corpora/harbour.txt"):
        page.goto(site_url + ("#lesson=split" if through == "a link" else "#corpus=harbour"))
        if through == "training":
            app["train"].click()
    app.button("Shelf").click()
    expect(app.button("Keep")).to_be_disabled()
    held[0].continue_()
    app.press("Keep").press("Close").choose("Tokenizer", "gpt2")
    app.choose("Tokenizer", "shelf:The harbour cat · 356")
    expect(app.region("Tokenizer in use")).to_contain_text("100 merges")


def test_another_split_is_another_tokenizer_than_the_shelfs(visit, tmp_path):
    bpe.train("a b a b a b", merges=2, split="none").save(
        tmp_path / "w.tiktoken", format="tiktoken"
    )
    app = visit(text="a b").open_files("tokenizer-file", tmp_path / "w.tiktoken")
    keep(app.choose("This file stores no split", "none"), "week1").press("Use")
    assert (app.tokenizer_name(), app.ids()) == ("week1", [257])
    app.choose("This file stores no split", "whitespace")
    assert app.tokenizer_name() == "week1, another split"
    assert app.ids() != [257]
    assert app.choose("Tokenizer", "shelf:week1").ids() == [257]
