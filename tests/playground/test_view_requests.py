"""What the views are told: under the merge slider, of long texts, and when Python fails."""

import csv
import json
from array import array
from collections import Counter
from pathlib import Path

import pytest
from test_requests import FORM, Client

import bpe
from bpe.analysis import encode_with_merges
from bpe.tokenizer.shortening import with_first_merges

FROZEN = Path(__file__).parents[1] / "fixtures/bpe/version-2"
TEXT = "the whale and the harpooneer"


def opened(client, key, tokenizer, folder):
    tokenizer.save(folder / "saved.json")
    files = [{"name": "saved.json", "data": (folder / "saved.json").read_bytes()}]
    return client.ask("open_tokenizer", key=key, files=files)


@pytest.fixture(scope="module")
def corpus(moby_dick):
    return moby_dick[:8000] + TEXT * 5


@pytest.fixture
def client():
    return Client()


@pytest.fixture(scope="module", params=[None, "sennrich", "sentencepiece", "wordpiece"])
def trained(request, corpus, tmp_path_factory):
    """One worker goes through all places of the slider, so a stale answer would show."""
    client, tokenizer = Client(), bpe.train(corpus, merges=120, like=request.param)
    for key in ("own", "rival"):
        opened(client, key, tokenizer, tmp_path_factory.mktemp(key))
    client.open_corpus("book", corpus)
    return client, tokenizer, request.param


@pytest.mark.parametrize("merges", [0, 10, 119])
def test_a_shortened_file_gives_the_ids_of_the_slider(trained, corpus, merges, tmp_path):
    client, tokenizer, _ = trained
    (tmp_path / "short").write_bytes(client.ask("shorten", tokenizer="own", merges=merges)["data"])
    short = bpe.load(tmp_path / "short")
    assert short.encode(corpus) == encode_with_merges(tokenizer, corpus, merges)
    assert (len(short.merges), short.special_tokens) == (merges, tokenizer.special_tokens)


