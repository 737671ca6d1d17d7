"""A file that has lost a part is refused, or else a warning says that ids may differ."""

import json

import pytest
from format_helpers import FIXTURES, read, text_of, train

import bpe
from bpe import formats

PAIR = formats.write(train("gpt2", special_tokens=["<|endoftext|>"]), "gpt2")
LINES = PAIR["merges.txt"].splitlines(keepends=True)


def pair_with(lines):
    return [("vocab.json", PAIR["vocab.json"]), ("merges.txt", b"".join(lines))]


def test_a_pair_that_lacks_any_merge_is_refused():
    for lost in range(1, len(LINES)):
        for lines in (LINES[:lost], LINES[:lost] + LINES[lost + 1 :]):
            with pytest.raises(bpe.BpeError, match="the merges have lost lines"):
                formats.read(pair_with(lines))


def test_stored_work_opens_all_the_same_and_is_told():
    loaded = formats.read(pair_with(LINES[:20]), lenient=True)
    assert len(loaded.tokenizer.merges) == 19
    assert "lost lines" in loaded.warnings[-1]


@pytest.mark.parametrize("special_tokens", [[], ["<|endoftext|>"]])
def test_a_minbpe_model_that_is_cut_within_a_line_is_refused(special_tokens):
    text = text_of(train("gpt4", special_tokens=special_tokens), "minbpe")
    for end in range(len(text) - 300, len(text) - 1):
        if text[end - 1] != "\n":
            with pytest.raises(bpe.BpeError, match=r"cut short|two ids"):
                read(text[:end])


@pytest.mark.parametrize(
    ("format", "lost", "warning"),
    [
        ("minbpe", slice(-9, None), "special tokens start at 320"),
        ("tiktoken", slice(-2, -1), "No token has the id 318"),
    ],
)
def test_a_gap_among_the_ids_is_a_warning(format, lost, warning, tmp_path):
    lines = text_of(train("gpt4", special_tokens=["<s>"]), format).splitlines(keepends=True)
    del lines[lost]
    (tmp_path / "file").write_text("".join(lines), "utf-8")
    with pytest.warns(bpe.BpeWarning, match=warning):
        assert warning in bpe.load(tmp_path / "file", "gpt4").notes[0]


def test_free_ids_beside_special_tokens_are_no_gap(tmp_path):
    like_cl100k = train("gpt4", special_tokens={"<pad>": 330, "<b>": 340})
    bpe.extend(like_cl100k, "xyzzy", 2).save(tmp_path, "huggingface")
    assert not bpe.load(tmp_path).notes


def test_a_vocabulary_json_that_lacks_a_merge_is_refused():
    fields = json.loads((FIXTURES / "vocabulary-json/vocabulary.json").read_bytes())
    fields["merges"].popitem()
    with pytest.raises(bpe.BpeError, match="has lost merges"):
        read(fields)
