"""Encoding many chunks at once, through the cache, gives what encoding each alone gives."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import pytest

import bpe
from bpe import memo
from bpe.tokenizer import chunk_cache, pipeline_of

WORDS = [f"{first}{second}{third}" for first in "abc" for second in "abc1" for third in "ab 猫"]


@pytest.fixture
def tokenizer():
    return bpe.train(" ".join(WORDS), merges=20, special_tokens=["<s>"])


def plainly(tokenizer, text):
    return [token.id for token in tokenizer.encode_with_offsets(text, "allow")]


def random_text(seed, length):
    return "".join(random.Random(seed).choices([*WORDS, " ", " ", "<s>"], k=length))


@pytest.mark.parametrize("room", [0, 300, 10**6])
@pytest.mark.parametrize("length", [0, 7, 10**6])
def test_the_ids_do_not_depend_on_slices_or_on_what_is_forgotten(tokenizer, room, length):
    with (
        patch.object(memo, "MOST_CHARACTERS", room),
        patch.multiple(chunk_cache, _MOST_NEW=length, _MOST_CHUNKS=3 * length),
    ):
        fresh = bpe.Tokenizer(pipeline_of(tokenizer).definition)
        for seed in range(20):
            text = random_text(seed, seed**2)
            slices = pipeline_of(fresh).encode(text, "allow")
            assert [id for ids in slices for id in ids] == plainly(tokenizer, text)
            assert fresh.encode(text, "allow") == plainly(tokenizer, text)
            assert sum(map(len, pipeline_of(fresh)._cache._numbers)) <= room


def test_a_batch_gives_each_text_its_own_ids(tokenizer):
    texts = [random_text(seed, seed % 9) for seed in range(60)]
    lazily = (tokenizer.decode(tokenizer.encode(text, "allow")) for text in texts)
    assert tokenizer.encode_batch(lazily, "allow") == [plainly(tokenizer, text) for text in texts]


def test_an_interruption_leaves_no_wrong_entry(tokenizer):
    text = random_text(0, 50)
    tokenizer.encode(text[:20], "allow")
    cache = pipeline_of(tokenizer)._cache
    with (
        patch.object(cache, "_encode_many", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        tokenizer.encode(text, "allow")
    assert tokenizer.encode(text, "allow") == plainly(tokenizer, text)


def test_threads_may_share_a_tokenizer(tokenizer):
    texts = [random_text(seed // 4, 400) for seed in range(80)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            found = list(pool.map(lambda text: tokenizer.encode(text, "allow"), texts))
    finally:
        sys.setswitchinterval(interval)
    assert found == [plainly(tokenizer, text) for text in texts]
