"""Our own file. The fixtures are version 1 as released: never write them again."""

import json
import pickle

import pytest
from format_helpers import FIXTURES, TRAINING_TEXT, ids_of, own_file, read, reopened, text_of, train
from hypothesis import given
from hypothesis import strategies as st

import bpe


@pytest.mark.parametrize("name", ["trained", "imported", "ranks"])
def test_a_version_1_file_keeps_its_ids(name):
    path = FIXTURES / f"bpe/{name}.bpe.json"
    cases = json.loads(path.with_name(f"{name}.expected.json").read_bytes())["cases"]
    tokenizer, texts = bpe.load(path), [case["text"] for case in cases]
    for copy in (tokenizer, pickle.loads(pickle.dumps(tokenizer)), reopened(tokenizer, "bpe")):
        assert ids_of(copy, texts, template=True) == [case["ids"] for case in cases]


def test_the_same_training_writes_the_same_file():
    tokenizer = train(special_tokens={"<|endoftext|>": 320, "<s>": 400})
    new = json.loads(text_of(tokenizer, "bpe"))
    old = json.loads(text_of(bpe.load(FIXTURES / "bpe/trained.bpe.json"), "bpe"))
    assert {key: new[key] for key in old} == old
    assert new.keys() - old.keys() == {"roles", "post_processor"}  # which the names now give


def test_counts_and_the_reason_for_stopping_are_kept():
    with pytest.warns(bpe.BpeWarning, match="Training stopped"):
        tokenizer = bpe.train(TRAINING_TEXT, 4096, min_count=2, tie_break="greatest-bytes")
    kept = reopened(tokenizer, "bpe")
    assert tokenizer.notes
    assert (kept.merge_counts, kept.notes) == (tokenizer.merge_counts, tokenizer.notes)


def test_counts_and_labels_are_optional_and_labels_decide_nothing():
    tokenizer = read(own_file(merges=[[97, 97, 256], [256, 98, 257, "wrong"]]))
    assert (tokenizer.encode("aab"), tokenizer.merge_counts) == ([257], None)


@pytest.mark.filterwarnings("ignore:Training stopped")
@given(st.binary(max_size=40) | st.text('\\x5c"\u2028\ufeff\x85é', max_size=20).map(str.encode))
def test_any_bytes_can_be_tokens(data):
    tokenizer = bpe.train(data, merges=20)
    assert reopened(tokenizer, "bpe").tokens == tokenizer.tokens
    ranked = bpe.train(data, merges=3)
    assert reopened(reopened(ranked, "tiktoken", split="none"), "bpe").tokens == ranked.tokens


@pytest.mark.parametrize("like", ["minbpe-basic", "wordpiece"])
def test_counts_of_any_size_open_again(like):
    """Lists of word counts from the whole web pass the range of an id."""
    counts = {"the": 23_135_851_162, "then": 3_693_289_410}
    trained = bpe.train(counts, merges=2, like=like, min_count=3_000_000_000)
    again = reopened(trained, "bpe")
    assert again.merge_counts == trained.merge_counts
    assert min(again.merge_counts) > 2**31
