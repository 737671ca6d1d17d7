"""`history` shows at each step what the textbook algorithm would hold."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe import reference
from bpe.analysis import history
from bpe.splitting import Splitter, named

fragments = st.sampled_from([*"aaabb  \n'1s", "aaaa", "abab", " ab", "é", "猫"])
texts = st.lists(fragments, max_size=30).map("".join)
splits = st.sampled_from(named.NAMES)
tie_rules = st.sampled_from(["first", "lowest-ids", "greatest-bytes"])


def chunks_of(text, split):
    return [chunk.encode() for chunk in Splitter.choose(split).split(text)]


def ranking(corpus, tokens, tie_break):
    """Every pair with its count, in the order in which the textbook would choose them."""
    counts, ranked = Counter(pair for ids in corpus for pair in pairwise(ids)), []
    while counts:
        highest = max(counts.values())
        tied = [pair for pair, count in counts.items() if count == highest]
        pair = reference.settle(tied, tokens, tie_break)
        ranked.append((pair, counts.pop(pair)))
    return ranked


def joined(passage, new_id):
    """The passage after the merge that it marks."""
    ids = [new_id if at in passage.marks else id for at, id in enumerate(passage.ids)]
    return [id for at, id in enumerate(ids) if at - 1 not in passage.marks]


def test_wikipedia_step_by_step():
    run = history("aaabdaaabac", merges=3, split="none")
    steps = [run.step(done) for done in range(len(run) + 1)]
    assert [step.leaders[0] for step in steps[:3]] == [
        ((97, 97), 4),
        ((256, 97), 2),
        ((257, 98), 2),
    ]
    assert [step.tied for step in steps[:3]] == [1, 2, 1]
    assert [step.new_id for step in steps] == [256, 257, 258, None]
    assert [step.corpus_tokens for step in steps] == [11, 9, 7, 5]
    assert steps[0].passages == [(list(b"aaabdaaabac"), [0, 5], 1)]
    assert steps[3].passages == [([258, 100, 258, 97, 99], [], 1)]


def test_hugging_face_course_step_by_step():
    counts = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
    run = history(counts, merges=4, split="whitespace")
    assert [run.step(done).leaders[0].frequency for done in range(4)] == [20, 16, 15, 12]
    words = run.step(2).passages
    assert [(run.tokenizer.decode(word.ids), word.weight) for word in words] == [*counts.items()]
    assert [word.marks for word in words] == [[0], [], [], [], [0]]


@given(texts, splits, tie_rules, st.integers(0, 25))
def test_every_step_is_the_textbooks(text, split, tie_break, merges):
    run = history(text, merges=merges, split=split, tie_break=tie_break)
    chunks = chunks_of(text, split)
    expected = reference.train(chunks, merges, tie_break)
    assert run.tokenizer.merges == expected
    assert len(run) == len(expected)
    for done in range(len(run) + 1):
        corpus = [reference.encode(chunk, expected[:done]) for chunk in chunks]
        ranked, step = ranking(corpus, run.tokenizer.tokens, tie_break), run.step(done)
        tied = sum(count == ranked[0][1] for _, count in ranked)
        assert step.leaders == ranked[:8]
        assert (step.tied, step.more_tied) == (min(tied, 8), tied > 8)
        assert step.corpus_tokens == sum(map(len, corpus))
        assert step.is_whole_corpus
        assert [id for passage in step.passages for id in passage.ids] == [
            id for ids in corpus for id in ids
        ]
        if chunks and done < len(run):
            assert joined(step.passages[0], step.new_id) == run.step(done + 1).passages[0].ids


@given(st.dictionaries(st.text("abc", min_size=1), st.integers(0, 9), max_size=6), tie_rules)
def test_word_counts_weigh_each_step(counts, tie_break):
    run = history(counts, merges=8, split="whitespace", tie_break=tie_break)
    for done in range(len(run) + 1):
        step, merges = run.step(done), run.tokenizer.merges[:done]
        words = [(reference.encode(word.encode(), merges), n) for word, n in counts.items() if n]
        assert [(passage.ids, passage.weight) for passage in step.passages] == words
        assert step.corpus_tokens == sum(len(ids) * times for ids, times in words)


@pytest.mark.parametrize("split", ["gpt4-marks", "none"])
def test_a_book_is_shown_around_the_next_merge(split, moby_dick):
    text = moby_dick[:12_000]
    run = history(text, merges=150, split=split)
    merges = bpe.train(text, merges=150, split=split).merges
    assert run.tokenizer.merges == merges
    for done in (0, 1, 40, 149):
        step = run.step(done)
        (passage,) = step.passages
        ids = [id for c in chunks_of(text, split) for id in reference.encode(c, merges[:done])]
        assert not step.is_whole_corpus
        assert step.corpus_tokens == len(ids)
        assert 100 < len(passage.ids) < 700
        assert "".join(map(chr, passage.ids)) in "".join(map(chr, ids))
        assert {(*passage.ids[at : at + 2],) for at in passage.marks} == {merges[done]}


def test_a_long_list_of_words_is_shown_around_the_next_merge():
    counts = {f"{number:03}": 1 for number in range(100)} | {"zz": 500}
    step = history(counts, merges=1, split="whitespace").step(0)
    assert not step.is_whole_corpus
    assert ([122, 122], [0], 500) in step.passages


def test_steps_skip_the_ids_of_special_tokens():
    run = history(["ab<s>ab", "abc"], merges=2, special_tokens={"<s>": 256})
    assert (run.step(0).new_id, run.step(1).leaders[0].pair) == (257, (257, 99))
    assert run.step(2).passages[0].ids == [257, 257, 258]


def test_an_early_stop_still_shows_the_pairs_that_are_left():
    run = history("ababcd", merges=9, split="none", min_count=2)
    assert len(run) == 1
    assert run.step(1).new_id is None
    assert [leader.frequency for leader in run.step(1).leaders] == [1, 1, 1]
    assert "minimum count" in run.tokenizer.notes[0]


@pytest.mark.parametrize("merges", [-1, 3, 1.0, "1"])
def test_a_step_that_was_never_taken(merges):
    with pytest.raises(bpe.BpeError, match="Choose from 0 to 2"):
        history("abab", merges=2).step(merges)