@pytest.mark.parametrize("name", ["ranks", "sentencepiece-bpe", "byte-letters", "end-of-word"])
def test_an_imported_tokenizer_is_shortened_too(name):
    tokenizer = bpe.load(FROZEN / f"{name}.bpe.json")
    text = " ".join(tokenizer.decode([id]) for id in tokenizer.tokens)
    for merges in range(0, len(tokenizer.merges), len(tokenizer.merges) // 8 + 1):
        expected = encode_with_merges(tokenizer, text, merges)
        assert with_first_merges(tokenizer, merges).encode(text, "allow") == expected


@pytest.mark.parametrize("merges", [0, 10, 60, None])
def test_every_view_counts_as_encode_does(trained, corpus, merges):
    client, tokenizer, like = trained
    used = 120 if merges is None else merges
    ids, all_ids = encode_with_merges(tokenizer, TEXT, used), tokenizer.encode(TEXT)
    asked = {"text": TEXT, "special": "allow", "merges": merges}
    assert client.encode("own", TEXT, merges=merges) == ids

    trace = client.ask("trace", tokenizer="own", **asked)
    assert trace["ids"] == [token["id"] for chunk in trace["chunks"] for token in chunk["tokens"]]
    assert trace["ids"] == ids
    for chunk in filter(lambda chunk: chunk["symbols"], trace["chunks"]):
        assert len(chunk["symbols"]) - len(chunk["firings"]) == len(chunk["tokens"])

    own, rival = client.ask("compare", tokenizers=["own", "rival"], **asked)["rows"]
    assert (own["ids"], own["total"], rival["ids"]) == (ids, len(ids), all_ids)
    if like != "wordpiece":  # there, a word with fewer merges is cut in other places
        assert rival["disputed"] == []
        assert bool(own["disputed"]) == (ids != all_ids)
    own, rival = map(json.loads, client.ask("measure", tokenizers=["own", "rival"], **asked))
    shortened = bpe.train(corpus, merges=used, like=like)
    assert own == pytest.approx(bpe.evaluate(shortened, TEXT))
    assert rival == list(bpe.evaluate(tokenizer, TEXT))

    asked = {"tokenizer": "own", "corpus": "book", "merges": merges}
    page = client.ask("vocabulary", query="", order="id", start=0, stop=9999, **asked)
    counts = {row["token"]["id"]: row["frequency"] for row in page["rows"]}
    assert len(counts) == len(shortened.tokens)
    assert +Counter(counts) == Counter(encode_with_merges(tokenizer, corpus, used))
    if used:
        first = page["rows"][page["firstMerged"]]["token"]["id"]
        assert client.ask("token", tokenizer="own", id=first)["number"] == 1
    table = client.ask("vocabulary_csv", **asked)["data"].decode("utf-8-sig")
    rows = csv.DictReader(table.splitlines(keepends=True))
    assert {int(row["id"]): int(row["frequency"]) for row in rows} == counts


def test_compare_counts_the_whole_text(client, tmp_path):
    text = "ab " * 700 + "cd " * 2000
    tokenizers = {key: bpe.train(f" {key}", merges=2) for key in ("ab", "cd")}
    for key, tokenizer in tokenizers.items():
        opened(client, key, tokenizer, tmp_path)
    reply = client.ask("compare", tokenizers=[*tokenizers], text=text, special="allow")
    first, second = reply["rows"]
    assert [first["total"], second["total"]] == [
        len(one.encode(text)) for one in tokenizers.values()
    ]
    assert first["total"] > second["total"]
    assert len(first["ids"]) < len(second["ids"]) <= reply["drawnCharacters"]


@pytest.mark.parametrize(
    ("query", "token"),
    [
        ("·token", b" token"),
        (" token", b" token"),
        ("E7", b"\xe7"),
        ("e7", b"\xe7"),
        ("<E7><8C>", b"\xe7\x8c"),
        ("E7 8C", b"\xe7\x8c"),
        ("↵", b"\n"),
        ("→", b"\t"),
        ("<CR>", b"\r"),
        ("U+200B", "\u200b".encode()),
    ],
)
def test_search_finds_a_token_as_it_is_shown(client, tmp_path, query, token):
    tokenizer = bpe.train([" token", "猫", "\u200b"], merges=9, split="none")
    opened(client, "own", tokenizer, tmp_path)
    page = client.ask("vocabulary", tokenizer="own", query=query, order="id", start=0, stop=9)
    assert tokenizer.tokens[page["rows"][0]["token"]["id"]] == token


def test_each_block_knows_the_direction_of_its_paragraph(client, tmp_path):
    hebrew, english = "שלום " + "abc " * 300, "\nabc " + "שלום " * 300
    tokenizer = bpe.train(hebrew + english, merges=12)
    opened(client, "own", tokenizer, tmp_path)
    reply = client.ask("encode", tokenizer="own", text=hebrew + english, special="allow")
    ids, starts = list(array("I", reply["ids"])), array("I", reply["edges"])[:-1]
    in_hebrew = [at for at, start in enumerate(starts) if "\n" not in tokenizer.decode(ids[:start])]
    assert 1 < len(in_hebrew) < len(starts)
    assert [at for at, flag in enumerate(reply["rightToLeft"]) if flag] == in_hebrew
    for block, layout in reply["drawn"].items():
        opening = layout["order"][0]
        assert (isinstance(opening, dict) and opening["isParagraph"]) == (int(block) in in_hebrew)


@pytest.mark.parametrize(
    ("error", "kind", "words"),
    [
        (ZeroDivisionError("by zero"), "bug", "ZeroDivisionError: by zero"),
        (RecursionError("too deep"), "bug", "RecursionError"),
        (MemoryError(), "memory", "memory"),
        (bpe.BpeError("Mend it."), "input", "Mend it."),
    ],
)
def test_a_failure_is_reported_as_what_it_is(client, monkeypatch, error, kind, words):
    def fail(text, beside):
        raise error

    client.open_corpus("toy", "aaabdaaabac")
    client.ask("train", key="toy", corpus="toy", form=FORM)
    with monkeypatch.context() as patched:
        patched.setattr("bpe.playground.encoding.admitted", fail)
        failure = client.outcome("encode", tokenizer="toy", text="a", special="allow")["error"]
    assert failure["kind"] == kind
    assert words in failure["message"]
    assert ("memory" in failure["message"]) == (kind == "memory")
    assert ("in fail" in failure.get("traceback", "")) == (kind == "bug")
    assert client.encode("toy", "aaab") == [258]
