"""Each view, with the numbers of the published examples."""

import csv
import inspect

import pytest
from playwright.sync_api import expect

import bpe
import bpe.reference

PAIRS = "The most frequent pairs"


def test_stepping_through_the_worked_example(visit):
    app = visit(corpus="wikipedia", view="steps")
    expect(app["decision"]).to_contain_text("Merge 1: a + a → aa")
    assert app.table(PAIRS)[:2] == [["a + a", "4"], ["a + b", "2"]]
    expect(app.page.locator(".merging.left")).to_have_count(2)

    app.press("Forward")
    assert app.table(PAIRS)[:2] == [["aa + a", "2"], ["a + b", "2"]]
    expect(app["decision"]).to_contain_text(
        "2 pairs tie. The rule picks the pair that occurs first"
    )
    corpus = app.region("The corpus now").locator(".token")
    expect(corpus).to_have_text(["aa", "a", "b", "d", "aa", "a", "b", "a", "c"])
    expect(app.choose("Tie rule", "lowest-ids")["decision"]).to_contain_text("Merge 2: a + b → ab")

    expect(app.press("Back")["decision"]).to_contain_text("Merge 1")
    app.button("Play").click()
    expect(app["decision"]).to_contain_text("Training is done after 3 merges")
    expect(corpus).to_have_text(["aaab", "d", "aaab", "a", "c"])
    expect(app.button("Play")).to_be_visible()


@pytest.mark.parametrize(
    ("corpus", "pairs", "counts"),
    [
        ("cs336", "s+t e+st o+w l+ow w+est n+e ne+west w+i wi+d wid+est low+e lowe+r", None),
        ("hf-course", "u+g u+n h+ug p+un", ["20", "16", "15", "12"]),
    ],
)
def test_the_word_count_examples(visit, corpus, pairs, counts):
    app = visit(corpus=corpus, view="steps")
    leaders = [app.fill("step", str(n)).table(PAIRS)[0] for n in range(len(pairs.split()))]
    assert [pair.replace(" ", "") for pair, _ in leaders] == pairs.split()
    if counts:
        assert [count for _, count in leaders] == counts
    else:
        expect(app.press("Forward")["decision"]).to_contain_text("No pair is left after 12 merges")


def test_any_step_of_a_whole_book_with_the_code_beside_it(visit, moby_dick):
    app = visit(view="steps", step="3000")
    trained = bpe.train(moby_dick, merges=3001)
    made = trained.decode([256 + 3000])
    expect(app["decision"].locator(".headline .chip").last).to_have_text(made)
    assert int(app.table(PAIRS)[0][1]) == trained.merge_counts[3000]
    assert app.value("corpus-tokens") == len(bpe.train(moby_dick, merges=3000).encode(moby_dick))
    expect(app.page.locator(".merging.left").first).to_be_visible()

    app.page.get_by_label("Show the code").check()
    assert app.settle().region("The code").text_content() == inspect.getsource(bpe.reference)


def test_predicting_hides_the_answer_until_a_pair_is_picked(visit):
    app = visit(corpus="wikipedia", view="steps")
    app.page.get_by_label("Let me predict").check()
    for pair, feedback in [("a + a", "Right."), ("a + b", "Close."), ("a + c", "Not this time.")]:
        expect(app.page.locator(".merging, .bars, [data-testid=decision]")).to_have_count(0)
        expect(app.press(pair)["feedback"]).to_contain_text(feedback)
        expect(app["decision"]).to_be_visible()
        app.page.keyboard.press("Enter")
        app.settle()
    expect(app["decision"]).to_contain_text("Training is done")


def test_tracing_from_characters_to_ids(visit):
    app = visit(tokenizer="gpt2", view="trace", text="HOW'S it 1234567 going")
    chunks = app.page.locator(".chunk")
    assert chunks.all_text_contents() == ["HOW", "'", "S", " it", " 1234567", " going"]
    app.choose("Tokenizer", "cl100k")
    assert chunks.all_text_contents() == ["HOW", "'S", " it", " ", "123", "456", "7", " going"]

    app.fill("text", "猫")
    expect(app.page.locator(".character > *")).to_have_text(["猫", "U+732B", "E7 8C AB"])
    expect(app["traced-ids"]).to_have_text("[163, 234, 104]")

    app.choose("Corpus", "wikipedia").train().fill("text", "aaab")
    rungs = app.page.locator(".ladder li").evaluate_all(
        "all => all.map((li) => [...li.querySelectorAll('.hint, .chip, code')]"
        ".map((part) => part.textContent).join(' '))"
    )
    assert rungs == ["bytes a a a b", "merge 1 aa a b", "merge 2 aaa b", "merge 3 aaab", "id 258"]
    expect(app.fill("text", "").page.get_by_text("Type a word")).to_be_visible()


