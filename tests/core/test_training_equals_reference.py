"""The incremental trainer makes the textbook's merges, with the textbook's counts."""

import re
from collections import Counter
from functools import cache, reduce
from itertools import pairwise, product
from operator import add

import pytest
import regex
from seeded import chances

import bpe
from bpe import reference
from bpe.splitting import Splitter, named
from bpe.tokenizer.segments import Segmenter
from bpe.tokenizer.streams import Boundaries
from bpe.training import counting
from bpe.training.counting import ChunkCounter
from bpe.utf8 import as_bytes, as_text

# A random corpus often runs out of pairs.
pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")

TIE_RULES = ("first", "lowest-ids", "greatest-bytes")
SPECIALS = ["<s>", "<a b>", "a b", "\n\n"]

# Few letters, so that ties, runs and overlaps are everywhere.
FRAGMENTS = [*"aaabb  \n'1s/", "aaaa", "abab", " ab", "é", "\u0301", "猫", "\r\n"]


def text_of(chance):
    return chance.text(FRAGMENTS, 30)


def text_with_specials(chance):
    return chance.text([*FRAGMENTS, *SPECIALS * 2], 60)


def examples(count=60):
    """Each with a split and a tie rule."""
    for chance in chances(count):
        yield chance, chance.choice(named.NAMES), chance.choice(TIE_RULES)


@cache
def oracle(split):
    return regex.compile(f"({named.PATTERNS.get(split, '(?s:.+)')})").split


def chunks_of(documents, split):
    """Split by the `regex` package, with the gaps between matches kept."""
    return [part.encode() for text in documents for part in oracle(split)(text) if part]


def assert_as_textbook(tokenizer, chunks, merges, tie_break, min_count=1):
    expected = reference.train(chunks, merges, tie_break, min_count)
    assert list(tokenizer.merges) == expected
    corpus, counts = [list(chunk) for chunk in chunks], []
    for id, pair in enumerate(expected, start=256):
        counts.append(sum(found == pair for ids in corpus for found in pairwise(ids)))
        corpus = [reference.merge(ids, pair, id) for ids in corpus]
    assert list(tokenizer.merge_counts) == counts


@pytest.mark.parametrize("tie_break", TIE_RULES)
@pytest.mark.parametrize("split", named.NAMES)
def test_documents(split, tie_break):
    for chance in chances(25, split, tie_break):
        documents, merges = (
            [text_of(chance) for _ in range(chance.length(4))],
            chance.randint(0, 60),
        )
        tokenizer = bpe.train(iter(documents), merges=merges, split=split, tie_break=tie_break)
        assert_as_textbook(tokenizer, chunks_of(documents, split), merges, tie_break)


@pytest.mark.parametrize("tie_break", TIE_RULES)
def test_raw_bytes_are_not_split(tie_break):
    for chance in chances(60, tie_break):
        data = bytes(chance.some(b"\x00\x00\xff\xff\x80\xed\xa0a", 60))
        assert_as_textbook(bpe.train(data, merges=200, tie_break=tie_break), [data], 200, tie_break)


@pytest.mark.parametrize("tie_break", TIE_RULES)
@pytest.mark.parametrize("unit", ["a", "ab", "aab", "aba"])
def test_runs_of_every_length(tie_break, unit):
    for length in range(40):
        text = (unit * 40)[:length]
        tokenizer = bpe.train(text, merges=20, split="none", tie_break=tie_break)
        assert_as_textbook(tokenizer, [text.encode()], 20, tie_break)


def test_word_counts_are_the_words_repeated():
    for chance, split, tie_break in examples():
        counts = {text_of(chance): chance.randint(0, 4) for _ in range(chance.length(5))}
        tokenizer = bpe.train(counts, merges=30, split=split, tie_break=tie_break)
        assert_as_textbook(tokenizer, chunks_of(Counter(counts).elements(), split), 30, tie_break)


def test_min_count():
    for chance, split, tie_break in examples():
        text, least = text_of(chance) * 2, chance.randint(1, 5)
        tokenizer = bpe.train(text, merges=99, split=split, tie_break=tie_break, min_count=least)
        assert_as_textbook(tokenizer, chunks_of([text], split), 99, tie_break, least)


def test_special_tokens_are_cut_out():
    for chance, split, tie_break in examples():
        text, options = text_with_specials(chance), {"split": split, "tie_break": tie_break}
        tokenizer = bpe.train(text, merges=30, special_tokens=SPECIALS, **options)
        chunks = chunks_of(re.split("|".join(SPECIALS), text), split)
        assert_as_textbook(tokenizer, chunks, 30, tie_break)


