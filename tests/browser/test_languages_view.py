"""From the cost of a language to a tokenizer that reads it."""

import pytest
from playwright.sync_api import expect


@pytest.mark.cold_start
@pytest.mark.browser_context_args(locale="ru-RU")
def test_the_browsers_language_shows_without_python_or_a_tokenizer(page, site_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.route("**/worker.js*", lambda _: None)  # never answered
    page.goto(f"{site_url}#view=languages&in=o200k")
    expect(page.get_by_test_id("language-cost")).to_contain_text("Russian takes 1.5×")
    expect(page.get_by_test_id("sample").first).to_contain_text("Каждый человек имеет право")
    assert not [url for url in asked if "tokenizers/" in url and "moby-dick" not in url]


def test_teaching_gpt2_a_language_lowers_its_cost(visit, tmp_path):
    app = visit(view="languages", language="nothing")
    expect(app.page.get_by_role("alert")).to_contain_text("no translation “nothing”")
    # On the shelf too, the first tokenizer is no choice of the user's.
    app.view("Encode").press("Shelf").press("Keep").press("Close").view("Languages")
    app.fill("language", "தமிழ்").press("Tamil தமிழ்")
    expect(app["language-cost"]).to_contain_text("Tamil takes 18.4× the tokens of English in GPT-2")
    before = int(app["sample"].first.get_attribute("data-value"))

    app.press("Teach GPT-2 this language").view("Languages")
    expect(app["language-cost"]).to_contain_text("in GPT-2 + Tamil")
    expect(app["language-cost"]).to_contain_text("learned from the same document")
    assert int(app["sample"].first.get_attribute("data-value")) < before / 2

    app.page.get_by_text("Pass it on").click()
    picture = app.save(app.page.get_by_role("link", name="Download the picture"), tmp_path)
    assert picture.read_bytes().startswith(b"\x89PNG")
