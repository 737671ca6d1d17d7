"""Each format gives back the ids it was given, or refuses and says why."""

import calendar
import inspect
import stat
from pathlib import Path

import pytest
from format_helpers import (
    added_token,
    before_bytes,
    hugging_face_file,
    ids_of,
    own_file,
    plain_split,
    read,
    reopened,
    split_step,
    text_of,
    train,
)

import bpe
from bpe import formats
from bpe.splitting import named

STORING_ALL = ["bpe", "huggingface", "minbpe", "tinybpe"]
STORING_NO_SPLIT = ["tiktoken", "minbpe-hs"]
TEACHING = ["minbpe", "tinybpe", "minbpe-hs", "vocabulary-json"]
PLAIN = ["tiktoken", "gpt2", *TEACHING]


@pytest.mark.parametrize("split", named.NAMES)
@pytest.mark.parametrize("format", STORING_ALL)
def test_the_split_and_special_tokens_are_kept(format, split):
    tokenizer = train(split).with_special_tokens({"<|endoftext|>": 320, "<|終|>": 400})
    kept = reopened(tokenizer, format)
    assert (kept.split, kept.merges, kept.tokens) == (split, tokenizer.merges, tokenizer.tokens)
    assert kept.special_tokens == tokenizer.special_tokens
    assert ids_of(kept) == ids_of(tokenizer)
    assert text_of(kept, format) == text_of(tokenizer, format)


@pytest.mark.parametrize("split", named.NAMES)
@pytest.mark.parametrize("format", STORING_NO_SPLIT)
def test_a_split_that_is_not_stored_is_an_option(format, split):
    tokenizer = train(split)
    kept = reopened(tokenizer, format, split=split)
    assert (kept.merges, ids_of(kept)) == (tokenizer.merges, ids_of(tokenizer))
    assert not any("assumed" in note for note in kept.notes)


@pytest.mark.parametrize(
    "format", sorted(formats.FORMATS.keys() - {"bert-vocab", "sentencepiece", "subword-nmt"})
)
@pytest.mark.parametrize("merges", [0, 1, 64])
def test_the_format_is_known_from_the_content(format, merges):
    tokenizer = train(split := plain_split(format), merges)
    contents = formats.write(tokenizer, format).values()
    loaded = formats.read([("x", content) for content in contents], split)
    assert (loaded.format, ids_of(loaded.tokenizer)) == (format, ids_of(tokenizer))


@pytest.mark.parametrize(
    ("format", "split", "assumed"),
    [
        ("tiktoken", "gpt2", "gpt4-marks"),
        ("tiktoken", "none", "none"),
        ("minbpe-hs", "gpt2", "gpt4"),
        ("minbpe-hs", "none", "none"),
    ],
)
def test_a_missing_split_is_an_error_except_in_stored_work(format, split, assumed):
    files = list(formats.write(train(split), format).items())
    with pytest.raises(bpe.BpeError, match=r"stores no split.*--split \w+"):
        formats.read(files)
    stored = formats.read(files, lenient=True)
    assert stored.tokenizer.split == assumed
    assert f'"{assumed}" was assumed' in stored.warnings[0]


@pytest.mark.parametrize("split", ["gpt2", "gpt4-marks", "nanochat", "none"])
def test_the_suggested_split_is_the_one_that_it_was_trained_with(split):
    texts = [Path(module.__file__).read_text("utf-8") for module in (calendar, inspect, stat)]
    tokenizer = bpe.train([*texts, "1984 2024 100 255 " * 9], merges=1000, split=split)
    with pytest.raises(bpe.BpeError, match=f'split="{split}"'):
        reopened(tokenizer, "tiktoken")


def test_a_bare_pair_gets_the_split_that_its_tools_assume_and_says_so(tmp_path):
    train("gpt2").save(tmp_path, "gpt2")
    (tmp_path / "tokenizer_config.json").unlink()
    with pytest.warns(bpe.BpeWarning, match='"gpt2" was assumed'):
        assert bpe.load(tmp_path).split == "gpt2"


def test_a_pair_holds_only_gpt2s_split_but_opens_with_one_that_it_names():
    assert 'save it as "huggingface"' in formats.refusal(train(), "gpt2")
    files = formats.write(train("gpt2"), "gpt2")
    merges = files["merges.txt"].replace(b"0.2", b"0.2 split=o200k", 1)
    stored = [("vocab.json", files["vocab.json"]), ("merges.txt", merges)]
    assert formats.read(stored).tokenizer.split == "o200k"


@pytest.mark.parametrize("format", STORING_NO_SPLIT)
def test_a_custom_pattern_that_is_not_stored_is_told_and_can_be_given(format, tmp_path):
    tokenizer = train(pattern=r"\w+")
    with pytest.warns(bpe.BpeWarning, match="the same pattern"):
        tokenizer.save(tmp_path, format)
    assert ids_of(bpe.load(tmp_path, pattern=r"\w+")) == ids_of(tokenizer)


