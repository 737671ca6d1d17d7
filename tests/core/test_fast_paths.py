"""Each shortcut gives what the long way gives. Thresholds are lowered so that small texts cross."""

import random
import sys
from collections import Counter
from itertools import pairwise, product
from operator import add
from unittest.mock import patch

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import bpe
from bpe import limits, reference
from bpe.models.bpe import BYTE_TOKENS, BYTES, MergeListBpe, RankBpe
from bpe.splitting import Pattern, Splitter, astral, named, unicode
from bpe.splitting.engines import standard_engine
from bpe.training import counting
from bpe.training.counting import ChunkCounter
from bpe.training.merging.frequent_pairs import FrequentPairs
from bpe.training.merging.pairs import Symbols

TIE_RULES = ("first", "lowest-ids", "greatest-bytes")
# One astral character of each general category that has any.
ASTRAL = [
    chr(first)
    for first in {
        unicode.category(chr(first)): first
        for family in "LMNPSZC"
        for first in (
            *(start for start, _ in unicode.category_ranges(family) if start > 0xFFFF),
            *(0x10400, 0x10428, 0x1D7CE, 0xF0000, 0x10FFFF),
        )
    }.values()
]

fragments = st.sampled_from([*"aaAb   \n\r\t'sS1!/,.é猫\u0301\ufe0f", "'ll", "ab ab", *ASTRAL])
texts = st.lists(fragments, max_size=40).map("".join)
patterned_splits = st.sampled_from(list(named.PATTERNS))


def oracle(split, text):
    return [part for part in regex.split(f"({named.PATTERNS[split]})", text) if part]


def test_every_astral_character_has_a_stand_in_of_its_category():
    starts = [first for first in unicode._runs(unicode.RUNS, 2)[0] if first > 0xFFFF]
    text = "".join(map(chr, [0x10000, *starts, sys.maxunicode]))
    plain = astral.with_stand_ins(text)
    assert list(map(unicode.category, plain)) == list(map(unicode.category, text))
    assert not astral.has_astral(plain)
    assert not regex.search(r"(?i)[\s\x00-\x7f]", plain)


@given(st.text() | st.binary().map(lambda data: data.decode("utf-8", "surrogateescape")))
def test_astral_characters_are_noticed(text):
    assert astral.has_astral(text) == any(ord(character) > 0xFFFF for character in text)


@settings(max_examples=300)
@given(patterned_splits, st.lists(texts, max_size=4))
def test_stand_ins_change_no_chunk(split, samples):
    splitter, expected = Splitter.choose(split), [oracle(split, text) for text in samples]
    assert [splitter.split(text) for text in samples] == expected
    assert [[chunk for _, chunk in splitter.located(text)] for text in samples] == expected
    assert list(splitter.split_each(samples)) == expected


@pytest.mark.parametrize("split", named.SHORTCUTS)
def test_shortcuts_match_what_the_pattern_would(split):
    shortcuts = regex.compile("|".join(named.SHORTCUTS[split]))
    pattern = regex.compile(named.PATTERNS[split])
    for text in map("".join, product(" \n,;'sSé\u0301/1", repeat=5)):
        if found := shortcuts.match(text):
            assert found[0] == pattern.match(text)[0]


@given(patterned_splits, texts)
def test_a_gap_is_no_match_where_that_matters(split, text):
    pattern = named.PATTERNS[split]
    matches = [text[start:end] for start, end in standard_engine(pattern).spans(text)]
    kept = Pattern(pattern, "removed", invert=True).apply(0, text)
    assert [chunk for _, chunk in kept] == matches


@settings(max_examples=300)
@given(patterned_splits, st.lists(texts, max_size=5), st.integers(0, 60), st.integers(0, 9))
def test_counting_by_words_from_any_point_on(split, documents, threshold, most_pending):
    expected = Counter(chunk.encode() for text in documents for chunk in oracle(split, text))
    with patch.multiple(
        counting, _CHARACTERS_BEFORE_WORDS=threshold, _MOST_PENDING_WORDS=most_pending, _BATCH=3
    ):
        assert list(bpe.count(documents, split=split).chunks.items()) == list(expected.items())


@given(st.sampled_from(named.NAMES), st.lists(st.binary(max_size=20), max_size=4), st.booleans())
def test_the_limit_is_on_the_bytes_of_distinct_chunks(split, documents, by_words):
    def count(most_bytes):
        counter = ChunkCounter(Splitter.choose(split), most_bytes=most_bytes)
        with patch.object(counting, "_CHARACTERS_BEFORE_WORDS", 0 if by_words else 99):
            list(counter.add(documents))
        return counter.result().chunks

    chunks = count(limits.DISTINCT_CHUNK_BYTES)
    assert sum(bpe.count([part], split=split) for part in [b"", *documents]).chunks == chunks
    size = sum(map(len, chunks))
    assert count(size) == chunks
    if size:
        with pytest.raises(bpe.BpeError, match="distinct chunks"):
            count(size - 1)


