"""Fewer merges, traces, curves and comparisons, against encoding again from nothing."""

from base64 import b64decode
from dataclasses import replace
from functools import cache
from itertools import accumulate, islice, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe import reference
from bpe.analysis import compare, curve, encode_with_merges, token_counts, trace
from bpe.analysis.curves import token_frequencies
from bpe.models.bpe import BYTE_TOKENS, MergeListBpe
from bpe.splitting import Splitter, named
from bpe.tokenizer import definition_of
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.unicode_forms import NFC
from bpe.training.held_corpus import HeldCorpus
from bpe.work import finish

# A random corpus often runs out of pairs.
pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")

fragments = st.sampled_from([*"aaabb  \n'1s", "aaaa", "abab", " ab", "é", "猫", "🙂"])
texts = st.lists(fragments, max_size=30).map("".join)
splits = st.sampled_from(named.NAMES)
MIXED = "hello123!!!? (안녕하세요!) 😉 Tokenization ####  \n\n\t猫 zzzzzzz किनारे"


def textbook_ids(tokenizer, text, merges):
    chunks = Splitter.choose(tokenizer.split).split(text)
    return [id for c in chunks for id in reference.encode(c.encode(), tokenizer.merges[:merges])]


def tiktoken_ids(chunk, ranks, limit):
    """tiktoken's loop, on the ranks under `limit` alone."""
    parts = [bytes([value]) for value in chunk.encode()]
    while joins := [
        (rank, at)
        for at, (left, right) in enumerate(pairwise(parts))
        if (rank := ranks.get(left + right, limit)) < limit
    ]:
        at = min(joins)[1]
        parts[at : at + 2] = [parts[at] + parts[at + 1]]
    return [ranks[part] for part in parts]


@pytest.fixture(scope="module")
def gpt(rank_file):
    return cache(lambda name: bpe.load(rank_file(name)))


@given(texts, texts, splits)
def test_the_first_merges_alone(corpus, text, split):
    tokenizer, text = bpe.train(corpus, merges=15, split=split), text + corpus
    expected = [textbook_ids(tokenizer, text, used) for used in range(len(tokenizer.merges) + 1)]
    assert [encode_with_merges(tokenizer, text, k) for k in range(len(expected))] == expected
    assert encode_with_merges(tokenizer, text, 10**9) == expected[-1]
    assert token_counts(tokenizer, text) == list(map(len, expected))


@pytest.mark.parametrize(
    "name",
    [
        "r50k_base",
        *(pytest.param(f"{n}_base", marks=pytest.mark.slow) for n in ("cl100k", "o200k")),
    ],
)
def test_the_first_merges_of_a_gpt_vocabulary(name, gpt, rank_file, moby_dick, udhr_texts):
    lines = map(bytes.split, rank_file(name).read_bytes().splitlines())
    tokenizer, ranks = gpt(name), {b64decode(token): int(rank) for token, rank in lines}
    text = MIXED + moby_dick[:1500] + "".join(udhr_texts[c][:150] for c in ("rus", "jpn", "tha"))
    chunks, counts = Splitter.choose(tokenizer.split).split(text), token_counts(tokenizer, text)
    assert len(counts) == len(ranks) - 255
    for used in (0, 1, 7, 300, 4000, 33_333, len(ranks) - 257, len(ranks) - 256):
        expected = [id for chunk in chunks for id in tiktoken_ids(chunk, ranks, 256 + used)]
        assert encode_with_merges(tokenizer, text, used) == expected
        (point,) = curve(tokenizer, text, [used])
        assert counts[used] == point.tokens == len(expected)
        assert point.longest_token == max(islice(ranks, 256, 256 + used), key=len, default=b"")


def test_special_tokens_are_never_taken_apart():
    tokenizer = bpe.train("abab", merges=2, special_tokens={"<ab>": 256})
    assert encode_with_merges(tokenizer, "abab<ab>", 1) == [257, 257, 256]
    assert encode_with_merges(tokenizer, "<ab>", 1, "text") == [60, 257, 62]
    assert token_counts(tokenizer, "abab<ab>") == [5, 3, 2]


def test_a_token_that_only_a_whole_chunk_gives():
    """As under Llama 3's ignore_merges: no merge makes "abc", yet that chunk is one token."""
    vocabulary = MergeListBpe({**BYTE_TOKENS, 257: b"abc"}, [(97, 98, 256)], whole_chunks=True)
    tokenizer = bpe.Tokenizer(Definition(vocabulary, Splitter.choose("whitespace")))
    assert [encode_with_merges(tokenizer, "abc", used) for used in (0, 1)] == [[*b"abc"], [257]]
    assert token_counts(tokenizer, "abc abcd") == [8, 5]
    (chunk,) = trace(tokenizer, "abc").chunks
    assert (chunk.firings[-1].ids, chunk.ids) == ([256, 99], [257])


@pytest.mark.parametrize("merges", [-1, 1.5, "3", None])
def test_a_bad_number_of_merges(merges):
    tokenizer = bpe.train("ab", merges=1)
    with pytest.raises(bpe.BpeError, match="not a number of merges"):
        encode_with_merges(tokenizer, "ab", merges)
    with pytest.raises(bpe.BpeError, match="not a number of merges"):
        curve(tokenizer, "ab", [merges])


def test_one_number_in_place_of_a_curves_list():
    with pytest.raises(bpe.BpeError, match="as a list"):
        curve(bpe.train("ab", merges=1), "ab", 1)


