"""Each view agrees with the others, on a desk and on a phone."""

import csv

import pytest
from network import needs_on_site
from playground_page import Playground
from playwright.sync_api import expect

import bpe

TEXT = "the whale and the harpooneer"

# Keeps the page's request to count the corpus from the worker, until `release()`.
HOLD_COUNTING = """() => {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.name !== "frequencies") return postMessage.call(this, message);
    window.release = () => postMessage.call(this, message);
  };
}"""


def test_the_slider_holds_in_every_view(visit):
    app = visit(text=TEXT).fill("merges", "10")
    ids = app.ids()
    assert len(ids) == 20
    expect(app.view("Trace")["traced-ids"]).to_have_text(str(ids))
    expect(app["merges"]).to_have_value("10")
    own = app.view("Compare")["compared"].first
    expect(own).to_contain_text("first 10 merges: 20 tokens")
    app.fill("merges", "3840")
    expect(own).to_contain_text("4,096: 5 tokens")

    app.choose("Corpus", "wikipedia").train().view("Vocabulary").fill("merges", "1")
    expect(app["longest"].locator(".chip")).to_have_text("aa")
    app.box("Search").fill("aa")
    expect(app.region("Tokens").get_by_role("button").first).to_contain_text("256")
    assert "aaa" not in app.settle().region("Tokens").text_content()


def test_compare_counts_a_long_text_whole(visit, rank_file):
    text = "word " * 400 + "שלום" * 500
    app = visit(tokenizer="gpt2", view="compare").fill("text", text)
    counts = [len(bpe.load(rank_file(name)).encode(text)) for name in ("r50k_base", "cl100k_base")]
    assert [int(one.get_attribute("data-value")) for one in app["compared"].all()] == counts
    expect(app.page.get_by_text("The counts are of the whole text")).to_be_visible()


@pytest.mark.cold_start
def test_a_csv_that_is_asked_for_early_waits_for_its_frequencies(visit, page, tmp_path):
    app = visit(corpus="wikipedia").train()
    page.evaluate(HOLD_COUNTING)
    app.open_view("Vocabulary")
    with page.expect_download() as started:
        app.button("Export CSV").click()
        expect(app.button("Counting, then exporting…")).to_be_visible()
        page.wait_for_function("() => 'release' in window")
        page.evaluate("release()")
    rows = csv.DictReader(started.value.path().read_text("utf-8-sig").splitlines(keepends=True))
    assert {row["id"]: row["frequency"] for row in rows}["258"] == "2"
    expect(app.button("Export CSV")).to_be_visible()


def test_size_says_where_the_text_halves(visit):
    app = visit(corpus="wikipedia", view="size", text="aaab").train()
    expect(app["halving"]).to_have_text(
        "Your text halves at 2 merges, from 4 to 2 tokens. "
        "The corpus halves at 3 merges, from 11 to 5 tokens."
    )
    expect(app.press("2 merges")["text-tokens"]).to_have_text("2")
    expect(app.fill("text", "aaxy")["halving"]).to_contain_text(
        "Your text never halves: with all the merges, it goes from 4 to 3 tokens."
    )


def test_on_a_phone_scrolling_a_chart_chooses_nothing_and_costs_can_be_found(new_context, site_url):
    page = new_context(viewport={"width": 360, "height": 700}, has_touch=True).new_page()
    page.goto(f"{site_url}#corpus=wikipedia&view=size&text=aaab")
    app = Playground(page).settle().train()
    chart = page.get_by_role("img", name="Compression")
    screen = page.context.new_cdp_session(page)

    def touch(*path):
        """Moves a finger along `path`, whose points are relative to the chart."""
        chart.scroll_into_view_if_needed()
        box = chart.bounding_box()
        for step, (x, y) in enumerate(path):
            kind, point = (
                "touchMove" if step else "touchStart",
                {"x": box["x"] + x, "y": box["y"] + y},
            )
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    touch((58, 80))
    expect(app["merges"]).to_have_value("0")
    touch((60, 80), (120, 82), (270, 85))
    expect(app["merges"]).to_have_value("3")
    chart.evaluate(
        "(chart) => chart.addEventListener('pointercancel', () => (window.scrolled = 1))"
    )
    touch((60, 150), (62, 145), (63, 100), (64, 40))
    page.wait_for_function("() => window.scrolled")
    expect(app.settle()["merges"]).to_have_value("3")

    cost = page.get_by_role("columnheader", name="Corpus cost")
    assert cost.bounding_box()["x"] + cost.bounding_box()["width"] > 360
    app.press("Costs and more columns →")
    assert 0 < cost.bounding_box()["x"] < 360 - cost.bounding_box()["width"]
    assert 0 < page.get_by_role("columnheader", name="Merges").bounding_box()["x"] < 60


def test_a_view_says_what_the_model_lacks(visit, site_dir):
    needs_on_site(site_dir, "bert")
    app = visit(tokenizer="bert", text="Unplayable")
    expect(app.page.locator("[data-token-id]").last).to_have_text("##able")
    expect(app["merges"]).to_have_count(0)
    ids = app.ids()
    expect(app.view("Trace")["traced-ids"]).to_have_text(str(ids))
    expect(app.view("Size & cost").page.get_by_text("has no merges")).to_be_visible()


def test_a_token_in_the_lattice_reaches_its_last_letter(visit, page, site_dir):
    needs_on_site(site_dir, "t5")
    app = visit(view="trace", tokenizer="t5", text="believable")
    token = page.locator(".lattice .winning .chip").last
    expect(token).to_have_text("believable")
    ends = [each.bounding_box() for each in (token, app.page.locator(".lattice div > b").last)]
    assert len({round(box["x"] + box["width"]) for box in ends}) == 1