@pytest.mark.parametrize("format", STORING_NO_SPLIT)
def test_special_tokens_that_are_left_out_are_told(format):
    assert "special tokens" in " ".join(formats.notes(train(special_tokens=["<s>"]), format))


def test_openais_own_rank_file_needs_no_note(published):
    assert not formats.notes(published("r50k"), "tiktoken")


def test_a_stored_split_may_be_repeated_but_not_overruled():
    text = text_of(train("gpt2"), "minbpe")
    assert read(text, split="gpt2").split == "gpt2"
    with pytest.raises(bpe.BpeError, match=r"stores its own split \(gpt2\)"):
        read(text, split="gpt4")


def test_the_longer_of_two_special_tokens_is_listed_first_for_the_originals():
    lines = text_of(train(merges=0, special_tokens=["@@", "@@@"]), "minbpe").splitlines()
    assert lines[3:] == ["@@@ 257", "@@ 256"]


def special(text, **flags):
    return own_file(added_tokens=[{"text": text, "id": 300} | flags])


AB, BC = [97, 98], [98, 99]
REFUSALS = [
    (own_file(normalization="NFC"), PLAIN, "the normalizer"),
    (own_file(split=["prefix-space"]), PLAIN, "the pre-tokenizer 'prefix-space'"),
    (special("<s>", special=False), PLAIN, "not special"),
    (special("<s>", lstrip=True), PLAIN, "text beside it"),
    (special("<a b>"), ["minbpe", "tinybpe"], "whitespace"),
    (special("<s>"), ["vocabulary-json"], "special tokens"),
    (special("é"), ["huggingface", "gpt2"], "ordinary token"),
    (special("ab", single_word=True) | {"whole_chunks": True}, ["huggingface"], "ordinary token"),
    (special("xy"), ["gpt2"], "nothing would mark"),
    (own_file(split="gpt2"), ["vocabulary-json"], "splits text"),
    (own_file(merges=[[*AB, 300]]), ["minbpe"], "gaps"),
    (own_file(merges=[[*AB, 257], [*BC, 256]]), ["tiktoken", *TEACHING], "order of its merges"),
    (own_file(merges=[[*BC, 256], [*AB, 257], [257, 99, 258]]), ["tiktoken"], "never make"),
    (
        own_file(merges=[[*BC, 256], [*AB, 257], [257, 99, 258], [97, 256, 259]]),
        ["huggingface", "tiktoken", "gpt2"],
        "stand for the same",
    ),
    (hugging_face_file(without=b"\x04"), ["tiktoken"], "no token for 1 of the 256"),
    (hugging_face_file(without=b"\x04"), TEACHING, "not the bytes in order"),
    (hugging_face_file(extra=[""]), ["tiktoken"], "empty"),
    (hugging_face_file(extra=["abc"]), TEACHING, "no merge makes 1"),
    (hugging_face_file(extra=["abc"], model={"ignore_merges": True}), PLAIN[1:], "whole"),
    (
        hugging_face_file(added_tokens=[added_token("@@"), added_token("@@@")]),
        ["tiktoken"],
        "may take the special token",
    ),
    (
        hugging_face_file(pre_tokenizer=before_bytes(split_step("-", "Removed"))),
        PLAIN,
        "more than one plain pattern",
    ),
    (own_file(split=["prefix-space", {"pattern": "a"}]), ["huggingface"], "adds a space"),
]


@pytest.mark.parametrize(
    ("file", "format", "reason"),
    [(file, format, reason) for file, refusing, reason in REFUSALS for format in refusing],
)
def test_an_export_that_would_change_ids_is_refused(file, format, reason, tmp_path):
    tokenizer = read(file)
    assert reason in formats.refusal(tokenizer, format)
    with pytest.raises(bpe.BpeError, match=reason):
        tokenizer.save(tmp_path / "out", format)
    assert not list(tmp_path.iterdir())
    assert ids_of(reopened(tokenizer, "bpe")) == ids_of(tokenizer)


@pytest.mark.parametrize("format", TEACHING)
def test_gpt2s_byte_order_does_not_fit_the_teaching_formats(published, format):
    assert "not the bytes in order" in formats.refusal(published("r50k"), format)


@pytest.mark.parametrize("format", PLAIN)
def test_a_template_that_is_left_out_is_told(format):
    tokenizer = read(own_file(template={"prefix": [0]}))
    assert "template" in " ".join(formats.notes(tokenizer, format))


@pytest.mark.parametrize("format", ["json", "", 3, ["bpe"]])
def test_an_unknown_format_lists_the_known(format, tmp_path):
    with pytest.raises(bpe.BpeError, match="huggingface, tiktoken"):
        train().save(tmp_path / "out", format)
