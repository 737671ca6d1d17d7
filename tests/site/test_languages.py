"""What the build measures for the Languages view."""

import json
from hashlib import sha256

import pytest
import tiktoken
from network import needs_on_site
from tiktoken.load import load_tiktoken_bpe
from tiktoken_ext.openai_public import r50k_pat_str

from bpe.playground.held import OpenCorpus
from bpe.playground.languages import holds_any
from bpe.training.held_corpus import HeldCorpus
from bpe.work import finish


@pytest.fixture(scope="module")
def built(site_dir):
    """The index, and each translation by its code."""
    files = {path.name: json.loads(path.read_bytes()) for path in site_dir.glob("languages/*")}
    index = files["index.json"]
    return index, {each["code"]: files[each["file"]][each["code"]] for each in index["languages"]}


def test_every_count_is_that_of_the_tokenizers_own_tool(built, rank_file, monkeypatch):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    ranks = load_tiktoken_bpe(str(rank_file("r50k_base")))
    gpt2 = tiktoken.Encoding("", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})
    index, texts = built
    assert len(texts) > 500
    assert index["tokens"]["gpt2"] == [len(gpt2.encode(each["passage"])) for each in texts.values()]
    assert texts["tam"]["costs"]["gpt2"]["sample"]["ids"] == gpt2.encode(texts["tam"]["sample"])


def test_a_text_that_is_lost_or_changed_has_no_count(built, site_dir):
    needs_on_site(site_dir, "bert")
    _, texts = built
    costs = [texts[code]["costs"]["bert"] for code in ("eng", "vie", "tha")]
    assert [cost["tokens"] is None for cost in costs] == [False, True, True]
    assert [cost["loss"].partition(" ")[2] for cost in costs] == ["", "changed", "lost"]


def test_each_language_has_the_same_ten_articles(built):
    _, texts = built
    assert texts["eng"]["passage"].startswith("All human beings are born free")
    assert texts["eng"]["passage"].endswith("any criminal charge against him.")
    codes = ["eng", "spa", "deu_1996", "vie", "rus", "arb", "hin", "tam", "tha", "jpn", "kor"]
    # A line an article, but for article 2, which most translations give in two paragraphs.
    assert {len(texts[code]["passage"].split("\n")) for code in codes} <= {10, 11}


def test_no_translation_is_a_stub_or_trains_on_its_passage(built):
    index, texts = built
    assert len({each["name"] for each in index["languages"]}) == len(texts)
    assert texts["haw"]["sample"].count("\n") == 0  # its heading has another tag
    for code, text in texts.items():
        lines = text["passage"].split("\n")
        assert len(text["rest"]) > len(text["passage"]) > 400, code
        assert not finish(holds_any(OpenCorpus("", HeldCorpus([text["rest"]])), lines)), code


def test_the_corpus_of_many_languages_holds_the_passage_and_never_changes(built, site_dir):
    corpus = (site_dir / "corpora/languages.txt").read_bytes()
    assert sha256(corpus).hexdigest().startswith("e863927ff7f6b587")
    held = OpenCorpus("", HeldCorpus([corpus]))
    seen = [
        finish(holds_any(held, built[1][code]["passage"].split("\n"))) for code in ("tam", "yor")
    ]
    assert seen == [True, False]
