"""Extending and pruning equal their plain references, for every kind of BPE."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.analysis.steps import record
from bpe.extending.trainer import extension_settings
from bpe.models.bpe import BYTES, RankBpe
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.scored import BYTE_TEXTS
from bpe.splitting import AddedToken, Splitter
from bpe.tokenizer import definition_of
from bpe.tokenizer.definition import Definition
from bpe.training.held_corpus import HeldCorpus
from bpe.work import finish

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped")

texts = st.text("aab c猫", min_size=1, max_size=60)
OLD_TEXT = "ab ab abc cab aab baca"
BYTE_LEVEL = bpe.train(OLD_TEXT, merges=8, special_tokens=["<s>", "</s>"])


def with_model(model):
    return bpe.Tokenizer(replace(definition_of(BYTE_LEVEL), model=model, training=None))


OLD = {
    "merges": BYTE_LEVEL,
    "ranks": with_model(RankBpe(definition_of(BYTE_LEVEL).model.ids)),
    "unknown": bpe.train(OLD_TEXT, merges=8, like="hf-course"),
    "suffix": bpe.train(OLD_TEXT, merges=8, like="subword-nmt", min_count=1),
    "fallback": bpe.train(OLD_TEXT, merges=8, like="sentencepiece"),
    "scores": bpe.Tokenizer(
        Definition(
            ScoredBpe(
                (*BYTE_TEXTS, "a", "b", "c", " ", "ab", " ab", "ca", "abc", "aa"),
                (0.0,) * 260 + (-1.0, -2.0, -3.0, -4.0, -1e9),
                dict.fromkeys(range(256), "byte"),
            ),
            Splitter.choose("gpt2"),
            (AddedToken("<pad>", 266),),
        )
    ),
}
each_kind = pytest.mark.parametrize("old", OLD.values(), ids=OLD)


def plainly_continued(old, text, wanted):
    """The new merges, as spellings."""
    chunks = [[*map(old.id_to_token, old.encode(each))] for each in Splitter.choose().split(text)]
    for _ in range(wanted):
        if not (counts := Counter(pair for chunk in chunks for pair in pairwise(chunk))):
            return
        yield (best := min(counts, key=lambda pair: (-counts[pair], pair)))
        for chunk in chunks:
            for at in range(len(chunk)):
                if tuple(chunk[at : at + 2]) == best:
                    chunk[at : at + 2] = ["".join(best)]


def unreachable(tokenizer):
    model = definition_of(tokenizer).model
    return [
        id for id in model.merged_ids if [*model.replay(model.symbols_of(id))[0].values()] != [id]
    ]


@pytest.mark.parametrize("kind", ["merges", "ranks"])
@given(text=texts)
def test_the_merges_are_those_of_the_plain_reference(kind, text):
    old, new = OLD[kind], bpe.extend(OLD[kind], text, tokens=9)
    made = [tuple(map(new.id_to_token, pair)) for pair in new.merges[len(old.merges) :]]
    assert made == list(plainly_continued(old, text, 9))


@each_kind
@given(text=texts)
def test_old_ids_keep_their_meaning_and_every_new_token_is_reached(old, text):
    steps = finish(record(HeldCorpus(text), extension_settings(old, 5)))
    new = steps.tokenizer
    assert new.tokens == bpe.extend(old, text, 5).tokens
    assert old.tokens.items() <= new.tokens.items()
    assert (new.special_tokens, new.roles) == (old.special_tokens, old.roles)
    assert max(new.tokens) <= max(old.tokens) + 5
    assert unreachable(new) == []
    assert steps.step(len(steps)).corpus_tokens == len(new.encode(text))
    known = text.replace("猫", "")
    assert new.decode(new.encode(known)) == old.decode(old.encode(known))
    ids = bpe.map_ids(old, new)
    assert ids.new_id == {id: id for id in old.tokens}
    assert [part for id in new.encode(text) for part in ids.old_ids[id]] == old.encode(text)


@pytest.mark.parametrize("kind", ["unknown", "fallback", "scores"])
def test_a_character_that_the_old_model_lacks_becomes_a_token(kind):
    new = bpe.extend(OLD[kind], "猫犬\n" * 9, tokens=5)
    assert new.token_to_id("猫犬") in new.encode("\n猫犬")
    assert new.encode("\n") == OLD[kind].encode("\n") or kind == "unknown"
    assert max(bpe.extend(OLD[kind], "猫犬猫", tokens=1).tokens) == max(OLD[kind].tokens) + 1


def test_no_new_token_wakes_an_old_one_that_no_merge_made():
    ranks = {token: id for id, token in enumerate([*BYTES, b"abc"])}
    old = bpe.Tokenizer(Definition(RankBpe(ranks), Splitter.choose()))
    new = bpe.extend(old, {"ab": 9, "cd": 8, "cde": 7, "abcde": 6}, tokens=4)
    assert unreachable(new) == [256]


@pytest.mark.parametrize("kind", ["merges", "fallback"])
def test_superbpe_crosses_spaces(kind):
    text = "ab cab abc, 1234\n" * 3
    new = bpe.extend(OLD[kind], text, tokens=9, split="superbpe")
    assert any("ab cab" in new.decode([id]) for id in new.encode(text))
    assert new.decode(new.encode(text)) == text
    assert not any("b c" in new.decode([id]) for id in bpe.extend(OLD[kind], text, 9).encode(text))


def test_it_says_why_the_gain_is_small():
    with pytest.warns(bpe.BpeWarning, match="after 2 of 5 merges"):
        new = bpe.extend(BYTE_LEVEL, "xyz<s>xyz", 5)
    assert new.encode("<s>xyz", "allow") == [264, 267]
    old = bpe.train("", merges=0, split="gpt2")
    with pytest.warns(bpe.BpeWarning, match="gpt2-marks"):
        bpe.extend(old, "தமிழ் மொழி", 3)
    assert bpe.extend(old, "தமிழ் மொழி", 3, split="gpt2-marks").split == "gpt2-marks"  # no warning


def plainly_pruned(old, text, surplus):
    """The tokens that stay."""
    counts, parts = (
        Counter(old.encode(text)),
        {m.id: m[:2] for m in definition_of(old).model.merges},
    )
    tokens = dict(old.tokens)
    for _ in range(surplus):
        leaves = parts.keys() - {part for pair in parts.values() for part in pair}
        del tokens[leaf := min(leaves, key=lambda id: (counts[id], -id))]
        for part in parts.pop(leaf):
            counts[part] += counts[leaf]
    return [tokens[id] for id in sorted(tokens)]


@each_kind
@given(text=st.text("aab c", max_size=40).map("a{}".format), surplus=st.integers(0, 5))
def test_pruning_equals_the_plain_reference_and_loses_no_text(old, text, surplus):
    new = bpe.prune(old, text, vocab_size=old.vocab_size - surplus)
    assert [new.tokens[id] for id in range(len(new.tokens))] == plainly_pruned(old, text, surplus)
    assert unreachable(new) == []
    probe = f"{OLD_TEXT} 猫 {''.join(old.special_tokens)}"
    before, after = (each.encode(probe, "allow", template=True) for each in (old, new))
    assert new.decode(after) == old.decode(before)
    ids = bpe.map_ids(old, new)
    assert ids.old_ids == {id: [was] for was, id in ids.new_id.items()}
    assert {id: old.tokens[was] for was, id in ids.new_id.items()} == new.tokens


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bpe.extend(bpe.train("ab", merges=1, like="wordpiece"), "a", 1), "Only a BPE"),
        (lambda: bpe.extend("gpt2", "a", 1), "not a tokenizer"),
        (lambda: bpe.extend(BYTE_LEVEL, "a", -1), "number of new tokens"),
        (lambda: bpe.extend(BYTE_LEVEL, __file__, 1), "name of a file"),
        (lambda: bpe.extend(OLD["suffix"], "a", 1, split="superbpe"), "Leave out the split"),
        (lambda: bpe.prune(BYTE_LEVEL, "a", 255), "from 256 to 264"),
        (lambda: bpe.prune(BYTE_LEVEL, "a", 265), "from 256 to 264"),
        (lambda: bpe.prune(BYTE_LEVEL, "", 260), "corpus is empty"),
        (lambda: bpe.hold_back("a", 10), "0.1 for a tenth"),
        (lambda: bpe.hold_back({"a": 1}), "text itself"),
    ],
)
def test_mistakes_are_explained(call, message):
    with pytest.raises(bpe.BpeError, match=message):
        call()


@pytest.mark.parametrize("separator", ["\n", " ", ""])
def test_a_tenth_is_held_back_from_all_over_and_nothing_is_lost(separator):
    text = "".join(f"<{number:06}>{separator}" for number in range(125_000))
    rest, held = bpe.hold_back(text)
    assert sum(map(len, held)) == pytest.approx(len(text) / 10, rel=0.1)
    assert "".join(a + b for a, b in zip(rest, [*held, ""], strict=False)) == text
    assert text.index(held[0]) < len(text) / 10
    assert text.index(held[-1]) > len(text) * 0.9


def test_short_documents_are_held_back_whole():
    documents = [b"\xff%03d" % number for number in range(1000)]
    rest, held = bpe.hold_back(documents, 0.25)
    assert (held, sorted(rest + held)) == (documents[150::4], documents)


def test_documents_are_held_back_whatever_their_length():
    lengths = random.Random(0).choices([5, 150], k=5000)
    _, held = bpe.hold_back(["a" * length for length in lengths])
    assert sum(len(each) == 5 for each in held) == pytest.approx(len(held) / 2, rel=0.15)
