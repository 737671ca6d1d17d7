"""The Homework view. The verdicts themselves are tested natively."""

from playground_page import upload
from playwright.sync_api import expect

import bpe


def hand_in(app, text):
    app.box("Your merges").fill(text)
    return app.settle()["verdict"]


def test_homework_finds_the_first_difference_and_what_explains_it(visit, tmp_path):
    app = visit(corpus="wikipedia", view="homework")
    verdict = hand_in(app, "[(97, 97), (97, 98), (256, 257)]")
    expect(verdict).to_contain_text("Merge 2 of 3 is the first that differs")
    assert app.table("The two merges") == [
        ["Yours", "a + b", "2 times"],
        ["Ours", "aa + a", "2 times"],
    ]
    expect(verdict).to_contain_text("tie rule lowest-ids, every merge agrees")
    expect(app.press("Use these settings")["verdict"]).to_contain_text("All 3 merges agree")

    bpe.train("dada", merges=1).save(tmp_path / "theirs.model", format="minbpe")
    app.open_files("homework-file", tmp_path / "theirs.model")
    assert app.table("The two merges") == [
        ["Yours", "d + a", "1 time"],
        ["Ours", "a + a", "4 times"],
    ]
    expect(verdict).to_contain_text("No other split or tie rule explains it")
    app.open_files("homework-file", upload("essay.txt", "My essay on byte-pair encoding"))
    expect(app.page.get_by_role("alert")).to_contain_text("essay.txt")


def test_only_a_whole_list_is_green_and_the_reading_is_shown(visit):
    app = visit(corpus="wikipedia", view="homework")
    green = app.page.locator(".verdict.right")
    expect(hand_in(app, "97 97")).to_contain_text("right so far, but 1 of 3")
    expect(green).to_have_count(0)

    expect(hand_in(app, "<b>My merges\n97 97\n257 98")).to_contain_text("it is missing")
    expect(app["verdict"]).not_to_contain_text("tie rule")
    assert app.table("How your list was read") == [
        ["1", "not a merge", "<b>My merges"],
        ["2", "a + a", "97 97"],
        ["3", "aaa + b", "257 98"],
    ]
    hand_in(app, "(97, 97) x y")
    expect(app.page.get_by_role("alert")).to_contain_text("has 'x y' after its merge")
    expect(app["verdict"]).to_have_count(0)

    expect(hand_in(app, "(a, a) (aa, a) (aaa, b)")).to_have_attribute("data-value", "right")
    expect(green).to_have_count(1)
    verdict = hand_in(app, "##a+##c")
    expect(verdict).to_have_attribute("data-value", "different")
