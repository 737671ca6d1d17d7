"""What only the drawn page shows of its controls: double clicks, keys, dialogs and a second tab."""

import random

import pytest
from host_page import element, framed, iframe
from playground_page import Playground, upload
from playwright.sync_api import expect

import bpe

AS_SAFARI = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"


def test_a_double_click_is_one_press(visit, page):
    app = visit(view="chat")
    app.button("Remove message 1").dblclick()
    expect(app["chat-content"]).to_have_value("How many tokens does this chat cost?")

    page.route("**/corpora/moby-dick.txt", lambda route: None)
    app.view("Encode")["vocab-size"].fill("300")
    app["train"].click()
    app["cancel"].dblclick()
    expect(app["training-report"]).to_contain_text("Cancelled")
    expect(app["cancel"]).to_have_count(0)
    page.unroute_all(behavior="ignoreErrors")


def test_download_and_shelf_take_what_the_slider_shows(visit, tmp_path):
    app = visit(text="the whale and the harpooneer", merges="20")
    ids = app.ids()
    app["download"].click()
    dialog = app.settle().window.get_by_role("dialog")
    expect(dialog.get_by_role("heading")).to_contain_text("first 20 merges")
    first = bpe.load(app.save(dialog.get_by_role("button", name=".bpe.json ·"), tmp_path))
    assert first.encode("the whale and the harpooneer") == ids
    app.press("All 3,840")
    whole = bpe.load(app.save(dialog.get_by_role("button", name=".bpe.json ·"), tmp_path))
    assert len(whole.merges) == 3840

    app.press("Close").press("Shelf").press("Keep").press("Use")
    assert (app.tokenizer_name(), app.ids()) == ("Moby-Dick 4,096, first 20 merges", ids)


def test_another_course_does_not_give_the_predicted_merge_away(visit):
    app = visit(view="steps", corpus="wikipedia", step="1")
    app.window.get_by_label("Let me predict").check()
    app.choose("Beside another course", "cs336")
    assert len(app.table("The merges side by side")) == 1
    app.window.locator(".guesses button").first.click()
    assert len(app.settle().table("The merges side by side")) == 2


def test_share_checks_the_address_of_a_large_corpus(visit, page, host):
    corpus = "".join(random.Random(0).choices("abcdefghijklmnop  ", k=90_000))
    (host.folder / "week.txt").write_text(corpus)
    (host.folder / "other.txt").write_text(corpus[1:])
    app = visit().open_files("corpus-file", upload("week.txt", corpus)).train("300")
    dialog = app.view("Steps").press("Share").window.get_by_role("dialog")
    for name, verdict in [("week.txt", "is your corpus"), ("other.txt", "differs")]:
        app.box("The address of the corpus").fill(host.address + name)
        app.press("Use this address")
        expect(dialog).to_contain_text(f"The file there {verdict}")
    page.goto(app.box("Link").input_value())
    expect(page.get_by_text("This is not the corpus that the link was made with")).to_be_visible()


def test_no_snippet_is_offered_until_it_has_the_last_tick(visit):
    app = visit().press("Embed")
    shown = app.window.get_by_label("Lock the tokenizer and settings").evaluate(
        """async (tick) => {
          tick.click();
          await null;
          await null;
          return tick.closest("dialog").querySelector("textarea").value;
        }"""
    )
    assert shown == ""
    assert "lock=1" in app.settle().box("HTML").input_value()


def test_the_element_passes_on_what_compare_shows(host, page):
    (host.folder / "third.txt").write_text("third")
    host.open(element(view="compare", rivals="o200k", text2="second", texts="third.txt"))
    panel = framed(page).window.get_by_role("main")
    expect(panel.locator("textarea").nth(1)).to_have_value("second")
    expect(panel.get_by_role("table").first).to_contain_text("third.txt")
    expect(panel.get_by_role("table").first).to_contain_text("o200k")


@pytest.fixture
def as_safari(context):
    with context.add_init_script(AS_SAFARI):
        yield


def test_a_frame_that_safari_forgets_hands_its_work_to_a_tab(as_safari, host, page, site_url):
    host.open(iframe(f"{site_url}#embed=1&id=a&view=lab"))
    app = framed(page)
    expect(app.button("Keep it in its own tab")).to_have_count(0)
    app.write_code("carried = 1")
    with page.expect_popup() as opened:
        app.button("Keep it in its own tab").click()
    expect(app.window.get_by_text("Your work is now in the playground's own tab")).to_be_visible()
    Playground(opened.value).settle().page.close()
    page.goto(f"{site_url}#lab=scratch&stage=merge")
    expect(Playground(page).settle().box("Your code")).to_have_text("carried = 1")


def test_a_frame_hands_over_its_answers(as_safari, host, page):
    (host.folder / "a.md").write_text(
        "# Cats\n## One\n### Question\nWhich?\n- [x] This\n- [ ] That\n"
    )
    host.open(element(lesson="a.md"))
    app = framed(page).press("This")
    expect(app.button("Keep it in its own tab")).to_be_in_viewport()
    with page.expect_popup() as opened:
        app.button("Keep it in its own tab").click()
    expect(opened.value.get_by_test_id("lesson-question")).to_have_attribute("data-value", "right")
