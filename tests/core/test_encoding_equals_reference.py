"""The cached encoder gives the textbook's ids, from a merge list and from ranks alike."""

from itertools import pairwise

import pytest
from seeded import chances

import bpe
from bpe import memo, reference
from bpe.models.bpe import BYTE_TOKENS, MergeListBpe, RankBpe
from bpe.splitting import Splitter, named
from bpe.tokenizer.definition import Definition

# A random corpus often runs out of pairs.
pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")

FRAGMENTS = [*"aaabb  \n'1s", "aaaa", "abab", " ab", "é", "\u0301", "猫", "🙂"]


def text_of(chance):
    return chance.text(FRAGMENTS, 30)


def merge_list(chance):
    """Any merges over two letters, not only those that training would choose."""
    ids, merges = [97, 98], []
    for _ in range(chance.randint(0, 14)):
        pair = tuple(chance.choices(chance.choice([ids, ids[:4]]), k=2))
        if pair not in merges:
            ids.append(256 + len(merges))
            merges.append(pair)
    return merges


def from_merges(merges):
    triples = [(*pair, id) for id, pair in enumerate(merges, start=256)]
    return bpe.Tokenizer(Definition(MergeListBpe(BYTE_TOKENS, triples), Splitter.choose("none")))


def textbook_ids(tokenizer, text):
    chunks = (chunk for _, chunk in Splitter.choose(tokenizer.split).located(text))
    return [id for chunk in chunks for id in reference.encode(chunk.encode(), tokenizer.merges)]


@pytest.mark.parametrize("split", named.NAMES)
def test_seen_and_unseen_text(split):
    for chance in chances(60, split):
        corpus, text = text_of(chance), text_of(chance)
        tokenizer = bpe.train(corpus, merges=40, split=split)
        assert tokenizer.encode(corpus) == textbook_ids(tokenizer, corpus)
        # The second time comes from the cache.
        assert tokenizer.encode(text) == tokenizer.encode(text) == textbook_ids(tokenizer, text)


def test_any_merge_list():
    for chance in chances(200):
        merges, text = merge_list(chance), chance.text("ab", 120)
        assert from_merges(merges).encode(text) == reference.encode(text.encode(), merges)


def test_a_chunk_of_several_windows():
    for chance in chances(60):
        merges, length = merge_list(chance), chance.choice([2047, 2048, 2049, 3841, 7000])
        units = chance.choices(["a", "b", "ab", "aab"], k=400)
        text = "".join(unit * chance.choice([1, 1, 2, 7, 300]) for unit in units)[:length]
        assert from_merges(merges).encode(text) == reference.encode(text.encode(), merges)


@pytest.mark.parametrize("length", [2047, 2048, 2049, 4097, 20_001, 40_000])
def test_tokens_longer_than_a_window(length):
    doubling = [(97, 97), *((id, id) for id in range(256, 270))]
    for data in (b"a" * length, b"b" + b"a" * length + b"ba"):
        assert from_merges(doubling).encode(data) == reference.encode(data, doubling)


def test_a_chunk_whose_last_byte_decides_its_first_token():
    # No pair of neighbours occurs twice, and the pairs further right merge first.
    data = bytes(x for low in range(30) for high in range(128, 192) for x in (low, high))
    merges = list(dict.fromkeys(pairwise(data)))[::-1]
    id_of = {pair: id for id, pair in enumerate(merges, start=256)}
    for sample in (data, data[:-1]):
        odd = len(sample) % 2
        pairs = zip(sample[odd::2], sample[odd + 1 :: 2], strict=True)
        assert from_merges(merges).encode(sample) == [*sample[:odd], *map(id_of.get, pairs)]


def test_ids_stay_right_when_the_cache_overflows(monkeypatch):
    monkeypatch.setattr(memo, "MOST_CHARACTERS", 40_000)
    tokenizer = bpe.train("ab ab abab", merges=3, split="whitespace")
    words = [f"ab{number}" + "x" * 3000 for number in range(15)]
    ids = tokenizer.encode(" ".join(["abab", *words, "abab", words[0]]))
    expected = b" ".join(
        [
            b"\xfe",
            *(b"\xff" + word[2:].encode() for word in words),
            b"\xfe",
            b"\xff" + words[0][2:].encode(),
        ]
    )
    assert ids == [{0xFF: 256, 0xFE: 257}.get(value, value) for value in expected]


def test_a_text_of_many_blocks(moby_dick):
    tokenizer = bpe.train(moby_dick[:20_000], merges=12)
    assert tokenizer.encode(moby_dick[:200_000]) == textbook_ids(tokenizer, moby_dick[:200_000])


def test_ranks_hold_a_trained_tokenizer():
    for chance in chances(60):
        corpus, text, split = text_of(chance), text_of(chance), chance.choice(named.NAMES)
        tie_break = chance.choice(["first", "lowest-ids", "greatest-bytes"])
        listed = bpe.train(corpus, merges=40, split=split, tie_break=tie_break)
        ranks = {token: id for id, token in listed.tokens.items()}
        ranked = bpe.Tokenizer(Definition(RankBpe(ranks), Splitter.choose(split)))
        assert ranked.merges == listed.merges
        for sample in (corpus, text, (text + corpus) * 30):
            assert ranked.encode(sample) == listed.encode(sample)


def test_any_bytes_round_trip():
    for chance in chances(60):
        data, split = chance.data(40), chance.choice(named.NAMES)
        tokenizer = bpe.train(data, merges=10, split=split, special_tokens=["é", "\0"])
        for special in ("allow", "text"):
            assert tokenizer.decode_bytes(tokenizer.encode(data, special)) == data


def test_offsets_are_the_characters_that_each_token_touches():
    for chance in chances(60):
        text, split = chance.text([*FRAGMENTS, "<é>"], 60), chance.choice(named.NAMES)
        tokenizer = bpe.train(text_of(chance), merges=30, split=split, special_tokens=["<é>"])
        character_at = [index for index, character in enumerate(text) for _ in character.encode()]
        expected, position = [], 0
        for id in tokenizer.encode(text, "allow"):
            start, position = position, position + len(tokenizer.tokens[id])
            expected.append((id, character_at[start], character_at[position - 1] + 1))
        assert tokenizer.encode_with_offsets(text, "allow") == expected
