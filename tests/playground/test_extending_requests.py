"""Extending, pruning and holding back on the page give what Python gives."""

import json

import pytest
from test_requests import FORM, Client

import bpe
from bpe import formats


@pytest.fixture(scope="module")
def old(moby_dick):
    return bpe.train(moby_dick[:20_000], 600, split="gpt2")


@pytest.fixture
def client(old, udhr_texts):
    client = Client()
    ((name, data),) = formats.write(old, "bpe").items()
    client.ask("open_tokenizer", key="old", files=[{"name": name, "data": data}])
    client.open_corpus("ru", udhr_texts["rus"])
    return client


def changed(client, action, size, split="", corpus="ru"):
    change = {"action": action, "size": size, "split": split}
    reply = client.ask("change_tokenizer", key="new", tokenizer="old", corpus=corpus, change=change)
    return change, formats.read([tuple(reply["file"].values())]).tokenizer


@pytest.mark.parametrize(
    ("form", "in_python"),
    [
        (("extend", "100"), lambda old, text: bpe.extend(old, text, 100)),
        (
            ("extend", "200", "superbpe"),
            lambda old, text: bpe.extend(old, text, 200, split="superbpe"),
        ),
        (("prune", "300"), lambda old, text: bpe.prune(old, text, 300)),
    ],
)
def test_a_change_equals_pythons(client, old, udhr_texts, form, in_python):
    rest, held = bpe.hold_back(udhr_texts["rus"])
    new, both = in_python(old, rest), ["old", "new"]
    assert changed(client, *form)[1].tokens == new.tokens
    part = client.ask("measure_part", tokenizers=both, corpus="ru", held_back=True)
    assert part["isHeldBack"]
    assert [row["tokens"] for row in part["rows"]] == [
        bpe.evaluate(t, held).tokens for t in (old, new)
    ]
    ids = json.loads(client.ask("id_map_file", tokenizers=both)["data"])
    assert list(ids["old_ids"].values()) == list(bpe.map_ids(old, new).old_ids.values())


def test_the_steps_are_the_new_merges(client, old):
    change, new = changed(client, "extend", "30")
    steps = [
        client.ask("extension_step", tokenizer="old", corpus="ru", change=change, merges=merges)
        for merges in range(30)
    ]
    pairs = [tuple(chip["id"] for chip in step["leaders"][0]["pair"]) for step in steps]
    assert pairs == [tuple(merge[:2]) for merge in new.merges[len(old.merges) :]]
    assert steps[0]["passages"][0]["merged"] == []


@pytest.mark.parametrize(("split", "better"), [("", "gpt2-marks"), ("gpt2-marks", None)])
def test_a_split_that_cuts_words_is_pointed_out(client, udhr_texts, split, better):
    client.open_corpus("ta", udhr_texts["tam"])
    changed(client, "extend", "10", split, "ta")
    part = client.ask("measure_part", tokenizers=["new"], corpus="ta", held_back=True)
    assert part["betterSplit"] == better


def test_a_corpus_too_short_to_divide_is_measured_as_training_text(client):
    client.open_corpus("short", "one line")
    part = client.ask("measure_part", tokenizers=["old"], corpus="short", held_back=True)
    assert (part["isHeldBack"], part["bytes"]) == (False, 8)


def test_training_and_its_steps_leave_out_what_is_held_back(client, udhr_texts):
    form = {**FORM, "vocabSize": "300", "holdBack": "0.2", "normalize": "nfc"}
    reply = client.ask("train", key="new", corpus="ru", form=form)
    rest, _ = bpe.hold_back(udhr_texts["rus"], 0.2)
    expected = bpe.train(rest, 300, split=FORM["split"], normalize="nfc")
    trained = formats.read([tuple(reply["file"].values())]).tokenizer
    assert trained.merges == expected.merges
    assert trained.encode("и\u0306") == trained.encode("й")
    last = client.ask("step", corpus="ru", form=form, merges=44)
    assert last["corpusTokens"] == bpe.evaluate(expected, rest).tokens