@pytest.mark.parametrize("tie_break", TIE_RULES)
@given(
    st.dictionaries(
        st.text("abc", min_size=1, max_size=14).map(str.encode),
        st.integers(1, 9) | st.sampled_from([15, 16, 17, 2**40]),
        max_size=6,
    )
)
def test_the_leaders_are_true_at_every_step(tie_break, chunks):
    """Counts are kept by subtraction, and only the pairs near the lead are kept in order."""
    trainer = FrequentPairs(chunks, Symbols(list(BYTES), None, add), tie_break)
    list(trainer.prepare())
    list(trainer.keep_all_pairs())
    corpus = [(list(chunk), weight) for chunk, weight in chunks.items()]
    while True:
        counts = Counter()
        for ids, weight in corpus:
            for pair in pairwise(ids):
                counts[pair] += weight
        leaders = trainer.leaders(4)
        assert len(leaders) == min(4, len(counts))
        for left, right, frequency, place, _ in leaders:
            tied = [pair for pair, count in counts.items() if count == max(counts.values())]
            assert (left, right) == reference.settle(tied, trainer.tokens, tie_break)
            assert frequency == counts.pop((left, right))
            assert trainer.slots[place] == left
        if not leaders:
            return
        pair, new = trainer.best()[:2], len(trainer.tokens)
        corpus = [(reference.merge(ids, pair, new), weight) for ids, weight in corpus]
        trainer.merge()


@settings(max_examples=200)
@given(
    st.dictionaries(st.text("abc", min_size=1, max_size=6), st.integers(1, 30), max_size=12),
    st.integers(1, 12),
    st.sampled_from(TIE_RULES),
)
@pytest.mark.filterwarnings("ignore::bpe.BpeWarning")
def test_a_wrong_guess_of_the_last_count_changes_no_merge(words, merges, tie_break):
    """Short words with even counts make the guess too high, so the pairs are found again."""

    def train():
        return bpe.train(words, merges=merges, split="none", tie_break=tie_break).merges

    with patch("bpe.training.merging.pairs._SLICE", 5):
        guessing = train()
    with patch.object(FrequentPairs, "expect", lambda trainer, _: list(trainer.keep_all_pairs())):
        assert guessing == train()


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.booleans())
def test_the_scan_merges_as_the_heap_does(seed, as_ranks):
    """Over any ranks, not only those of training, and on either side of the longest scan."""
    chance = random.Random(seed)
    tokens, merges = dict(BYTE_TOKENS), []
    ids = [0, 97, 255]
    for id in chance.sample([*range(256, 300), limits.TOKEN_ID], 20):
        left, right = chance.choices(ids, k=2)
        if tokens[left] + tokens[right] not in tokens.values():
            tokens[id] = tokens[left] + tokens[right]
            ids.append(id)
            merges.append((left, right, id))
    chance.shuffle(merges)
    ranks = {token: id for id, token in tokens.items()}
    model = RankBpe(ranks) if as_ranks else MergeListBpe(tokens, merges)
    tables = model.tables
    for length in (*range(8), *range(9, 70, 3)):
        data = bytes(chance.choices([0, 97, 255], k=length))
        keys = [tables.key_of_id[value] for value in data]
        scanned = tables.merger.merge(list(keys))
        expected = [keys[position] for position in tables.merger.merge_in_place(keys)]
        assert tables.merger.merge_bytes(data) == scanned == expected
        chunk = data.decode("utf-8", "surrogateescape")
        assert list(model.encode(chunk)) == model.explain(chunk).ids


def test_a_ranks_merge_is_the_last_step_that_makes_its_token():
    """On either side of the longest scan, and also where no merging reaches the token."""
    for seed in range(20):
        chance, tokens = random.Random(seed), [b"a", b"b"]
        for _ in range(40):
            tokens.append(b"".join(chance.choices(tokens[-6:], k=chance.choice([2, 2, 2, 3])))[:99])
        model = RankBpe({token: id for id, token in enumerate(dict.fromkeys([*BYTES, *tokens]))})
        for id, token in model.tokens.items():
            merged, steps = model.replay(token)
            cut = steps[-1].right if steps and len(merged) == 1 else None
            expected = cut and (model.ids[token[:cut]], model.ids[token[cut:]], id)
            assert model.merge_making(id) == expected
