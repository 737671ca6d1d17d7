"""NumPy's merge loop gives the ids of the plain one, and runs only where it pays."""

import random
import subprocess
import sys

import numpy
import pytest

from bpe import limits
from bpe.models.bpe import BYTE_TOKENS, Characters, MergeListBpe, RankBpe, Unknown, array_merger
from bpe.models.bpe import model as bpe_model
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.scored import BYTE_TEXTS


@pytest.fixture(autouse=True)
def arrays_cost_nothing(monkeypatch):
    monkeypatch.setattr(bpe_model, "_FEWEST_BATCHED", 1)
    monkeypatch.setattr(bpe_model, "_TABLE_COST_PER_TOKEN", 0)


def random_model(chance, letters, kind):
    """From the order of training to any order, with merges that repeat or can never fire."""
    tokens, merges, ids = dict(BYTE_TOKENS), [], list(letters)
    for id in range(256, 256 + chance.choice([5, 30, 120])):
        left, right = chance.choices([*letters, *letters, *ids[:40]], k=2)
        token = tokens[left] + tokens[right]
        if token not in tokens.values() or (kind != "ranks" and chance.random() < 0.3):
            tokens[id] = token
            ids.append(id)
            merges.append((left, right, id))
        elif kind != "ranks":
            merges.append((left, right, next(id for id in ids if tokens[id] == token)))
    for _ in range(chance.choice([0, 0, 1, 30])):
        merges.insert(chance.randrange(len(merges)), merges.pop(chance.randrange(len(merges))))
    if kind == "ranks":
        order = [*range(256), *(id for _, _, id in merges)]
        return RankBpe({tokens[id]: 3 * rank for rank, id in enumerate(order)})
    is_whole = chance.random() < 0.5
    if kind == "bytes":
        return MergeListBpe(tokens, merges, whole_chunks=is_whole)
    del tokens[ord("?")]
    unknown = chance.choice([None, Unknown(999), Unknown(999, fuse=True)])
    return MergeListBpe(
        tokens, merges, alphabet=Characters(), unknown=unknown, whole_chunks=is_whole
    )


@pytest.mark.parametrize("kind", ["ranks", "bytes", "characters"])
@pytest.mark.parametrize("hash_collides", [False, True])
def test_arrays_merge_as_the_plain_loop_does(kind, hash_collides, monkeypatch):
    if hash_collides:
        monkeypatch.setattr(array_merger, "_SCATTER", numpy.uint64(0))
    for seed in range(25):
        chance = random.Random(seed)
        monkeypatch.setattr(array_merger, "_BLOCK_SYMBOLS", chance.choice([500, 10**6]))
        monkeypatch.setattr(array_merger, "_FEWEST_CHUNKS", chance.choice([1, 3]))
        monkeypatch.setattr(bpe_model, "_MOST_BATCHED_CHARACTERS", chance.choice([900, 10**6]))
        letters = chance.choice([b"ab", b"abcdef \xc3", b"\x00", b"a\xff\x00", "aé猫😀".encode()])
        model = random_model(chance, letters, kind)
        parts = [b"?", *(token for token in model.tokens.values() if not token.strip(letters))]
        data = (b"".join(chance.choices(parts, k=chance.randrange(8))) for _ in range(80))
        chunks = [each[:60].decode("utf-8", "surrogateescape") for each in data]
        expected = [tuple(model.explain(chunk).ids) for chunk in chunks]
        for count in (len(chunks), 3, 1, 0):
            assert model.encode_many(chunks[:count]) == expected[:count], seed
        assert vars(model)["_array_merger"]
        assert [*map(model.encode, chunks)] == expected, seed


@pytest.mark.parametrize("has_bytes", [False, True])
def test_sentencepieces_scores_may_tie(has_bytes):
    for seed in range(30):
        chance = random.Random(seed)
        longer = {"".join(chance.choices("ab猫", k=chance.randint(2, 4))) for _ in range(seed)}
        texts = ("<unk>", "a?b", *BYTE_TEXTS * has_bytes, *"ab猫", *sorted(longer))
        scores = tuple(chance.choices(range(chance.choice([2, 20, 10**6])), k=len(texts)))
        kinds = {0: "unknown", 1: "user-defined"} | dict.fromkeys(
            range(2, 258) if has_bytes else (), "byte"
        )
        model = ScoredBpe(texts, scores, kinds)
        chunks = ["".join(chance.choices("aaabbb猫猫?", k=length % 15)) for length in range(90)]
        assert model.encode_many(chunks) == [tuple(model.explain(each).ids) for each in chunks]
        assert vars(model)["_array_merger"]


@pytest.mark.parametrize("id", [256, array_merger.NEVER - 1, array_merger.NEVER, limits.TOKEN_ID])
def test_the_longest_chunks_and_the_largest_ids(id, monkeypatch):
    monkeypatch.setattr(array_merger, "_FEWEST_CHUNKS", 2)
    model = RankBpe({token: value for value, token in BYTE_TOKENS.items()} | {b"ab": id})
    chunks = ["x" * length + "ab" for length in (2045, 2046, 2047, 2048, 2049)] * 3
    assert model.encode_many(chunks) == [(*chunk[:-2].encode(), id) for chunk in chunks]


def test_a_list_without_merges():
    assert MergeListBpe(BYTE_TOKENS, []).encode_many(["aé", ""]) == [(97, 195, 169), ()]


def test_numpy_is_imported_only_for_much_new_text():
    program = """
import sys, bpe.cli
tokenizer = bpe.train("12 123 1234", merges=3, split="gpt2")
for count in (3_000, 60_000):
    tokenizer.encode(" ".join(map(str, range(count))))
    print("numpy" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["False", "True"]
