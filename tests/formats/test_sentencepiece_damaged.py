"""A .model that is damaged, too large or of a kind that cannot be matched gets a clear error."""

from math import inf, nan

import pytest
from format_helpers import ids_of, read, reopened
from hypothesis import given, settings
from hypothesis import strategies as st
from sentencepiece_helpers import (
    BPE,
    BYTE_PIECES,
    CHARACTER,
    CONTROL,
    UNKNOWN,
    UNUSED,
    USER_DEFINED,
    WORD,
    model_file,
    trained_file,
)

import bpe
from bpe import limits

PIECES = [("a", -1), ("b", -2), ("▁", -2), ("ab", -2), ("<s>", 0, CONTROL), ("c", 0, USER_DEFINED)]
GOOD = model_file(PIECES, BPE)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (GOOD[:-5], "ends in the middle of a field"),
        (GOOD[:16], "ends before its settings"),
        (GOOD.replace(b"\n", b"\r\n"), "copy it as binary"),
        (GOOD + b"\0\0", "bytes that are no field"),
        (GOOD + b"\x08" + b"\xff" * 11, "number that never ends"),
        (GOOD.replace(b"ab", b"\xff\xff"), "not UTF-8"),
        (model_file(PIECES, WORD), "type 'word'"),
        (model_file(PIECES, CHARACTER), "character model, but has the token 'ab'"),
        (model_file([*PIECES, ("a", -1)]), "'a' is listed twice"),
        (model_file([*PIECES, ("", -1)]), "is empty"),
        (model_file([("a", nan)]), "the score nan"),
        (model_file([("a", -inf)]), "the score -inf"),
        (model_file([("a", 0, 9)]), "unknown kind 9"),
        (model_file(PIECES, unknown=False), "0 unknown tokens"),
        (model_file([("?", 0, UNKNOWN)]), "2 unknown tokens"),
        (model_file(PIECES, trainer={35: 1}), "byte fallback disagree"),
        (model_file(BYTE_PIECES[1:], trainer={35: 1}), "not exactly <0x00> to <0xFF>"),
        (model_file(PIECES, trainer={44: 1}), "wrong kind of value"),
        (model_file(PIECES, normalizer={2: b"\x40\0\0\0abcd"}), "charsmap.* length is wrong"),
        (model_file(PIECES, normalizer={2: b"\4\0\0\0abcd\xff"}), "replacement is not UTF-8"),
        (model_file(PIECES, normalizer={2: b"\4\0\0\0abcd" + b"a" * 101}), "over 100 characters"),
        (model_file([*PIECES, ("ax", -3)], BPE), "holds 'x', which is no token"),
        (model_file([*PIECES, ("aab", -3, UNUSED)], BPE), "'aab' is marked unused"),
        (model_file([("a" * 1001, -1)]), "the limit is 1,000"),
        (b"<unk>\t0\n<s>\t0\n", "Open the .model file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_fault_is_named(data, message):
    with pytest.raises(bpe.BpeError, match=message):
        read(data)


def test_the_limits_on_entries_and_on_long_tokens(monkeypatch):
    monkeypatch.setattr(limits, "VOCAB_SIZE", 100)
    monkeypatch.setattr(limits, "ADDED_TOKENS", 0)
    monkeypatch.setattr(limits, "TOTAL_TOKEN_BYTES", 10_000)
    with pytest.raises(bpe.BpeError, match="limit of 100 tokens"):
        read(GOOD + b"\x0a\x00" * 200)
    with pytest.raises(bpe.BpeError, match="too many long tokens"):
        read(model_file([("a" * 999, -1)])).encode("a")


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    rules = tmp_path_factory.mktemp("rules") / "rules.tsv"
    rules.write_text("65 301\tE9\n74 68\t54\n9\t20\n")
    return [GOOD, trained_file(vocab_size=120, normalization_rule_tsv=str(rules))]


@settings(max_examples=300)
@given(data=st.data())
def test_any_mutation_opens_or_is_refused(files, data):
    content = bytearray(data.draw(st.sampled_from(files)))
    for _ in range(data.draw(st.integers(1, 3))):
        start, new = data.draw(st.integers(0, len(content))), data.draw(st.binary(max_size=4))
        content[start : start + data.draw(st.sampled_from([len(new)] * 4 + [0, 9999]))] = new
    try:
        tokenizer = read(bytes(content))
    except bpe.BpeError as error:
        message = str(error)
    else:
        message, ids = " ".join(tokenizer.notes), ids_of(tokenizer)
        assert ids_of(reopened(tokenizer, "bpe")) == ids
        assert all(isinstance(tokenizer.decode(row), str) for row in ids)
    assert message.isprintable()
