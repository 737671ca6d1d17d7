"""Each tokenizer of the catalogue, against its own file and in every tool that we save it for.

Opening one takes longer than most checks, so one test makes them all.
"""

import json
from pathlib import Path

import pytest
from format_helpers import mismatches, read, without_repeats
from hugging_face_helpers import assert_equal_to_the_library, check_saved_folder, in_library
from other_tools import check_each_format

import bpe
from bpe.catalogue.entries import ENTRIES
from bpe.catalogue.pinned import files_of

# tests/browser/test_catalogue_ids.py holds the page to the same ids.
KNOWN = json.loads((Path(__file__).parents[1] / "fixtures/catalogue-ids.json").read_bytes())
ON_MORE_TEXT = ("modernbert", "olmo2", "granite4")
IN_BOTH_RELEASES = ("gpt2", "roberta", "smollm2", "modernbert", "whisper")
# For bert and t5, see `test_hugging_face_models.py`.
ON_SHORT_TEXTS = (*IN_BOTH_RELEASES, "bert-cased", "bert-multilingual", "xlm-roberta")


@pytest.fixture(scope="module")
def more_texts(udhr_texts):
    starts = without_repeats(text[:2000] for text in udhr_texts.values())
    return ["a [MASK] <|pad|>  12345 e\u0301\n\n", *starts]


@pytest.mark.slow
@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.name)
def test_a_tokenizer(entry, short_texts, more_texts, tmp_path, monkeypatch, request):
    name, files = entry.name, dict(files_of(entry))
    ours, own_file = bpe.load(name), files.get("tokenizer.json", b"").decode()
    assert sum(map(len, files.values())) == entry.size
    assert len(ours.tokens) == entry.vocab_size
    assert ours.decode(ours.encode("the cat")).strip() == "the cat"
    assert ours.encode(KNOWN["text"]) == KNOWN["ids"][name]
    assert "assumed" not in " ".join(ours.notes)

    # Granite's own config pads on the left.
    check_saved_folder(ours, tmp_path / "huggingface", pads_left=name == "granite4")
    check_each_format(name, ours, tmp_path, monkeypatch)

    if name in ON_MORE_TEXT:
        ids = [each.ids for each in in_library(own_file).encode_batch_fast(more_texts)]
        assert not mismatches(
            more_texts, ours.encode_batch(more_texts, "allow", template=True), ids
        )
    if name in ON_SHORT_TEXTS:
        texts, ids = assert_equal_to_the_library(ours, own_file, short_texts)
    if name in IN_BOTH_RELEASES:
        old, new = map(request.getfixturevalue, ("tokenizers_0", "tokenizers_1"))
        saved = (tmp_path / "huggingface/tokenizer.json").read_text("utf-8")
        assert not mismatches(texts, old.encode(saved, texts, True), ids)
        assert not mismatches(texts, new.encode(saved, texts, True), ids)
        resaved = new.resave(own_file)
        assert json.loads(resaved)["version"] == "2.0"
        assert not mismatches(texts, read(resaved).encode_batch(texts, "allow", template=True), ids)
