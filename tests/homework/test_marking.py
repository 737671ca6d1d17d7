"""The verdict on a student's list, which the page and the command share."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.teaching.homework import advice, headline, mark
from bpe.teaching.homework.submission import read_submission
from bpe.training.conventions import MERGING_CONVENTIONS
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import settings_for
from bpe.work import finish

WIKIPEDIA = "aaabdaaabac"
LOG = [
    "merge 1/3: (97, 97) -> 256 (b'aa') had 4 occurrences",
    "merge 2/3: (256, 97) -> 257 (b'aaa') had 2 occurrences",
    "merge 3/3: (257, 98) -> 258 (b'aaab') had 2 occurrences",
]
LOW = {"low": 5, "lower": 2, "newest": 6, "widest": 3}
HUG = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}


def marked(text, merges=3, corpus=WIKIPEDIA, **options):
    """With `merges` None, no size is given."""
    settings = settings_for(None, None, merges or 0, options or {"split": "none"})
    theirs = read_submission([("list.txt", text.encode())])
    return finish(mark(HeldCorpus(corpus), theirs, settings, is_sized=merges is not None))


def spelled(tokenizer):
    return [" ".join(map(tokenizer.id_to_token, pair)) for pair in tokenizer.merges]


@pytest.mark.parametrize(
    "text",
    [
        "(97,97) (256,97) (257,98)",
        "(a, a)\n(aa, a)\n(aaa, b)",
        "1 97 97\n2 256 97\n3 257 98",
        "My merges\na a\naa a\naaa b",
        "[(np.int64(97), np.int64(97)), (256, np.int64(97)), (257, np.int64(98))]",
        "a a, aa a, aaa b",
        "a + a, aa + a, aaa + b",
        "merging (97, 97) into a new token 256\nmerging (256, 97) into a new token 257\n"
        "merging (257, 98) into a new token 258",
        '{"97,97": 256, "256,97": 257, "257,98": 258}',
        "\n".join([*LOG, "Training took 0.01 seconds"]),
    ],
)
def test_the_right_list_passes_in_any_spelling(text):
    marking = marked(text)
    assert (marking.outcome, headline(marking)) == ("right", "All 3 merges agree with ours.")


@pytest.mark.parametrize(
    ("text", "number", "pair"),
    [
        ("(97, 97); (1, 2); (3, 4)", 2, (b"\x01", b"\x02")),
        ("a a -> aa, aa a -> aaa, x y -> xy", 3, (b"x", b"y")),
        (f"{LOG[0]} merge 2/3: (1, 2) -> 257 (b'x') had 2 occurrences", 2, (b"\x01", b"\x02")),
        ("97 97\n256 97\n257 98\n1 2", 4, (b"\x01", b"\x02")),
        ("97 97\n300 97\n301 98", 2, (300, b"a")),
        ("97 97\n97 99\n999 1", 2, (b"a", b"c")),
    ],
)
def test_the_wrong_merge_is_named(text, number, pair):
    marking = marked(text)
    assert (marking.outcome, marking.mismatch.number) == ("different", number)
    assert marking.mismatch.theirs == pair


@pytest.mark.parametrize("text", ["97 97\n257 98", "a a\naaa b", f"{LOG[0]}\n{LOG[2]}"])
@pytest.mark.parametrize("merges", [3, None])
def test_a_missing_line_is_named_as_that(text, merges):
    marking = marked(text, merges)
    assert headline(marking) == "Merge 2 of 3 is the first that differs: it is missing."
    assert advice(marking).startswith("The entry on line 2 is our merge 3.")
    assert (marking.mismatch.ours, marking.other_settings) == ((b"aa", b"a"), None)
    assert marking.reading[1][1] == (b"aaa", b"b")


def test_a_half_written_list_is_counted_against_the_task():
    assert headline(marked("97 98\n256 97", 4)) == "Merge 1 of 4 is the first that differs."


@pytest.fixture(scope="module")
def long_lists(moby_dick):
    corpus = moby_dick[30_000:33_000]
    tokenizer = bpe.train(corpus, merges=60, split="gpt2")
    ids = [f"{left} {right}" for left, right in tokenizer.merges]
    log = [f"merge {n + 1}/60: {pair} -> {256 + n}" for n, pair in enumerate(tokenizer.merges)]
    return corpus, {"ids": ids, "log": log, "text": spelled(tokenizer)}


@given(st.sampled_from(["ids", "log", "text"]), st.sets(st.integers(0, 55), min_size=1, max_size=3))
def test_in_a_long_list_the_first_missing_line_is_blamed(long_lists, form, lost):
    corpus, lists = long_lists
    text = "\n".join(line for at, line in enumerate(lists[form]) if at not in lost)
    marking = marked(text, 60, corpus, split="gpt2")
    assert (marking.outcome, marking.mismatch.number) == ("missing", min(lost) + 1)


def test_a_log_that_lost_its_start(long_lists):
    corpus, lists = long_lists
    marking = marked("\n".join(lists["log"][40:]), None, corpus, split="gpt2")
    assert headline(marking) == "Merge 1 of 60 is the first that differs: it is missing."
    assert "40 merges are missing" in advice(marking)


@pytest.mark.parametrize("at", [0, 1, 20, 41, 58])
def test_a_merge_that_comes_late_is_not_missing(long_lists, at):
    corpus, lists = long_lists
    lines = list(lists["text"])
    lines[at : at + 2] = lines[at + 1], lines[at]
    marking = marked("\n".join(lines), 60, corpus, split="gpt2")
    assert (marking.outcome, marking.mismatch.number) == ("different", at + 1)


def test_a_tie_rule_is_offered_only_if_it_explains_more_than_a_missing_line():
    corpus = {"ab": 3, "ef": 2, "cd": 2, "gh": 1}
    short = marked("a b\nc d", 3, corpus)
    assert (short.outcome, short.other_settings) == ("missing", None)
    for text, merges in (("a b\nc d\ne f", 3), ("a b\nc d", 2)):
        whole = marked(text, merges, corpus)
        assert whole.outcome == "different"
        assert whole.other_settings[:3] == ("none", "lowest-ids", merges)


@pytest.mark.parametrize(
    ("text", "merges", "outcome", "words"),
    [
        ("97 97", 3, "too-few", "right so far, but 1 of 3"),
        (LOG[0], None, "too-few", "right so far, but 1 of 3"),
        (LOG[0], 1, "right", "agrees"),
        ("97 97\n256 97\n257 98\n258 100", 3, "too-many", "right so far, but 4 of 3"),
        ("97 97\n256 97", 500, "too-few", "right so far, but 2 of 7"),
        ("97 97\n256 97", None, "right", "All 2"),
    ],
)
def test_only_the_whole_list_passes(text, merges, outcome, words):
    marking = marked(text, merges)
    assert marking.outcome == outcome
    assert words in headline(marking)


def test_every_merge_there_is_passes_cleanly():
    with pytest.warns(bpe.BpeWarning, match="after 7 of 500"):
        lines = spelled(bpe.train(WIKIPEDIA, merges=500, split="none"))
    for count, options in ((7, {}), (3, {"min_count": 2})):
        marking = marked("\n".join(lines[:count]), 500, split="none", **options)
        assert (marking.outcome, advice(marking)) == ("right", None)
    assert "minimum count, 2" in advice(marked("\n".join(lines), 500, split="none", min_count=2))
    assert "occurs only once" in advice(marked("\n".join(lines[:3]), 500))


HANDOUTS = {
    "hf-course": (HUG, "u+g, u+n, h+ug"),
    "sennrich": (LOW, "e+s, es+t, est+</w>, l+o, lo+w, n+e, ne+w, new+est</w>"),
    "subword-nmt": (LOW, "#version: 0.2\ns t</w>\ne st</w>\nl o\nw est</w>\n"),
    "jurafsky-martin": ("set new new renew reset renew", "n+e, ne+w, ·+r, ·r+e, ·+new, ·re+new"),
    "jurafsky-martin-classic": (
        {"low": 5, "lowest": 2, "newer": 6, "wider": 3, "new": 2},
        "(e, r)\n(er, _)\n(n, e)\n(ne, w)\n(l, o)\n(lo, w)\n(new, er_)\n(low, _)",
    ),
    "sentencepiece": ("the cat the hat the rat", "a t\nh e\n▁ t\n▁t he"),
    "wordpiece": (HUG, "##g+##s (1/20), h+##u (1/36), hu+##gs (1/15)"),
}


@pytest.mark.parametrize("like", HANDOUTS)
def test_a_courses_handout_passes_under_its_convention_and_is_explained_under_another(like):
    corpus, text = HANDOUTS[like]
    assert marked(text, None, corpus, like=like).outcome == "right"
    for own in ("tinybpe", "sennrich", "wordpiece"):
        marking = marked(text, None, corpus, like=own)
        if marking.outcome != "right":
            assert marking.other_settings.matched == marking.total
            # Several conventions give the first three merges of the Hugging Face course.
            assert marking.other_settings.convention == like or like == "hf-course"


@pytest.mark.parametrize("like", MERGING_CONVENTIONS)
def test_what_a_convention_learns_passes_as_text_and_as_ids(moby_dick, like):
    corpus = moby_dick[30_000:34_000] + " naïve café" * 30
    tokenizer = bpe.train(corpus, merges=80, like=like)
    as_strings = [tuple(map(tokenizer.id_to_token, pair)) for pair in tokenizer.merges]
    for text in (repr(as_strings), repr(tokenizer.merges)):
        assert marked(text, 80, corpus, like=like).outcome == "right"


def test_an_empty_corpus_gives_no_verdict():
    with pytest.raises(bpe.BpeError, match="corpus is empty"):
        marked("97 97", corpus="")
