"""Each shortcut gives what the long way gives. Thresholds are lowered so that small texts cross."""

import random
import sys
from collections import Counter
from functools import cache
from itertools import pairwise, product
from operator import add
from unittest.mock import patch

import pytest
import regex
from seeded import chances

import bpe
from bpe import limits, reference
from bpe.models.bpe import BYTE_TOKENS, BYTES, MergeListBpe, RankBpe
from bpe.splitting import Pattern, Splitter, astral, named, unicode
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

FRAGMENTS = [*"aaAb   \n\r\t'sS1!/,.é猫\u0301\ufe0f", "'ll", "ab ab", *ASTRAL]
COMPILED = {split: regex.compile(f"({pattern})") for split, pattern in named.PATTERNS.items()}


def examples(count, most_texts):
    """Each with a split and some texts."""
    for chance in chances(count):
        texts = [chance.text(FRAGMENTS, 40) for _ in range(chance.randint(0, most_texts))]
        yield chance, chance.choice(list(COMPILED)), texts


def oracle(split, text):
    return [part for part in COMPILED[split].split(text) if part]


def test_every_astral_character_has_a_stand_in_of_its_category():
    starts = [first for first in unicode._runs(unicode.RUNS, 2)[0] if first > 0xFFFF]
    text = "".join(map(chr, [0x10000, *starts, sys.maxunicode]))
    plain = astral.with_stand_ins(text)
    assert list(map(unicode.category, plain)) == list(map(unicode.category, text))
    assert not astral.has_astral(plain)
    assert not regex.search(r"(?i)[\s\x00-\x7f]", plain)


def test_astral_characters_are_noticed():
    for chance in chances(200):
        text = chance.data(20).decode("utf-8", "surrogateescape")
        assert astral.has_astral(text) == any(ord(character) > 0xFFFF for character in text)


def test_stand_ins_change_no_chunk():
    for _, split, samples in examples(300, 4):
        splitter, expected = Splitter.choose(split), [oracle(split, text) for text in samples]
        assert [splitter.split(text) for text in samples] == expected
        assert [[chunk for _, chunk in splitter.located(text)] for text in samples] == expected
        assert list(splitter.split_each(samples)) == expected


def test_shortcuts_match_what_the_pattern_would():
    texts = [*map("".join, product(" \n,;'sSé\u0301/1", repeat=5))]
    matches_of = cache(lambda either: [*filter(None, map(regex.compile(either).match, texts))])
    for split, shortcuts in named.SHORTCUTS.items():
        for found in matches_of("|".join(shortcuts)):
            assert found[0] == COMPILED[split].match(found.string)[0], (split, found.string)


def test_a_gap_is_no_match_where_that_matters():
    for _, split, texts in examples(60, 2):
        for text in texts:
            kept = Pattern(named.PATTERNS[split], "removed", invert=True).apply(0, text)
            assert [chunk for _, chunk in kept] == COMPILED[split].findall(text)


def test_counting_by_words_from_any_point_on(monkeypatch):
    monkeypatch.setattr(counting, "_BATCH", 3)
    for chance, split, documents in examples(300, 5):
        monkeypatch.setattr(counting, "_CHARACTERS_BEFORE_WORDS", chance.length(60))
        monkeypatch.setattr(counting, "_MOST_PENDING_WORDS", chance.randint(0, 9))
        expected = Counter(chunk.encode() for text in documents for chunk in oracle(split, text))
        assert list(bpe.count(documents, split=split).chunks.items()) == list(expected.items())


def test_the_limit_is_on_the_bytes_of_distinct_chunks(monkeypatch):
    def count(split, documents, most_bytes):
        counter = ChunkCounter(Splitter.choose(split), most_bytes=most_bytes)
        counter.add_all(documents)
        return counter.result().chunks

    for chance in chances(60):
        split = chance.choice(named.NAMES)
        documents = [chance.data(20) for _ in range(chance.randint(0, 4))]
        monkeypatch.setattr(counting, "_CHARACTERS_BEFORE_WORDS", 99)
        chunks = sum(bpe.count([part], split=split) for part in [b"", *documents]).chunks
        monkeypatch.setattr(counting, "_CHARACTERS_BEFORE_WORDS", chance.choice([0, 99]))
        size = sum(map(len, chunks))
        assert count(split, documents, size) == chunks
        if size:
            with pytest.raises(bpe.BpeError, match="distinct chunks"):
                count(split, documents, size - 1)


@pytest.mark.parametrize("tie_break", TIE_RULES)
def test_the_leaders_are_true_at_every_step(tie_break):
    """Counts are kept by subtraction, and only the pairs near the lead are kept in order."""
    for chance in chances(60, tie_break):
        words = chance.counts("abc", 14, [*range(1, 10), 15, 16, 17, 2**40], 6)
        check_leaders({word.encode(): count for word, count in words.items()}, tie_break)


def check_leaders(chunks, tie_break):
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


@pytest.mark.filterwarnings("ignore::bpe.BpeWarning")
def test_a_wrong_guess_of_the_last_count_changes_no_merge(monkeypatch):
    """Short words with even counts make the guess too high, so the pairs are found again."""
    monkeypatch.setattr("bpe.training.merging.pairs._SLICE", 5)
    for chance in chances(200):
        words, merges = chance.counts("abc", 6, range(1, 31), 12), chance.randint(1, 12)
        options = {"merges": merges, "split": "none", "tie_break": chance.choice(TIE_RULES)}
        guessing = bpe.train(words, **options).merges
        with patch.object(FrequentPairs, "expect", lambda pairs, _: list(pairs.keep_all_pairs())):
            assert guessing == bpe.train(words, **options).merges


def test_the_scan_merges_as_the_heap_does():
    """Over any ranks, not only those of training, and on either side of the longest scan."""
    for chance in chances(150):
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
        model = RankBpe(ranks) if chance.random() < 0.5 else MergeListBpe(tokens, merges)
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
