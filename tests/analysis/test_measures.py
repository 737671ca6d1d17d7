"""`bpe.evaluate` equals the plain definitions, and leaves out what means nothing."""

import pytest
import tokenization_scorer

import bpe
from bpe.measuring import measures

BYTES = bpe.train("", merges=0)
LETTERS = bpe.train("ab ab", merges=1, like="hf-course")


@pytest.fixture(scope="module")
def gpt2(rank_file):
    return bpe.load(rank_file("r50k_base"))


@pytest.mark.parametrize("code", ["eng", "hin", "tha"])
def test_renyi_efficiency_equals_tokenization_scorers(gpt2, udhr_texts, code):
    theirs = tokenization_scorer.score(" ".join(map(str, gpt2.encode(udhr_texts[code]))))
    assert bpe.evaluate(gpt2, udhr_texts[code]).renyi == pytest.approx(theirs, rel=1e-12)


def test_each_measure_by_its_definition(gpt2, udhr_texts, monkeypatch):
    monkeypatch.setattr(measures, "_SLICE_CHARACTERS", 7)
    hindi, english = udhr_texts["hin"], udhr_texts["eng"]
    ids, size = gpt2.encode(hindi), len(hindi.encode())
    assert bpe.evaluate(gpt2, hindi, parallel=english)._replace(renyi=None) == bpe.Evaluation(
        bytes=size,
        tokens=len(ids),
        bytes_per_token=size / len(ids),
        fertility=len(ids) / len(hindi.split()),
        lost=0,
        changed=0,
        unknown=0,
        vocabulary_used=len(set(ids)) / 50257,
        renyi=None,
        premium=len(ids) / len(gpt2.encode(english)),
    )


@pytest.mark.parametrize("code", ["tha", "lao", "khm", "mya", "bod", "jpn", "cmn_hans", "amh"])
def test_a_script_without_spaces_has_no_fertility(udhr_texts, code):
    found = bpe.evaluate(BYTES, udhr_texts[code])
    assert (found.fertility, found.bytes_per_token) == (None, 1)


@pytest.mark.parametrize("code", ["kor", "kal", "tam", "vie", "arb"])
def test_long_words_and_other_scripts_have_one(udhr_texts, code):
    assert bpe.evaluate(BYTES, udhr_texts[code] + " 猫").fertility > 1


def test_lost_text_is_never_cheap():
    found = bpe.evaluate(LETTERS, "ab яя", parallel="ab")
    assert (found.tokens, found.lost, found.unknown) == (4, 0.5, 0.5)
    assert {found.bytes_per_token, found.fertility, found.renyi, found.premium} == {None}
    assert bpe.evaluate(LETTERS, "ab", parallel="яя").premium is None


def test_an_empty_text_and_one_token():
    assert bpe.evaluate(BYTES, "") == (0, 0, None, None, 0, 0, 0, 0, None, None)
    assert bpe.evaluate(BYTES, "aaa").renyi is None


def test_every_kind_of_corpus(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "ab"}\n{"text": "ab"}\n{"text": "b a"}\n')
    expected = bpe.evaluate(LETTERS, ["ab", "ab", "b a"])
    assert bpe.evaluate(LETTERS, {"ab": 2, "b a": 1, "я": 0}) == expected
    assert bpe.evaluate(LETTERS, tmp_path / "a.jsonl") == expected
    with pytest.raises(bpe.BpeError, match="name of a file"):
        bpe.evaluate(LETTERS, str(tmp_path / "a.jsonl"))
    with pytest.raises(bpe.BpeError, match=r"bpe\.load"):
        bpe.evaluate("gpt2", "ab")
