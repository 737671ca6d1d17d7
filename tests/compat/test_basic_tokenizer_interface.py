"""A script for BasicTokenizer runs with only its import changed."""

import json
from pathlib import Path

import pytest

from bpe.compat import BasicTokenizer

SAMPLES = Path(__file__).parents[1] / "fixtures/vocabulary-json"
TEXT = (SAMPLES.parent / "training-text.txt").read_bytes().decode()


@pytest.fixture(params=["trained", "loaded"])
def tokenizer(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tokenizer = BasicTokenizer()
    if request.param == "trained":
        tokenizer.train(TEXT, 320)
    else:
        tokenizer.load_vocabulary(SAMPLES / "vocabulary.json")
    return tokenizer


def test_ids_equal_the_originals(tokenizer):
    cases = json.loads((SAMPLES / "vocabulary.expected.json").read_bytes())["cases"]
    assert [tokenizer.encode(case["text"]) for case in cases] == [case["ids"] for case in cases]
    assert [tokenizer.decode(case["ids"]) for case in cases] == [case["text"] for case in cases]


def test_the_maps_equal_the_originals(tokenizer):
    original = json.loads((SAMPLES / "vocabulary.json").read_bytes())
    assert tokenizer.token_to_id == original["token_to_id"]
    assert {str(id): text for id, text in tokenizer.id_to_token.items()} == original["id_to_token"]


def test_the_file_is_written_only_when_asked(tokenizer, tmp_path):
    assert not list(tmp_path.iterdir())
    tokenizer.save_vocabulary()
    assert (tmp_path / "vocabulary.json").read_bytes() == (SAMPLES / "vocabulary.json").read_bytes()


def test_verbose_prints_every_twentieth_merge_with_its_count(capsys):
    BasicTokenizer().train(TEXT, 320, verbose=True)
    lines = capsys.readouterr().out.splitlines()
    assert [line.split("/")[0] for line in lines] == ["merge 20", "merge 40", "merge 60"]
    assert all("count" in line for line in lines)


def test_sizes_over_5000_work(moby_dick):
    tokenizer = BasicTokenizer()
    tokenizer.train(moby_dick[:30_000], 5001)
    assert len(tokenizer.vocab) == 5001
