"""Tokenizer files come in and go out."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playground_page import upload
from playwright.sync_api import expect

import bpe
from bpe.formats import FORMATS

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = "It's 1234567 cafés, 猫 and the   end"
CORPUS = (FIXTURES / "training-text.txt").read_text("utf-8")


@pytest.mark.filterwarnings("ignore::bpe.BpeWarning")  # what each format leaves out
def test_a_file_of_every_format_from_cpython_gives_the_same_ids(visit, tmp_path):
    app, ours = visit(text=TEXT), bpe.train(CORPUS, 320, split="none")
    split_ours = bpe.train(CORPUS, 320, split="gpt2")
    for name in [name for name in FORMATS if name != "bert-vocab"]:  # training cannot make one
        folder = tmp_path / name
        folder.mkdir()
        saved = split_ours if name in ("tiktoken", "gpt2") else ours
        if name == "sentencepiece":
            saved = bpe.train(CORPUS, 400, like="sentencepiece")
        if name == "subword-nmt":  # codes hold no ids, so those of the file are expected
            bpe.train(CORPUS, merges=60, like=name).save(tmp_path / "codes", name)
            saved = bpe.load(tmp_path / "codes")
        saved.save(folder if name in ("gpt2", "huggingface") else folder / "theirs", format=name)
        files = [path for path in folder.iterdir() if path.suffix != ".vocab"]
        app.choose("Tokenizer", "moby-dick").open_files("tokenizer-file", files)
        if name in ("tiktoken", "minbpe-hs"):
            app.page.get_by_role("alert").get_by_text(re.compile(f"^{saved.split}( \\(|$)")).click()
            app.settle()
        assert app.ids() == saved.encode(TEXT), name


def test_every_format_that_is_offered_loads_in_cpython(visit, tmp_path):
    app = visit(text=TEXT).paste_corpus(CORPUS).choose("Split", "gpt2").train("320")
    ids = app.ids()
    app.press("Other formats")
    dialog = app.page.get_by_role("dialog")
    offered = dialog.get_by_role("radio").all()
    assert len(offered) + dialog.locator("details.hint p").count() == len(FORMATS)
    assert len(offered) >= 5
    for radio in offered:
        radio.check()
        app.settle()
        folder = tmp_path / radio.input_value()
        paths = [
            app.save(button, folder) for button in dialog.locator("button:has-text('·')").all()
        ]
        opened = '"."' if folder.name == "gpt2" else paths[0].name
        assert opened in app.box("Use it in Python").input_value()
        if paths[0].suffix == ".zip":
            shutil.unpack_archive(paths[0], unpacked := folder / "unpacked")
            assert (unpacked / "tokenizer_config.json").is_file()
            paths = [unpacked]
        assert bpe.load(paths[0], split="gpt2").encode(TEXT) == ids


def test_formats_that_cannot_hold_it_are_set_apart_with_the_reason(visit):
    app = visit(tokenizer="gpt2").press("Other formats")
    expect(app.page.get_by_role("radio", name="Hugging Face")).to_be_enabled()
    expect(app.page.get_by_role("radio", name="tinyBPE")).to_have_count(0)
    app.page.get_by_text("Why not the other formats?").click()
    expect(app.page.get_by_text("The tinyBPE format cannot")).to_contain_text("ids 0 to 255")


@pytest.mark.cold_start
def test_gpt_vocabularies_are_fetched_only_when_chosen(visit, page, rank_file):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    app = visit(text=TEXT)
    assert not [url for url in fetched if "o200k" in url or "gpt2" in url]
    assert app.choose("Tokenizer", "o200k").ids() == bpe.load(rank_file("o200k_base")).encode(TEXT)


def test_a_bad_file_is_named_and_leaves_the_tokenizer(visit):
    app = visit(tokenizer="gpt2", text="hello world")
    random_ids = {"model": {"type": "BPE", "dropout": 0.1, "vocab": {}, "merges": []}}
    for file, cause in [
        (upload("notes.txt", "Dear class,\nsee you on Monday."), "notes.txt"),
        (upload("random.json", json.dumps(random_ids)), "dropout"),
        (upload("empty.json", ""), "empty"),
        (upload("deep.json", '{"a":' * 100_000), "deep.json"),
    ]:
        app.open_files("tokenizer-file", file)
        expect(app.region("Tokenizer in use").get_by_test_id("error")).to_contain_text(cause)
        assert (app.tokenizer_name(), app.ids()) == ("GPT-2", [31373, 995])


def test_a_tokenizer_can_be_pasted(visit):
    path = FIXTURES / "minbpe" / "regex-gpt4.model"
    app = visit(text=TEXT).choose("Tokenizer", "paste:")
    dialog = app.page.get_by_role("dialog")
    for text in ("nonsense", path.read_text("utf-8")):
        dialog.get_by_role("textbox").fill(text)
        dialog.get_by_role("button", name="Open").click()
        expect(app.settle()["error"]).to_be_visible(visible=text == "nonsense")
    expect(dialog).to_have_count(0)
    assert app.ids() == bpe.load(path).encode(TEXT)
