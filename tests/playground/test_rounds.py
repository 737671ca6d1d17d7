"""The Steps view's request for Unigram."""

from bpe.display import plain
from bpe.playground.form import course_form
from bpe.playground.held import OpenCorpus
from bpe.playground.rounds import pruning_round
from bpe.training.held_corpus import HeldCorpus
from bpe.work import finish


def rounds_of(text, like, size):
    corpus, form = OpenCorpus("", HeldCorpus(text)), course_form(like) | {"vocabSize": str(size)}
    return lambda done, search="": finish(pruning_round(corpus, form, done, search))


def test_a_word_shows_its_cut_before_and_after_the_round():
    words = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
    hug, pug, *_ = rounds_of(words, "hf-course-unigram", 10)(0)["words"]
    assert (hug["count"], hug["now"], hug["after"]) == (10, [(("hug",), False)], [])
    assert (pug["now"], pug["after"]) == ([(("p",), False), (("ug",), True)], [("pu",), ("g",)])
    (word,) = rounds_of("שלום", "hf-course-unigram", 5)(0)["words"]
    assert (hug["direction"], word["direction"]) == ("ltr", "rtl")


def test_every_piece_has_one_fate_and_can_be_found(moby_dick):
    shown = rounds_of(moby_dick[:20_000], "sentencepiece-unigram", 600)
    now, fates = shown(0), set()
    while now["done"] < now["total"]:
        assert sum(group["size"] for group in now["groups"]) == now["pieces"]
        fates |= {group["fate"] for group in now["groups"]}
        left, now = now["pieces"] - now["dropped"], shown(now["done"] + 1)
        assert now["pieces"] == left
    assert fates == {"rare", "loss", "score", "kept", "character"}
    assert now["pieces"] == 600 - 256 - 3
    assert shown(99) == now
    found = [
        plain(piece["text"])
        for group in shown(0, " a")["groups"]
        for piece in group["first"] + group["last"]
    ]
    assert "▁a" in found
    assert all(piece.startswith("▁a") for piece in found)