def test_chosen_special_ids_change_only_the_numbering():
    for chance, _, tie_break in examples():
        text, ids = text_of(chance), chance.some(range(256, 271), 4)
        options = {"merges": 20, "split": "none", "tie_break": tie_break}
        plain = bpe.train(text, **options)
        skipping = bpe.train(text, **options, special_tokens={f"<{id}>": id for id in ids})
        free = [id for id in range(300) if id not in ids]
        assert list(skipping.merges) == [(free[left], free[right]) for left, right in plain.merges]
        assert skipping.encode(text) == [free[id] for id in plain.encode(text)]


def test_custom_patterns():
    for chance, _, tie_break in examples():
        text, pattern = text_of(chance), chance.choice([r"a+", r"(a)(b)?", r"\p{L}{2}", r"b*"])
        cuts = {0, len(text), *(at for each in regex.finditer(pattern, text) for at in each.span())}
        chunks = [text[start:end].encode() for start, end in pairwise(sorted(cuts))]
        tokenizer = bpe.train(text, merges=30, pattern=pattern, tie_break=tie_break)
        assert_as_textbook(tokenizer, chunks, 30, tie_break)


def test_summed_counts():
    for chance, split, tie_break in examples():
        documents = [text_of(chance) for _ in range(1 + chance.length(4))]
        parts = [bpe.count(text, split=split) for text in documents]
        before = [dict(part.chunks) for part in parts]
        for total in (sum(parts), reduce(lambda right, left: add(left, right), reversed(parts))):
            tokenizer = bpe.train(total, merges=30, tie_break=tie_break)
            assert tokenizer.split == split
            assert_as_textbook(tokenizer, chunks_of(documents, split), 30, tie_break)
        assert [dict(part.chunks) for part in parts] == before


def test_a_streamed_document_counts_as_it_does_whole():
    for chance, split, _ in examples(300):
        text, size = text_with_specials(chance) + text_of(chance), chance.randint(1, 40)
        specials = chance.sample(SPECIALS, chance.randint(0, 4))
        counter = ChunkCounter(Splitter.choose(split), specials)
        parts = (text[at : at + size] for at in range(0, len(text), size))
        pieces = list(counter.self_contained(parts))
        assert "".join(pieces) == text
        streamed, whole = (
            bpe.count(x, split=split, special_tokens=specials) for x in (pieces, text)
        )
        assert list(streamed.chunks.items()) == list(whole.chunks.items())


@pytest.mark.parametrize(
    "line", ["some words, ", "没有空格的一行\n", "没有空格的一行\r\n", "段落\n\n"]
)
@pytest.mark.parametrize("split", named.PATTERNS)
def test_a_streamed_document_is_not_held_whole(line, split):
    counter = ChunkCounter(Splitter.choose(split), ["<|endoftext|>"])
    assert max(map(len, counter.self_contained([line * 100] * 50))) <= len(line) * 200


@pytest.mark.parametrize("split", named.PATTERNS)
def test_every_short_stream_of_line_ends(split):
    blocks = Boundaries(Segmenter((), None), Splitter.choose(split), "allow").blocks
    for text in map("".join, product("\r\n\ta!/", repeat=5)):
        pieces = list(blocks([text[:4], text[4:]]))
        assert pieces == [text] or chunks_of(pieces, split) == chunks_of([text], split)


def test_counting_loses_no_byte():
    for chance, split, _ in examples():
        data = chance.data(60)
        chunks = bpe.count(data, split=split).chunks
        assert Counter(b"".join(chunk * times for chunk, times in chunks.items())) == Counter(data)
        assert as_bytes(as_text(data)) == data


@pytest.mark.parametrize("tie_break", TIE_RULES)
def test_real_text_in_several_scripts(tie_break, moby_dick, udhr_texts):
    documents = [moby_dick[:3000], *(udhr_texts[code][:400] for code in ("hin", "jpn", "arb"))]
    tokenizer = bpe.train(documents, merges=200, tie_break=tie_break)
    assert_as_textbook(tokenizer, chunks_of(documents, "gpt4-marks"), 200, tie_break)


def test_a_corpus_of_very_many_distinct_words_keeps_their_order(monkeypatch):
    monkeypatch.setattr(counting, "_CHARACTERS_BEFORE_WORDS", 70_000)
    monkeypatch.setattr(counting, "_MOST_PENDING_WORDS", 10_000)
    text = "".join(f" {number * 7919 % 25_013:x}" for number in range(30_000))
    expected = Counter(chunks_of([text], "whitespace"))
    assert list(bpe.count(iter([text]), split="whitespace").chunks.items()) == list(
        expected.items()
    )
