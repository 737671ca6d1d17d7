"""A pattern keeps its meaning on the way to and from another regex engine, or is refused."""

import itertools
import re

import pytest
import regex
import tiktoken
from format_helpers import (
    before_bytes,
    hugging_face_file,
    ids_of,
    mismatches,
    read,
    reopened,
    split_step,
    text_of,
    train,
)
from format_strategies import patterns as generated_patterns
from hypothesis import assume, given

import bpe
from bpe import formats
from bpe.formats import patterns
from bpe.formats.byte_spelling import spell
from bpe.formats.format import Unfit
from bpe.splitting import Splitter

TEXTS = ["ab ba1a", "aab\n\nb\n", "ss ß.SK\u212ak", "111 11a-]", "Aé É²猫\r\n a", "\n", "b1a_ a"]
# Every stretch of every text is a token, taken whole, so the ids show each cut.
STRETCHES = sorted(
    {text[a:b].encode() for text in TEXTS for a, b in itertools.combinations(range(12), 2)} - {b""}
)


def cutting_with(pattern, **fields):
    return hugging_face_file(
        extra=map(spell, STRETCHES),
        model={"ignore_merges": True},
        pre_tokenizer=before_bytes(split_step(pattern)),
        **fields,
    )


def read_unless_refused(file):
    try:
        return read(file)
    except bpe.BpeError as error:
        assume("engines read differently" not in str(error))
        raise


def chunks_of(pattern):
    return list(map(Splitter.choose(pattern=pattern).split, TEXTS))


def translated(translate, pattern, **options):
    try:
        return translate(pattern, **options)
    except Unfit:
        assume(False)


@given(pattern=generated_patterns(r"\h", "[a-z&&[^b]]", r"\x{e9}", "[a[1]]"))
def test_an_oniguruma_pattern_cuts_here_as_there(pattern, tokenizers_0):
    file = cutting_with(pattern)
    tokenizer = read_unless_refused(file)
    assert not mismatches(TEXTS, ids_of(tokenizer, TEXTS), tokenizers_0.encode(file, TEXTS))


@pytest.mark.parametrize("syntax", ["oniguruma", "fancy_regex"])
@given(pattern=generated_patterns("[a-z&&[^b]]", r"\x{e9}"))
def test_a_version_2_pattern_cuts_here_as_there(syntax, pattern, tokenizers_1):
    file = cutting_with({"Regex": {"pattern": pattern, "syntax": syntax}}, version="2.0")
    file["pre_tokenizer"] = file["pre_tokenizer"]["pretokenizers"][0]
    file["model"]["byte_level"] = True
    tokenizer = read_unless_refused(file)
    assert not mismatches(TEXTS, ids_of(tokenizer, TEXTS), tokenizers_1.encode(file, TEXTS))


@pytest.mark.parametrize("release", ["tokenizers_0", "tokenizers_1"])
def test_our_pattern_cuts_alike_in_tokenizers(release, request):
    peer, tokens = request.getfixturevalue(release), read(cutting_with("a")).tokens

    @given(generated_patterns())
    def check(pattern):
        file = cutting_with(translated(patterns.for_oniguruma, pattern, only_cuts=True))
        theirs = [[tokens[id].decode() for id in ids] for ids in peer.encode(file, TEXTS)]
        assert theirs == chunks_of(pattern)

    check()


@given(generated_patterns())
def test_our_pattern_cuts_alike_in_tiktoken(pattern):
    tokens = dict.fromkeys([*(bytes([value]) for value in range(256)), *STRETCHES])
    theirs = tiktoken.Encoding(
        "cuts",
        pat_str=translated(patterns.for_tiktoken, pattern),
        mergeable_ranks={token: id for id, token in enumerate(tokens)},
        special_tokens={},
    )
    chunks = [[theirs.decode([id]) for id in theirs.encode(text)] for text in TEXTS]
    assert chunks == chunks_of(pattern)


@given(generated_patterns())
def test_our_pattern_cuts_alike_in_findall_and_back(pattern):
    written = translated(patterns.for_findall, pattern)
    assert [regex.findall(written, text) for text in TEXTS] == chunks_of(pattern)
    assert chunks_of(patterns.from_findall(written)) == chunks_of(pattern)


def test_a_stacked_count_is_not_possessive_in_oniguruma():
    tokenizer = read(cutting_with(r"\p{N}{1,2}+"))
    assert [tokenizer.tokens[id] for id in tokenizer.encode("111")] == [b"111"]


@pytest.mark.parametrize(
    ("pattern", "named"),
    [(r"(a)\1", r"\\1"), (r"\X", r"\\X"), (r"\w*", "empty"), (r"[[:alpha:]]+", "[:alpha:]")],
)
@pytest.mark.parametrize("format", ["huggingface", "tiktoken", "gpt2"])
def test_a_construct_with_no_equal_is_named(pattern, named, format):
    with pytest.raises(bpe.BpeError, match=re.escape(named)):
        text_of(train(pattern=pattern), format)


@pytest.mark.parametrize("pattern", [r" ?\w+ ", "a\n|\\w+", r"(\w)\w", "12"])
@pytest.mark.parametrize("format", ["minbpe", "tinybpe"])
def test_a_pattern_that_the_originals_would_spoil_is_respelled(pattern, format):
    tokenizer = train(pattern=pattern)
    line = text_of(tokenizer, format).split("\n")[1]
    assert [regex.findall(line.strip(), text) for text in TEXTS] == chunks_of(pattern)
    assert ids_of(reopened(tokenizer, format)) == ids_of(tokenizer)
    assert formats.caveat(tokenizer, format) is None
