"""A stream gives the ids of the whole text wherever it is cut, and holds little of it."""

import io
from dataclasses import replace
from functools import cache
from itertools import count, islice, pairwise, product, repeat

import pytest
from seeded import chances

import bpe
from bpe.splitting import AddedToken, PrefixSpace, Splitter, boundaries, named
from bpe.tokenizer import definition_of
from bpe.tokenizer.normalizers.unicode_forms import UnicodeForm

# A random corpus often runs out of pairs.
pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")

FRAGMENTS = [*"aab  \n\n\r\t's1/.<>é猫¨=\u0301\u0338🙂", "<s>", "<s><s>", "a b", "e\u0301 ", "ﬁ"]
ADDED = ["<s>", "<s><s>", "a b", " <", "  ", "ab", "é ", "\n\n", "s>", "fi"]
FLAGS = ("special", "lstrip", "rstrip", "single_word", "normalized")


def cut_at(text, places):
    return [text[start:end] for start, end in pairwise([0, *sorted(places), len(text)])]


def test_any_cuts_give_the_ids_of_the_whole():
    for chance in chances(400):
        text, special = chance.text(FRAGMENTS, 40), chance.choice(["allow", "text"])
        # With no split in training, merges span chunks, so a chunk that is cut wrongly shows.
        trained = definition_of(bpe.train(text, merges=40, split="none"))
        split = Splitter.choose(chance.choice(named.NAMES))
        splitter = Splitter((PrefixSpace(),) * chance.randint(0, 1) + split.pre_tokenizers)
        normalizer = chance.choice([None, UnicodeForm("NFC"), UnicodeForm("NFKD")])
        added = []
        for id, each in enumerate(chance.sample(ADDED, chance.randint(0, 3)), 500):
            flags = {flag: chance.random() < 0.5 for flag in chance.choice([FLAGS, ()])}
            added.append(AddedToken(each, id, **flags))
        definition = replace(trained, splitter=splitter, normalizer=normalizer, added=tuple(added))
        tokenizer = bpe.Tokenizer(definition)
        whole = tokenizer.encode(text, special)
        for parts in (iter(text), cut_at(text, range(0, 99, 7))):
            assert list(tokenizer.encode_iterable(parts, special)) == whole, (text, definition)


@pytest.mark.parametrize("split", named.PATTERNS)
def test_every_safe_boundary_of_a_short_text_is_safe(split):
    chunks_of, found = cache(Splitter.choose(split).split), 0
    for text in map("".join, product("aS1 \n'/\u0301", repeat=4)):
        for at in (at for at in range(1, 4) if boundaries.is_safe(text, at, split)):
            found += 1
            assert chunks_of(text[:at]) + chunks_of(text[at:]) == chunks_of(text)
    assert found > 500


def test_bytes_may_be_cut_inside_a_character():
    for chance in chances(60):
        data = chance.choice([chance.data(30), chance.text(FRAGMENTS, 30).encode()])
        tokenizer, places = bpe.train(data, merges=10, split="gpt4"), chance.some(range(31), 20)
        assert list(tokenizer.encode_iterable(cut_at(data, places))) == tokenizer.encode(data)


def test_text_may_be_cut_inside_a_surrogate_pair():
    tokenizer, text = bpe.train("", merges=0), "a\ud83d\ude42\ud83d b\ud83d"
    assert list(tokenizer.encode_iterable(iter(text))) == tokenizer.encode(text)


def test_a_run_of_line_ends_is_not_cut_with_the_lines(rank_file):
    gpt2 = bpe.load(rank_file("r50k_base"))
    assert list(gpt2.encode_iterable(io.StringIO("b\n\n\nc"))) == [65, 628, 198, 66]


@pytest.mark.parametrize(
    ("split", "part"),
    [("gpt2", "to be\n"), ("o200k", "猫，"), ("gpt4", "line\r\n\r\n"), ("none", "story<s>")],
)
def test_an_endless_stream_is_encoded_as_it_comes(split, part):
    tokenizer, taken = bpe.train("", merges=0, split=split, special_tokens=["<s>"]), count()
    ids = tokenizer.encode_iterable((part for _ in taken), "allow")
    assert list(islice(ids, 600)) == tokenizer.encode(part * 200, "allow")[:600]
    assert next(taken) < 110


def test_a_stream_refuses_as_encode_does():
    tokenizer = bpe.train("", merges=0, special_tokens=["<s>"])
    with pytest.raises(bpe.BpeError, match="holds the special token '<s>'"):
        list(tokenizer.encode_iterable(["a long text <", "s> and more"]))
    with pytest.raises(bpe.BpeError, match="'all' is not understood"):
        tokenizer.encode_iterable([], "all")
    with pytest.raises(bpe.BpeError, match="text or bytes, not int"):
        list(tokenizer.encode_iterable([1]))


def test_decoding_a_stream_gives_whole_characters():
    tokenizer = bpe.train("", merges=0)
    for chance in chances(200):
        ids = list(chance.data(20))
        assert "".join(tokenizer.decode_iterable(iter(ids))) == tokenizer.decode(ids)


def test_decoding_is_lazy():
    endless = (id for ids in repeat("猫a".encode()) for id in ids)
    assert list(islice(bpe.train("", merges=0).decode_iterable(endless), 3)) == ["猫", "a", "猫"]
