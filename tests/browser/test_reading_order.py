"""Right-to-left text: token boxes stand as the browser itself lays out the plain text."""

import random
import re
from itertools import combinations, pairwise

import pytest
from playwright.sync_api import expect

import bpe

TEXTS = [
    "Hello שלום עולם world",
    "مرحبا بالعالم",
    "בשנת 2024 היה",
    "אני אוהב את Python מאוד (באמת) כן.",
    "שלום abc (def) עולם 12 34",
    "abc (שלום עולם) def [עוד] 5",
    "في عام 2024 و ١٢٣ ٤٥ قال hello world!",
    "שורה אחת\nthen English, עם עברית\n\n(עוד) line 3",
]
WORDS = [
    "שלום",
    "עולם",
    "بالعالم",
    "في",
    "hello",
    "big",
    "2024",
    "7",
    "3.5",
    "50%",
    "١٢٣",
    "(",
    ")",
    "[",
    "]",
    "-",
    ",",
    ".",
    "?",
    "\n",
]

# Where each character of the plain text is, across its line. Each line has an element of its own,
# since within one element Chromium pairs brackets by the direction of the line before.
PLAIN = r"""(whole) => whole.split("\n").flatMap((text) => {
  const box = document.body.appendChild(document.createElement("div"));
  box.style.cssText = "white-space: pre; unicode-bidi: plaintext; width: 9000px";
  box.textContent = text;
  const range = new Range();
  const middles = Array.from(text, (_, at) => {
    range.setStart(box.firstChild, at);
    range.setEnd(box.firstChild, at + 1);
    const { left, right } = [...range.getClientRects()].reduce((a, b) => b.width > a.width ? b : a);
    return (left + right) / 2;
  });
  box.remove();
  return [...middles, 0];
})"""
EDGES = "all => all.map((box) => (({ left, right }) => [left, right])(box.getBoundingClientRect()))"
EDGES_IN_EXPORTS = """(markup) => {
  document.body.innerHTML = markup;
  return ["[title]", "rect[rx]"].map((boxes) => [...document.querySelectorAll(boxes)]).map(EDGES);
}""".replace("EDGES", EDGES)


@pytest.fixture(scope="module")
def tokenizers(rank_file):
    return [bpe.load(rank_file(name)) for name in ("r50k_base", "o200k_base")]


def anchors(tokenizer, text):
    """For each token, the place of its first letter or digit, or else of what it shows first."""
    for _, start, end in tokenizer.encode_with_offsets(text):
        places = range(start, end)
        first = min(places, key=lambda at: (not text[at].isalnum(), text[at].isspace()))
        yield None if "\n" in text[start:end] else first  # such a box may lie on two lines


def assert_in_reading_order(page, tokenizer, text, edges):
    """`edges` holds the left and right edge of each token's box, in logical order."""
    plain = page.evaluate(PLAIN, text)
    tokens = [
        (text.count("\n", 0, at), plain[at], *box)
        for at, box in zip(anchors(tokenizer, text), edges, strict=True)
        if at is not None
    ]
    for first, second in combinations(sorted(tokens), 2):
        if first[0] == second[0]:
            assert first[3] <= second[2] + 1, (text, first, second)


@pytest.mark.slow
def test_both_exports_follow_the_browser(page, tokenizers):
    chance = random.Random(9)
    mixed = [" ".join(chance.choices(WORDS, k=7)).replace("\n ", "\n") for _ in range(40)]
    page.set_viewport_size({"width": 3000, "height": 600})
    for text in TEXTS + mixed:
        for tokenizer in tokenizers:
            shown = tokenizer.show(text)
            for edges in page.evaluate(EDGES_IN_EXPORTS, shown.html() + shown.svg()):
                assert_in_reading_order(page, tokenizer, text, edges)


def test_a_picture_mirrors_brackets_with_their_text(page, tokenizers):
    page.set_content(tokenizers[1].show("שלום (abc) def (ghi) עולם").svg())
    brackets = page.locator("text").filter(has_text=re.compile(r"[()]"))
    directions = brackets.evaluate_all("all => all.map((one) => getComputedStyle(one).direction)")
    assert directions == ["rtl", "rtl", "ltr", "ltr"]


def test_the_views_follow_the_browser(visit, page, tokenizers):
    gpt2, o200k = tokenizers
    page.set_viewport_size({"width": 3600, "height": 900})
    app = visit(tokenizer="gpt2")
    for name, tokenizer in (("gpt2", gpt2), ("o200k", o200k)):
        app.choose("Tokenizer", name)
        for text in TEXTS:
            assert app.encode(text) == tokenizer.encode(text)
            edges = page.locator("[data-token-id]").evaluate_all(EDGES)
            assert_in_reading_order(page, tokenizer, text, edges)

    # Every block of a Hebrew paragraph runs from the right, also one that starts with "Python".
    long = "שלום " + "Python שלום " * 3000
    app.fill("text", long)
    pane = app.region("Tokens")
    for share in (0, 0.5):
        pane.evaluate("(pane, share) => pane.scrollTo(0, share * pane.scrollHeight)", share)
        expect(pane.locator('[data-block="0"]')).to_have_count(0 if share else 1)
        blocks = app.settle().region("Tokens").locator(".running").all()
        assert blocks
        for block in blocks:
            first, second, *_ = block.locator(".token").evaluate_all(EDGES)
            assert second[1] <= first[0] + 1

    text = "שלום עולם مرحبا"
    app.fill("text", text).view("Compare")
    own = app["compared"].first
    assert_in_reading_order(page, o200k, text, own.locator(".token").evaluate_all(EDGES))
    bars = page.locator(".token.disputed").evaluate_all(
        """all => all.filter((token) => token.closest("[data-testid=compared]")).map((token) => {
          const style = getComputedStyle(token);
          const isJoining = token.classList.contains("joining");
          return [isJoining, style.borderLeftWidth, style.backgroundPositionX.split(",")[0]];
        })"""
    )
    # The cut is at a token's end, on its left. Between joined letters, no border parts them.
    assert {width for is_joining, width, _ in bars if not is_joining} == {"3px"}
    assert {(width, side) for is_joining, width, side in bars if is_joining} == {("0px", "0%")}

    app.view("Trace")
    for boxes in (".character", ".chunk", ".ladder:first-child li:first-child .chip"):
        edges = page.locator(boxes).evaluate_all(EDGES)
        assert len(edges) > 1
        assert all(second[1] <= first[0] + 1 for first, second in pairwise(edges)), boxes

    app.paste_corpus("שלום שלום").train("260").view("Steps")
    edges = app.region("The corpus now").locator(".token").evaluate_all(EDGES)
    assert len(edges) > 1
    assert all(second[1] <= first[0] + 1 for first, second in pairwise(edges))