def test_searching_sorting_and_exporting_a_vocabulary(visit, tmp_path):
    app = visit(corpus="wikipedia", view="vocabulary").train()
    rows = app.region("Tokens").get_by_role("button")
    expect(app["longest"]).to_contain_text("aaab")
    assert app.table("The token's merges") == [
        ["1", "a", "a", "aa"], ["2", "aa", "a", "aaa"], ["3", "aaa", "b", "aaab"],
    ]  # fmt: skip
    app.choose("Sort by", "frequency")
    expect(rows.first.locator("> span")).to_have_text(["258", "aaab", "4", "2"])
    app.box("Search").fill("aaa")
    assert app.settle().value("found") == 2
    rows.first.click()
    expect(app.region("Merge tree").get_by_role("button").first).to_have_text("aaa")
    app.region("Tokens").press("ArrowDown")
    expect(app.region("Merge tree").get_by_role("button").first).to_have_text("aaab")
    app.page.keyboard.press("Tab")
    expect(app["longest"]).to_be_focused()
    app.box("Search").fill("zebra")
    expect(app.page.get_by_text("No token matches")).to_be_visible()

    exported = app.save(app.button("Export CSV"), tmp_path).read_text("utf-8-sig")
    (row,) = [row for row in csv.reader(exported.splitlines(True)) if row[0] == "258"]
    assert row[:3] == ["258", "[aaab]", "[61 61 61 62]"]


def test_two_hundred_thousand_tokens_are_listed_a_few_at_a_time(visit):
    app = visit(tokenizer="o200k", corpus="harbour", view="vocabulary")
    rows = app.region("Tokens").get_by_role("button")
    assert app.value("found") == 200_000
    app.region("Tokens").evaluate("(pane) => pane.scrollTo(0, pane.scrollHeight)")
    expect(rows.last).to_contain_text("<|endofprompt|>")
    expect(rows.last).to_be_in_viewport()
    assert rows.count() <= 120
    app.box("Search").fill("24912")
    expect(rows.first).to_contain_text("hello")


def test_size_against_length_and_cost(visit):
    app = visit(corpus="wikipedia", view="size", text="aaab").train()
    app.box("Dollars per million").fill("$1,000,000")
    app.box("Embedding width").fill("1000")
    assert app.table("Size against length") == [
        ["0", "256", "11", "1.00", "$11.00", "4", "1.00", "$4.00", "1.02 MB"],
        ["1", "257", "9", "1.22", "$9.00", "3", "1.33", "$3.00", "1.03 MB"],
        ["2", "258", "7", "1.57", "$7.00", "2", "2.00", "$2.00", "1.03 MB"],
        ["3", "259", "5", "2.20", "$5.00", "1", "4.00", "$1.00", "1.04 MB"],
    ]
    app.page.get_by_role("img", name="Compression").click(position={"x": 58, "y": 80})
    expect(app["merges"]).to_have_value("0")
    expect(app["text-tokens"]).to_have_text("4")
    app.box("Dollars per million").fill("cheap")
    expect(app.page.get_by_role("alert")).to_contain_text("not a number")
    assert app.view("Encode").ids() == [97, 97, 97, 98]


def test_comparing_tokenizers_on_a_text(visit):
    app = visit(tokenizer="gpt2", view="compare", text="it 1234567")
    own, rival = app["compared"].all()
    expect(own.locator(".token")).to_have_text(["it", " 123", "45", "67"])
    expect(own.locator(".disputed")).to_have_text(["45"])
    assert rival.locator(".disputed").all_text_contents() == [" ", "456"]
    app.choose("Corpus", "harbour").train().choose("Add another", "o200k")
    expect(app.settle()["compared"]).to_have_count(4)
