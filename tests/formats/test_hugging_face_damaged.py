"""A tokenizer.json that is damaged, too large, or cannot be matched gets an error that says so."""

import copy
import json

import pytest
import tokenizers
from format_helpers import added_token, byte_level, read
from random_pipelines import Composer

import bpe
from bpe import formats, limits
from bpe.tokenizer import definition_of
from bpe.tokenizer.components import runs_custom_pattern

WORDPIECE = {
    "type": "WordPiece",
    "vocab": {"[UNK]": 0, "a": 1, "##a": 2},
    "unk_token": "[UNK]",
    "continuing_subword_prefix": "##",
    "max_input_chars_per_word": 100,
}
UNIGRAM = {"type": "Unigram", "vocab": [["<unk>", 0], ["a", -1.5]], "unk_id": 0}
BPE = {"type": "BPE", "vocab": {"a": 0, "aa": 1}, "merges": ["a a"]}
METASPACE = {"type": "Metaspace", "replacement": "▁"}


def file_of(model=WORDPIECE, **fields):
    return {"version": "1.0", "model": model} | fields


def replace(pattern, content):
    return {"type": "Replace", "pattern": pattern, "content": content}


def sequence(key, *steps):
    return {"type": "Sequence", key: list(steps)}


TENFOLD = replace({"String": "a"}, "a" * 10)


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        (file_of(WORDPIECE | {"vocab": {"a": 0, "b": 0}}), "Duplicate id"),
        (file_of(WORDPIECE | {"vocab": {"a": -1}}), "out of range"),
        (file_of(WORDPIECE | {"vocab": {"\ud800": 0}}), "half a character"),
        (file_of(WORDPIECE | {"unk_token": None}), '"unk_token" should be a string'),
        (file_of(WORDPIECE | {"max_input_chars_per_word": "9"}), "whole number"),
        (file_of(UNIGRAM | {"vocab": [["a"]]}), "a token and its score"),
        (file_of(UNIGRAM | {"vocab": [["a", 10**400]]}), "a token and its score"),
        (file_of(UNIGRAM | {"vocab": []}), "at least one token"),
        (file_of(UNIGRAM | {"unk_id": 7}), "not in the vocabulary"),
        (file_of(BPE | {"merges": ["a b"]}), "needs the token 'b'"),
        (file_of(BPE | {"continuing_subword_prefix": "##"}), "lacks the prefix '##'"),
        (file_of(normalizer={"type": "Strip"}), '"strip_left" should be true or false'),
        (file_of(normalizer={"type": "Prepend", "prepend": "\ud800"}), "whole characters"),
        (
            file_of(normalizer={"type": "Precompiled", "precompiled_charsmap": "!"}),
            "should be base64",
        ),
        (file_of(normalizer={"type": "Precompiled", "precompiled_charsmap": "AAAB"}), "damaged"),
        (file_of(normalizer=replace({"String": ""}, "a")), "empty pattern"),
        (file_of(normalizer=replace({"Regex": r"(a)\1"}, "a")), "read differently"),
        (file_of(pre_tokenizer=METASPACE | {"replacement": "ab"}), "one character"),
        (file_of(pre_tokenizer=METASPACE | {"prepend_scheme": "x"}), "prepend scheme 'x'"),
        (file_of(pre_tokenizer={"type": "FixedLength", "length": 0}), "1 or more"),
        (file_of(pre_tokenizer={"type": "Punctuation", "behavior": "x"}), "behavior 'x'"),
        (file_of(decoder={"type": "BPEDecoder", "suffix": ""}), "mark is empty"),
        (file_of(decoder={"type": "Strip", "content": " ", "start": -1, "stop": 0}), "negative"),
        (
            file_of(
                normalizer={"type": "Lowercase"},
                added_tokens=[added_token(text, normalized=True) for text in ("<s>", "<S>")],
            ),
            "normalizes to another added token, '<S>'",
        ),
        (file_of(normalizer=replace({"String": "a"}, "b" * 101)), "limit of 100 characters"),
        (file_of(normalizer=sequence("normalizers", *[{"type": "NFD"}] * 101)), "limit of 100"),
        (file_of(pre_tokenizer=sequence("pretokenizers", *[byte_level()] * 5)), "limit of 4"),
        (file_of(decoder=sequence("decoders", *[TENFOLD] * 5)), "10,000 times"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named(file, fault):
    with pytest.raises(bpe.BpeError, match=fault):
        read(file)


def test_a_normalizer_that_keeps_growing_is_stopped():
    tokenizer = read(file_of(normalizer=sequence("normalizers", *[TENFOLD] * 50)))
    for encode in (tokenizer.encode, tokenizer.encode_with_offsets):
        with pytest.raises(bpe.BpeError, match=f"over {limits.TEXT_GROWTH} times"):
            encode("banana")


@pytest.mark.parametrize("kind", ["WordPiece", "WordLevel", "BPE"])
def test_without_its_unknown_token_a_vocabulary_works_until_it_needs_one(kind):
    model = WORDPIECE | {"type": kind, "unk_token": "<other>", "merges": []}
    tokenizer = read(file_of(model | ({"continuing_subword_prefix": ""} if kind == "BPE" else {})))
    assert "'<other>' is not in the vocabulary" in " ".join(tokenizer.notes)
    files = (next(iter(formats.write(tokenizer, name).values())) for name in ("huggingface", "bpe"))
    for each in (tokenizer, *map(read, files)):
        assert each.encode("a") == [1]
        with pytest.raises(bpe.BpeError, match="cannot spell 'b', and has no unknown token"):
            each.encode("b")


def test_a_score_with_needless_digits_is_read_as_the_library_reads_it():
    scores = ["-7.6662156712108391", "-5.5325468414907188", "-7.9461863772057768"]
    rows = ",".join(f'["{at}",{score}]' for at, score in enumerate(scores))
    file = '{"model": {"type": "Unigram", "unk_id": 0, "vocab": [' + rows + "]}}"
    written = formats.write(read(file), "huggingface")["tokenizer.json"].decode()
    first, again = (tokenizers.Tokenizer.from_str(text).to_str() for text in (file, written))
    assert json.loads(again)["model"] == json.loads(first)["model"]
    assert [row[1] for row in json.loads(written)["model"]["vocab"]] != list(map(float, scores))
    with pytest.raises(bpe.BpeError, match="more digits than can be kept exactly"):
        read(file.replace(scores[0], "-9.9526317260844852"))


@pytest.mark.parametrize(
    ("pattern", "is_custom"), [({"Regex": "(a|b)+c"}, True), ({"String": "a"}, False)]
)
@pytest.mark.parametrize(("stage", "key"), [("normalizer", "normalizers"), ("decoder", "decoders")])
def test_the_page_is_told_of_a_pattern_that_may_never_finish(stage, key, pattern, is_custom):
    file = file_of(**{stage: sequence(key, TENFOLD, replace(pattern, ""))})
    assert runs_custom_pattern(definition_of(read(file))) == is_custom


@pytest.mark.parametrize(
    ("file", "special_tokens", "reason"),
    [
        (file_of(UNIGRAM), {"<s>": 9}, "do not follow the last id"),
        (file_of(normalizer={"type": "Lowercase"}), {"b": 9}, "'b' would be taken for an ordinary"),
        (file_of(), {"##b": 9}, "'##b' would be taken for an ordinary"),
        (file_of(BPE), {"b": 9}, "'b' would be taken for an ordinary"),
        (file_of(BPE), {"aa": 9}, "'aa' would be taken for an ordinary"),
    ],
)
def test_an_export_in_which_a_special_token_would_change_ids(file, special_tokens, reason):
    assert reason in formats.refusal(read(file).with_special_tokens(special_tokens), "huggingface")


def places_in(value):
    """Each list or object in a file, with the key of one of its values. Long lists give few."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    for key in keys[:12]:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_any_value_in_any_place_opens_or_is_refused():
    values = [None, True, -1, 0, 2**70, 1.5, "", "a", "\ud800", [], [[]], {}, {"type": "Fuse"}]
    outcomes = set()
    for seed in range(20):
        generator = Composer(seed)
        whole = json.loads(json.dumps(generator.file()))
        for _ in range(25):
            file = copy.deepcopy(whole)
            holder, key = generator.choice(list(places_in(file)))
            holder[key] = generator.choice(values)
            try:
                tokenizer = read(file)
                tokenizer.decode(
                    token.id for token in tokenizer.encode_with_offsets("a É", "allow")
                )
                formats.write(tokenizer, "huggingface")
                outcomes.add("opened")
            except bpe.BpeError as error:
                outcomes.add("refused" if str(error).isprintable() else ascii(error))
    assert outcomes == {"opened", "refused"}
