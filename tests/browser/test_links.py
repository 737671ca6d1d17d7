"""Share links, and files that a link names."""

import base64
import random
import zlib
from pathlib import Path

import pytest
from playground_page import Playground, upload
from playwright.sync_api import expect

import bpe

RELEASED = Path(__file__).parents[1] / "fixtures" / "web"
TEXT = "the 猫 sat & #hash %20 <b>"


def packed(json: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(json)).decode().rstrip("=")


def test_a_link_gives_the_same_view_in_another_profile(visit, new_context):
    app = visit(text=TEXT).paste_corpus("the cat sat on the mat " * 5)
    app.choose("Split", "none").choose("Tie rule", "lowest-ids").train("266").fill("merges", "6")
    ids, name = app.ids(), app.tokenizer_name()
    decision = app.view("Steps").fill("step", "4")["decision"].text_content()

    other = Playground(new_context().new_page())
    other.page.goto(app.share_link())
    expect(other.settle()["decision"]).to_have_text(decision)
    expect(other.menu("Tie rule")).to_have_value("lowest-ids")
    assert (other.view("Encode").ids(), other.tokenizer_name()) == (ids, name)
    expect(other["text"]).to_have_value(TEXT)


def test_a_small_file_travels_in_the_link_and_a_large_one_is_offered(visit, new_context, tmp_path):
    letters = "".join(random.Random(0).choices("abcdefghijklmnopqrstuvwxyz  ", k=200_000))
    for size in (300, 8000):
        bpe.train(letters, size).save(tmp_path / f"{size}.json")
    app = visit(text=letters[:50]).open_files("tokenizer-file", tmp_path / "300.json")
    other = Playground(new_context().new_page())
    other.page.goto(app.share_link())
    assert other.settle().ids() == bpe.load(tmp_path / "300.json").encode(letters[:50])

    app.open_files("tokenizer-file", tmp_path / "8000.json")
    app.open_files("corpus-file", upload("letters.txt", letters)).press("Share")
    app.page.get_by_label("The corpus and settings of the training panel").check()
    for part in ("tokenizer", "corpus"):
        expect(app.page.get_by_role("dialog")).to_contain_text(
            f"The {part} is too large for a link"
        )
    expect(app.press("Download the file").box("Use it in Python")).to_be_visible()


def test_a_link_of_version_1_opens_whole(page, site_url):
    page.goto(f"{site_url}#{(RELEASED / 'link-v1.txt').read_text().strip()}")
    app = Playground(page).settle()
    expect(app["decision"]).to_contain_text("Merge 2: a + b → ab")
    expect(app.box("Text to train on")).to_have_value("aaabdaaabac")
    assert app.view("Encode").ids() == [256, 257, 100, 231, 140, 171, 259]
    assert app.tokenizer_name() == "Your corpus · 259"


def test_a_link_of_version_2_opens_whole(page, site_url):
    page.goto(f"{site_url}#{(RELEASED / 'link-v2.txt').read_text().strip()}")
    app = Playground(page).settle()
    expect(app["decision"]).to_contain_text("Merge 2: a + b → ab")
    expect(app.box("Text to train on")).to_have_value("aaabdaaabac")
    expect(app.view("Homework").box("Your merges")).to_have_value("97 97")
    assert app.view("Encode").ids() == [258, 100, 231, 140, 171]


def test_a_damaged_link_opens_the_default_page_with_a_message(visit):
    whole = packed(b'{"work": {"text": "%s"}}' % (b"abc" * 50))
    app = visit(v="1", state=whole)
    expect(app["text"]).to_have_value("abc" * 50)
    bomb = packed(b'{"work": {"text": "%s"}}' % (b"a" * 50_000_000))
    for parameters, cause in [
        ({"v": "1", "state": whole[:-9]}, "damaged"),
        ({"v": "3", "state": whole}, "newer"),
        ({"v": "1", "state": packed(b'{"work": {"step": "x"}}')}, "damaged"),
        ({"v": "1", "state": bomb}, "damaged"),
        ({"view": "nowhere"}, "view=nowhere"),
    ]:
        expect(visit(**parameters)["error"]).to_contain_text(cause)
        assert app["text"].input_value().startswith("Call me Ishmael")
        assert app.settle().ids()
    for name, cause in {"gpt9": "gpt2, cl100k", "javascript:alert(1)//a.json": "or https"}.items():
        expect(visit(tokenizer=name)["error"]).to_contain_text(cause)
        assert app.settle().ids() == []


def test_files_load_from_the_courses_host_without_credentials(visit, page, serve_folder, tmp_path):
    ours = bpe.train(TEXT * 3, 265)
    ours.save(tmp_path / "week1.json")
    (tmp_path / "week1.txt").write_text("zzzz zz")
    host = serve_folder(tmp_path).replace("127.0.0.1", "localhost")
    page.context.add_cookies([{"name": "login", "value": "secret", "url": host}])
    sent = []
    page.on("request", lambda request: request.url.startswith(host) and sent.append(request))

    app = visit(tokenizer=f"{host}week1.json", corpus=f"{host}week1.txt", text=TEXT)
    assert app.ids() == ours.encode(TEXT)
    assert app.tokenizer_name() == f"week1.json from {host.split('/')[2]}"
    expect(app.view("Steps").train()["decision"]).to_contain_text("z + z")
    assert len(sent) == 2
    assert not any({"cookie", "referer"} & set(request.all_headers()) for request in sent)


@pytest.mark.allow_console("CORS", "Failed to load resource")
def test_a_file_that_cannot_be_loaded_is_explained(visit, serve_folder, tmp_path):
    (tmp_path / "small.txt").write_text("text")
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(101_000_000)
    host, closed = serve_folder(tmp_path), serve_folder(tmp_path, cors=False)
    for parameters, cause in [
        ({"corpus": f"{closed}small.txt"}, "Access-Control-Allow-Origin"),
        ({"tokenizer": f"{host}gone.json"}, "HTTP 404"),
        ({"corpus": f"{host}huge.txt"}, "limit of 100 MB"),
    ]:
        app = visit(**parameters)
        expect(app["error"]).to_contain_text(cause)
        expect(app["error"]).to_contain_text("from 127.0.0.1")
        assert bool(app.settle().ids()) == ("corpus" in parameters)


@pytest.mark.allow_console("Failed to load resource")
def test_a_reload_tries_again_a_tokenizer_that_did_not_load(visit, serve_folder, tmp_path):
    app = visit(tokenizer=f"{serve_folder(tmp_path)}late.json").fill("text", "aaab")
    bpe.train("aaabdaaabac", 259).save(tmp_path / "late.json")
    app.page.reload()
    assert app.settle().ids() == [258]


def test_ones_own_rivals_travel_with_a_comparison(visit, new_context):
    app = visit(corpus="harbour", view="compare").train().choose("Split", "none").train()
    app.page.get_by_role("checkbox", name="The harbour cat").check()
    columns = app.settle()["compared"].all_text_contents()
    assert len(columns) == 4
    other = Playground(new_context().new_page())
    other.page.goto(app.share_link())
    assert other.settle()["compared"].all_text_contents() == columns
