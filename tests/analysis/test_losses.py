"""The share of a text that a tokenizer loses, and cuts where a tokenizer changes the text."""

from dataclasses import replace
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.analysis import compare
from bpe.cli import main
from bpe.measuring import losses
from bpe.measuring.losses import LossCounter
from bpe.measuring.measures import evaluations
from bpe.models.word_level import WordLevel
from bpe.playground import comparison
from bpe.playground.curves import curves
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.splitting import Splitter
from bpe.tokenizer import definition_of
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.bert import BertNormalizer
from bpe.tokenizer.normalizers.unicode_forms import NFC
from bpe.training.held_corpus import HeldCorpus
from bpe.work import finish


def normalizing(tokenizer, normalizer):
    return bpe.Tokenizer(replace(definition_of(tokenizer), normalizer=normalizer))


BYTES = bpe.train("", merges=0)
LETTERS = bpe.train("ab é", merges=0, like="sennrich", special_tokens=["<s>"])
DROPPING = bpe.train("ab", merges=1, like="sennrich", unknown_token="", special_tokens=["<s>"])
WORDS = bpe.train("cafe ab", merges=0, like="wordpiece")


@pytest.mark.parametrize(
    ("tokenizer", "text", "lost", "characters"),
    [
        (LETTERS, "ab 猫猫\n", 2, 4),
        (LETTERS, "a<s>[UNK]猫", 1, 10),  # special tokens that were typed are kept
        (DROPPING, "a猫b <s><", 2, 7),
        (WORDS, "ab ab猫", 3, 5),  # the whole word becomes unknown
        (normalizing(WORDS, BertNormalizer()), "Café 🙂", 1, 5),  # changed is not lost
        (normalizing(WORDS, BertNormalizer()), "cafe\u0301\u200b", 2, 6),
        (normalizing(LETTERS, NFC), "e\u0301", 0, 2),
        (normalizing(LETTERS, NFC), normalize("NFD", "한a"), 3, 4),
        (normalizing(BYTES, NFC), "e\u0301 猫", 0, 3),
        (
            bpe.Tokenizer(Definition(WordLevel({0: b"ab"}, None), Splitter.choose("words"))),
            "ab",
            0,
            2,
        ),
        (bpe.train("a", merges=0, like="sentencepiece"), "猫 a", 0, 2),
    ],
)
def test_what_is_lost(tokenizer, text, lost, characters):
    assert LossCounter(tokenizer, "allow").of(text)[:2] == (lost, characters)


@given(st.text("ab猫犬 \n", max_size=60), st.sampled_from([LETTERS, DROPPING]))
def test_blocks_add_up_to_the_characters_that_the_alphabet_lacks(text, tokenizer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(losses, "_BLOCK_CHARACTERS", 7)
        found = LossCounter(tokenizer, "allow").of(text)
    assert found[:2] == (text.count("猫") + text.count("犬"), len("".join(text.split())))


def test_a_document_counts_as_often_as_it_occurs():
    found = finish(evaluations([("猫", 3), ("a", 1)], [LETTERS, BYTES], "allow"))
    assert [(each.lost, each.bytes_per_token) for each in found] == [(0.75, None), (0, 1)]


@pytest.mark.parametrize(
    ("normalizer", "text", "changed"),
    [
        (BertNormalizer(), "Tiếng Việt", 2 / 9),
        (BertNormalizer(), "CAFE Straße 한 猫", 0),  # another case or form is no change
        (NFC, "e\u0301 \u212b", 0),
    ],
)
def test_text_whose_letters_change_is_never_cheap(normalizer, text, changed):
    found = bpe.evaluate(normalizing(BYTES, normalizer), text, parallel="a")
    assert (found.lost, found.changed) == (0, changed)
    assert (found.premium is None, found.loss) == (
        (True, "22% changed") if changed else (False, "")
    )


def test_a_cut_beside_a_dropped_mark_is_the_same_cut():
    word = "हों"  # an uncased BERT drops the last mark
    whole = bpe.train(f"{word} a", merges=8, split="gpt4-marks")
    pieces = normalizing(bpe.train("हो a", merges=1, like="wordpiece"), BertNormalizer())
    assert [row.disputed for row in compare([whole, pieces], f"{word} a")] == [[], []]


@given(st.text("कखि्ो ", max_size=12))
def test_a_normalizer_that_changes_one_word_moves_no_cut_in_the_others(text):
    plain = bpe.train("कखकिखोकखक्खि " * 2, merges=4, split="gpt4-marks")
    changed = normalizing(plain, NFC)
    for row in compare([plain, changed], f"{text}\ne\u0301"):
        assert all(at >= len(plain.encode(f"{text}\n")) for at in row.disputed)


def test_the_page_gives_a_destroyed_text_no_bar():
    held = [OpenTokenizer(LETTERS), OpenTokenizer(BYTES)]
    text = {"evaluations": finish(comparison.measure(held, "allow", "a猫"))}
    texts = [{**text, "name": "t", "isTrainingText": [False, True]}]
    table = comparison.measure_table(["letters", "bytes"], texts, False)
    assert table["bars"] == [{"values": [None, 1], "written": ["50% lost", "1.00 (trained on)"]}]
    assert [row[0] for row in table["cells"]] == ["Text", "t", "t (training text)"]
    rows = finish(comparison.compare(held, "allow", "a 猫 " * 2000))["rows"]
    assert [row["loss"] for row in rows] == ["50% lost", ""]


def test_size_and_cost_and_its_command_show_what_is_lost(tmp_path, capsys):
    corpus = OpenCorpus("key", HeldCorpus({"ab": 3, "猫": 2}))
    found = finish(curves(OpenTokenizer(DROPPING), "ab", "allow", corpus))
    assert [(each["lost"], each["isDestroyed"]) for each in found.values()] == [
        ("25% lost", True),
        ("", False),
    ]
    (tmp_path / "corpus.txt").write_text("ab ab")
    flags = ["--like", "sennrich", "--merges", "1", "--sample", "a猫"]
    assert main(["curve", str(tmp_path / "corpus.txt"), *flags]) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[3:6] == ["-", "50%", "lost"]
