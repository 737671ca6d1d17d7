"""Where somebody's merges leave ours, and which setting explains it."""

from itertools import pairwise, product

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import bpe
from bpe import formats, reference
from bpe.analysis import check_merges
from bpe.splitting import Splitter, named
from bpe.teaching.homework.submission import read_submission

TIE_RULES = ("first", "lowest-ids", "greatest-bytes")
CS336 = {"low": 5, "lower": 2, "widest": 3, "newest": 6}

fragments = st.sampled_from([*"aaabb  \n'1s", "aaaa", "abab", " ab", "1111", "é"])
texts = st.lists(fragments, min_size=3, max_size=25).map("".join)
setups = st.tuples(st.sampled_from(named.NAMES), st.sampled_from(TIE_RULES))


def textbook(text, split, tie_break, merges):
    """Each merge as bytes, and the corpus, as bytes too, just before each and after the last."""
    chunks = [chunk.encode() for chunk in Splitter.choose(split).split(text)]
    pairs, tokens = reference.train(chunks, merges, tie_break), [bytes([n]) for n in range(256)]
    for left, right in pairs:
        tokens.append(tokens[left] + tokens[right])
    states = (
        [[tokens[id] for id in reference.encode(chunk, pairs[:done])] for chunk in chunks]
        for done in range(len(pairs) + 1)
    )
    return [(tokens[left], tokens[right]) for left, right in pairs], states


def agreeing(ours, theirs):
    return max(n for n in range(len(theirs) + 1) if ours[:n] == theirs[:n])


@given(texts, setups, setups, st.none() | st.integers(0, 7))
def test_the_verdict_is_that_of_trying_every_setting(text, own_setup, their_setup, skipped):
    theirs = [p for at, p in enumerate(textbook(text, *their_setup, 8)[0]) if at != skipped]
    assume(theirs)
    ours, states = textbook(text, *own_setup, len(theirs))
    verdict = check_merges(text, theirs, split=own_setup[0], tie_break=own_setup[1])
    if ours == theirs:
        assert verdict == (len(theirs), None, None)
        return
    at = agreeing(ours, theirs)
    found = [pair for chunk in list(states)[at] for pair in pairwise(chunk)]
    own = ours[at] if at < len(ours) else None
    assert verdict.difference == (
        at + 1,
        own,
        found.count(own),
        theirs[at],
        found.count(theirs[at]),
    )
    reach = {
        setup: agreeing(textbook(text, *setup, len(theirs))[0], theirs)
        for setup in product(named.NAMES, TIE_RULES)
    }
    if max(reach.values()) == at:
        assert verdict.explanation is None
    else:
        split, tie_break, matched = verdict.explanation
        assert matched == reach[split, tie_break] == max(reach.values())


def test_cs336_is_explained_by_its_tie_rule():
    theirs = bpe.train(CS336, merges=12, split="whitespace", tie_break="greatest-bytes")
    assert check_merges(CS336, theirs, split="whitespace") == (
        12,
        (1, (b"e", b"s"), 9, (b"s", b"t"), 9),
        ("whitespace", "greatest-bytes", 12),
    )


def test_forgetting_to_split_is_explained(moby_dick):
    theirs = bpe.train(moby_dick[:20_000], merges=50, split="none")
    verdict = check_merges(moby_dick[:20_000], theirs)
    assert verdict.difference.theirs == (b"e", b" ")
    assert verdict.difference.their_count == 0
    assert verdict.explanation == ("none", "first", 50)


def test_a_custom_pattern_is_tried_with_the_other_tie_rules():
    theirs = bpe.train("aaabdaaabac", merges=3, pattern=".+", tie_break="lowest-ids")
    assert check_merges("aaabdaaabac", theirs, pattern=".+").explanation == (
        "custom",
        "lowest-ids",
        3,
    )


def test_a_corpus_that_can_be_read_only_once():
    verdict = check_merges(iter(["a b", "a b<s>"]), [(b"a", b" ")], special_tokens=["<s>"])
    assert verdict.explanation == ("none", "first", 1)


def test_ids_below_a_missing_merge_keep_their_meaning():
    difference = check_merges("aaabdaaabac", [(97, 97), (257, 98)], split="none").difference
    assert difference == (2, (b"aa", b"a"), 2, (b"aaa", b"b"), 0)


def test_more_merges_than_the_corpus_has():
    verdict = check_merges("ab", [(b"a", b"b"), (b"ab", b"c")])
    assert verdict == (2, (2, None, 0, (b"ab", b"c"), 0), None)


@pytest.mark.parametrize(
    "merges", [[(97, 97), (256, 97)], {(97, 97): 300, (300, 97): 301}, [("a", "a"), ("aa", "a")]]
)
def test_pairs_of_ids_or_of_text(merges):
    assert check_merges("aaabdaaabac", merges, split="none") == (2, None, None)


@pytest.mark.parametrize(
    ("theirs", "message"),
    [
        ([], "no merges"),
        (bpe.train("", merges=0), "no merges"),
        (None, "Give a tokenizer"),
        ("a b", "Give a tokenizer"),
        ([97, 97], "Give a tokenizer"),
        ([(b"a", b"b", b"c")], "Give a tokenizer"),
        ([(b"a", None)], "Give a tokenizer"),
        ([(97, 300)], "id 300"),
    ],
)
def test_what_is_no_list_of_merges(theirs, message):
    with pytest.raises(bpe.BpeError, match=message):
        check_merges("abab", theirs)


@pytest.mark.parametrize(
    "format", sorted(formats.FORMATS.keys() - {"bert-vocab", "sentencepiece", "subword-nmt"})
)
def test_a_submission_in_any_format(format):
    tokenizer = bpe.train("aaabdaaabac", merges=3, split="gpt2" if format == "gpt2" else "none")
    files = list(formats.write(tokenizer, format).items())
    theirs = [merge[:2] for merge in read_submission(files).merges]
    verdict = check_merges("aaabdaaabac", theirs, split="none")
    assert verdict == (3, None, None)


def test_a_typed_submission():
    data = "(97, 97)\r\n(256, 97)\r\n".encode("utf-16")
    merges = read_submission([("out.txt", data)]).merges
    assert [merge[:2] for merge in merges] == [(97, 97), (256, 97)]
    with pytest.raises(bpe.BpeError, match=r"(?s)As a list of merges: There.*As a tokenizer"):
        read_submission([("essay.txt", b"Call me Ishmael, he said.")])