def test_the_curve_of_wikipedias_example():
    tokenizer = bpe.train("aaabdaaabac", merges=3, split="none")
    assert curve(tokenizer, "aaabdaaabac", [0, 1, 99]) == [
        (0, 256, 11, 1.0, True, b""),
        (1, 257, 9, 11 / 9, True, b"aa"),
        (3, 259, 5, 2.2, True, b"aaab"),
    ]
    assert curve(tokenizer, "", [3])[0].bytes_per_token == 0


@given(texts, texts, splits, st.lists(st.integers(0, 20), max_size=4))
def test_a_curve_is_many_training_runs_in_one(corpus, text, split, sizes):
    points = curve(bpe.train(corpus, merges=20, split=split), text, sizes)
    for size, point in zip(sizes, points, strict=True):
        alone = bpe.train(corpus, merges=size, split=split)
        assert point[:3] == (len(alone.merges), alone.vocab_size, len(alone.encode(text)))
        assert point.bytes_per_token * point.tokens == pytest.approx(len(text.encode()))
        assert point.longest_token == max([b"", *[*alone.tokens.values()][256:]], key=len)
        assert point.round_trips


def test_a_curve_tells_when_the_text_does_not_come_back():
    definition = replace(definition_of(bpe.train("é", merges=1)), normalizer=NFC)
    assert not curve(bpe.Tokenizer(definition), "e\u0301", [1])[0].round_trips


def test_frequencies_weigh_word_counts():
    counts = {"hug": 10, "pug": 5}
    frequencies = finish(token_frequencies(bpe.train(counts, merges=1), HeldCorpus(counts)))
    assert frequencies == {ord("h"): 10, ord("p"): 5, 256: 15}


def test_bytes_that_are_not_text_are_counted_as_they_are():
    data = b"\xff\xfe\xff\xfe\xff"
    tokenizer = bpe.train(data, merges=1)
    assert finish(token_frequencies(tokenizer, HeldCorpus(data))) == {256: 2, 255: 1}
    assert curve(tokenizer, data, [1])[0][2:5] == (3, 5 / 3, True)
    assert compare([tokenizer], data) == [([256, 256, 255], [])]
    assert trace(tokenizer, data).ids == [256, 256, 255]


@given(texts, texts, splits)
def test_a_trace_fires_the_earliest_merge_at_its_first_place(corpus, text, split):
    tokenizer, text = bpe.train(corpus, merges=20, split=split), text + corpus
    traced, merges = trace(tokenizer, text), list(tokenizer.merges)
    assert traced.characters == [(letter, ord(letter), letter.encode()) for letter in text]
    assert [chunk.text for chunk in traced.chunks] == Splitter.choose(split).split(text)
    assert traced.ids == textbook_ids(tokenizer, text, len(merges))
    for chunk in traced.chunks:
        ids = chunk.byte_ids
        assert bytes(ids) == chunk.text.encode()
        for firing in chunk.firings:
            rank, at = min(
                (merges.index(p), at) for at, p in enumerate(pairwise(ids)) if p in merges
            )
            ids = [*ids[:at], 256 + rank, *ids[at + 2 :]]
            assert firing == (rank + 1, merges[rank], at, ids)
        assert ids == chunk.ids


def test_a_trace_under_a_gpt_vocabulary(gpt):
    tokenizer = gpt("r50k_base")
    traced = trace(tokenizer, "hello world<|endoftext|>")
    assert traced.ids == [31373, 995, 50256]
    assert [chunk.is_added for chunk in traced.chunks] == [False, False, True]
    assert traced.chunks[1].byte_ids[0] == 220
    for chunk in trace(tokenizer, MIXED).chunks:
        for number, pair, position, ids in chunk.firings:
            assert tokenizer.decode_bytes(ids) == chunk.text.encode()
            assert (ids[position], tokenizer.decode_bytes(pair)) == (
                255 + number,
                tokenizer.tokens[255 + number],
            )
    assert trace(tokenizer, MIXED).ids == tokenizer.encode(MIXED)


@given(st.lists(st.tuples(texts, splits), max_size=3), texts)
def test_a_boundary_is_disputed_unless_all_have_it(trainings, text):
    tokenizers = [bpe.train(text + more, merges=9, split=split) for more, split in trainings]
    rows = compare(tokenizers, text)
    assert [row.ids for row in rows] == [tokenizer.encode(text) for tokenizer in tokenizers]
    prefixes = [
        list(accumulate(tokenizer.tokens[id] for id in row.ids))
        for tokenizer, row in zip(tokenizers, rows, strict=True)
    ]
    for row, own in zip(rows, prefixes, strict=True):
        shared = [all(prefix in other for other in prefixes) for prefix in own]
        assert row.disputed == [at for at, agreed in enumerate(shared) if not agreed]


def test_gpt2_and_cl100k_cut_numbers_differently(gpt):
    gpt2, cl100k = compare([gpt("r50k_base"), gpt("cl100k_base")], "in 2020")
    assert [gpt("cl100k_base").decode([id]) for id in cl100k.ids] == ["in", " ", "202", "0"]
    assert (len(gpt2.ids), gpt2.disputed, cl100k.disputed) == (2, [], [1, 2])


def test_a_tokenizer_that_changes_the_text_is_compared_by_characters():
    plain = bpe.train("é", merges=1)
    normalizing = bpe.Tokenizer(replace(definition_of(plain), normalizer=NFC))
    assert compare([plain, normalizing], "e\u0301x") == [
        ([101, 0xCC, 0x81, 120], [0, 1]),
        ([256, 120], []),
    ]
