"""What a reader sees of each token."""

from itertools import pairwise
from unicodedata import category

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bpe
from bpe.display import block_starts, colours, label, plain, visible_token
from bpe.display.layout import lay_out
from bpe.display.palette import FILLS
from bpe.models.bpe import MergeListBpe
from bpe.splitting import Splitter
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import Definition

SCRIPTS = "ab \n\t猫🙂é\u0301किन्ारेسلامשל\u200d\u200c👩🏽🇩🇪\u202e\x1b"


@st.composite
def cut_texts(draw):
    """A text, and its bytes cut anywhere."""
    text = draw(st.text(SCRIPTS, min_size=1, max_size=20))
    data = text.encode()
    cuts = sorted({0, len(data), *draw(st.sets(st.integers(0, len(data))))})
    return text, [data[start:end] for start, end in pairwise(cuts)]


def layout(tokens):
    """Any bytes as tokens, by way of a vocabulary that holds them."""
    tokens = list(tokens)
    vocabulary = list(dict.fromkeys([*tokens, *(bytes([value]) for value in range(256))]))
    tokenizer = Tokenizer(
        Definition(MergeListBpe(dict(enumerate(vocabulary)), []), Splitter.choose("none"))
    )
    return lay_out(tokenizer, list(map(vocabulary.index, tokens)))


def clusters(tokens):
    return layout(tokens)["clusters"]


def tokens_of(cluster):
    return [cluster] if isinstance(cluster, tuple) else cluster["tokens"]


def wholes(tokens):
    return [
        plain(cluster if isinstance(cluster, tuple) else cluster["whole"])
        for cluster in clusters(tokens)
    ]


def test_a_cat_under_cl100k_is_one_character_in_three_tokens(rank_file):
    tokenizer = bpe.load(rank_file("cl100k_base"))
    assert tokenizer.encode("猫") == [163, 234, 104]
    (cluster,) = clusters(tokenizer.tokens[id] for id in (163, 234, 104))
    assert cluster["whole"] == ("猫",)
    assert cluster["tokens"] == [("", "E7"), ("", "8C"), ("", "AB")]


def test_gpt2_shows_no_stand_in_letters(rank_file):
    tokenizer = bpe.load(rank_file("r50k_base"))
    ids = tokenizer.encode("a🙂b world\n")
    assert wholes(tokenizer.tokens[id] for id in ids) == ["a", "🙂", "b", "·world", "↵"]


@given(cut_texts())
def test_clusters_hold_each_token_once_and_only_whole_characters(cut):
    text, tokens = cut
    found, rest = clusters(tokens), iter(tokens)
    assert [token for cluster in found for token in tokens_of(cluster)] == list(
        map(visible_token, tokens)
    )
    groups = [b"".join(next(rest) for _ in tokens_of(cluster)) for cluster in found]
    assert "".join(group.decode() for group in groups) == text
    assert wholes(tokens) == list(map(label, groups))


@given(st.lists(st.binary(max_size=4)))
def test_any_bytes_have_clusters(tokens):
    assert [token for cluster in clusters(tokens) for token in tokens_of(cluster)] == [
        *map(visible_token, tokens)
    ]


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        (["e", "\u0301", "t"], ["e\u0301", "t"]),
        (["क", "ि", "न", "ा"], ["कि", "ना"]),
        (["क्", "ष", " "], ["क्ष", "·"]),
        (["👩", "🏽", "\u200d", "💻", "🙂"], ["👩🏽\u200d💻", "🙂"]),
        (["🇩", "🇪", "🇫", "🇷"], ["🇩🇪", "🇫🇷"]),
        ([" ", "\u0301"], ["·", "◌\u0301"]),
    ],
)
def test_what_shapes_a_letter_stays_with_it(tokens, expected):
    assert wholes(token.encode() for token in tokens) == expected


def test_an_arabic_word_with_a_cut_letter_is_drawn_whole():
    word = "مرحبا".encode()
    assert wholes([word[:2], word[2:4], word[4:5], word[5:6], word[6:]]) == ["مرحبا"]


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        (b" a\tb\r\n", "·a→b<CR>↵"),
        (b"\x1b[2J\0", "<U+001B>[2J<U+0000>"),
        ("\xa0\u200b\ufeff\u202e".encode(), "<U+00A0><U+200B><U+FEFF><U+202E>"),
        (b"\x8c\xaba\xe7", "<8C><AB>a<E7>"),
        (b"", "<empty>"),
    ],
)
def test_the_unseen_is_named(token, expected):
    assert label(token) == expected


@given(st.binary() | st.text().map(str.encode))
def test_a_label_has_no_control_and_no_made_up_replacement(token):
    shown = label(token)
    assert shown
    assert not {category(letter) for letter in shown} & {"Cc", "Cs", "Zs", "Zl", "Zp"}
    assert shown.count("\ufffd") == token.count("\ufffd".encode())


@given(st.lists(st.sampled_from([0, 1, 8, 16, 9]) | st.integers(0, 200_000)))
def test_neighbours_differ_in_colour_and_the_hue_follows_the_id(ids):
    found = colours(ids)
    assert all(FILLS[left] != FILLS[right] for left, right in pairwise(found))
    assert [colour % 8 for colour in found] == [colours([id])[0] for id in ids]
    previous = -1
    assert list(found) == [previous := id % 8 + 8 * (id % 8 == previous) for id in ids]


@pytest.mark.parametrize(
    ("unit", "opening"), [("one two three\n", b"one"), ("one two ", b" "), ("猫", "猫".encode())]
)
def test_blocks_start_at_a_line_or_a_word_or_a_character(unit, opening):
    data = (unit * 700).encode()
    starts = block_starts(data, bpe.train("", merges=0).tokens.__getitem__)
    assert starts[0] == 0
    assert all(0 < end - start <= 600 for start, end in pairwise([*starts, len(data)]))
    assert all(data.startswith(opening, start) for start in starts[1:])
