"""Our splitter against the `regex` package, and our tables against Unicode 16."""

import runpy
import sys
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import pytest
import regex
import tiktoken
import unicodedata2
from seeded import chances

import bpe
from bpe.splitting import Splitter, boundaries, named, unicode, unicode_table, words

SPELLINGS = {
    **named.PATTERNS,
    **{f"{name}-alias-{index}": alias for index, (alias, name) in enumerate(named.ALIASES.items())},
}
# What the patterns treat specially, and what engines disagree on.
TRICKY = [
    *"    \n\n\r\t\v\x1c\x85\xa0\u2028\u3000\u200b\ufeff''/!._",
    *"aAsStTſKİǅʰ1٣²Ⅷ\u0301\u0345\u093f猫🙂𝐀𝟏",
    *("'ll", "'LL", "'Re", "'d", "\r\n", "1234", "Hello", " the"),
]


def is_as_in_unicode_16(character):
    return bool(compiled(rf"\p{{{unicodedata2.category(character)}}}").match(character))


@cache
def compiled(pattern):
    return regex.compile(f"({pattern})")


def oracle(pattern, text):
    return [*filter(None, compiled(pattern).split(text))]


@cache
def short_texts():
    """Each with the parts that cutting by words gives, and those of cutting by blocks."""
    middles = map("".join, product(" \n\ta1!/\u0301", repeat=4))
    texts = (text for middle in middles for text in (middle, f"a{middle}'s"))
    return [
        (text, words.texts_of(words.words(text)), [*boundaries.blocks(text, 1)]) for text in texts
    ]


def split_apart(splitter, parts):
    return [chunk for part in parts for chunk in splitter.split(part)]


@pytest.mark.parametrize("pattern", SPELLINGS.values(), ids=SPELLINGS)
def test_generated_text(pattern):
    splitter = Splitter.choose(pattern=pattern)
    assert splitter.name in named.PATTERNS
    for chance in chances(100, pattern):
        others = filter(is_as_in_unicode_16, (chance.character() for _ in range(6)))
        text = chance.text([*TRICKY, *others], 60)
        pieces = list(splitter.located(text))
        assert splitter.split(text) == [chunk for _, chunk in pieces] == oracle(pattern, text)
        assert all(text.startswith(chunk, start) for start, chunk in pieces)


@pytest.mark.parametrize("pattern", SPELLINGS.values(), ids=SPELLINGS)
def test_every_short_text_of_the_kinds_that_matter(pattern):
    """Splitting in place, by words and by blocks all agree with the oracle."""
    split = cache(Splitter.choose(pattern=pattern).split)
    for text, *cuttings in short_texts():
        expected = oracle(pattern, text)
        assert split(text) == expected
        for parts in cuttings:
            assert [chunk for part in parts for chunk in split(part)] == expected


@pytest.mark.parametrize("name", named.PATTERNS)
def test_sure_cuts_change_no_chunk(name):
    splitter = Splitter.choose(name)
    for chance in chances(100, name):
        text, length = chance.text(TRICKY, 30), chance.randint(1, 9)
        expected = oracle(named.PATTERNS[name], text)
        assert split_apart(splitter, words.texts_of(words.words(text))) == expected
        assert split_apart(splitter, boundaries.blocks(text, length)) == expected


@pytest.mark.parametrize(
    "options",
    [
        *({"split": name} for name in named.PATTERNS),
        {"pattern": r" ?\w+"},
        {"pattern": r"(\p{Lu})a"},
    ],
    ids=str,
)
def test_tiktoken_loses_no_text_with_a_tokenizers_pattern(options):
    texts = ["I ❤️ it", *map("".join, product(TRICKY, repeat=2))]
    tokenizer = bpe.train(texts, merges=150, **options)
    ranks = {token: id for id, token in tokenizer.tokens.items()}
    theirs = tiktoken.Encoding(
        "", pat_str=tokenizer.pattern, mergeable_ranks=ranks, special_tokens={}
    )
    assert list(map(theirs.encode, texts)) == tokenizer.encode_batch(texts)
    again = bpe.train("", merges=0, pattern=tokenizer.pattern)
    assert (again.split, again.pattern) == (tokenizer.split, tokenizer.pattern)


@pytest.mark.parametrize("name", named.PATTERNS)
def test_every_language(name, udhr_texts):
    text = "".join(text[:300] for text in udhr_texts.values())
    expected = Counter(map(str.encode, oracle(named.PATTERNS[name], text)))
    assert list(bpe.count(text, split=name).chunks.items()) == list(expected.items())


@pytest.mark.parametrize("options", [{"split": "gpt2"}, {"pattern": r"\p{L}+|."}])
def test_letters_are_those_of_unicode_16(options):
    split = Splitter.choose(**options).split
    assert split("a\u1c89b") == ["a\u1c89b"]  # new in Unicode 16
    assert split("a\u088fb") == ["a", "\u088f", "b"]  # new in Unicode 17


def test_the_table_is_what_its_generator_writes():
    tool = runpy.run_path(str(Path(__file__).parents[2] / "tools/generate_tables.py"))
    assert unicodedata2.unidata_version == "16.0.0"
    assert Path(unicode_table.__file__).read_text("utf-8") == tool["categories"]()


def test_classes_over_every_code_point():
    every = "".join(map(chr, range(sys.maxunicode + 1)))
    for escape, ranges in [
        (r"\s", unicode.WHITESPACE),
        (r"\w", unicode.word_ranges()),
        (r"\p{N}", unicode.category_ranges("N")),
    ]:
        theirs = set("".join(regex.findall(f"{escape}+", every)))
        ours = set("".join(every[first : last + 1] for first, last in ranges))
        assert set(filter(is_as_in_unicode_16, theirs ^ ours)) == set(), escape
