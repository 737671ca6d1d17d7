"""Tokens that a decoder turns into text: "est</w>", "##ing", "▁the" and "<0x0A>"."""

import re

import pytest

from bpe import Tokenizer, train
from bpe.analysis import compare, search
from bpe.display import lay_out, plain, text_lookup
from bpe.display.markup import to_html
from bpe.display.svg import to_svg
from bpe.display.tokenized import TokenizedText
from bpe.models.wordpiece import WordPiece
from bpe.splitting import Splitter
from bpe.splitting.classes import WhitespaceSplit
from bpe.tokenizer.decoders import (
    ByteFallback,
    DecoderSequence,
    EndOfWord,
    JoinWords,
    RestoreSpaces,
)
from bpe.tokenizer.definition import Definition

SENTENCEPIECE = DecoderSequence((ByteFallback(), RestoreSpaces()))


def spelled(decoder, text):
    """A tokenizer whose ids 0, 1, 2 and so on are the words of `text`, and those ids."""
    tokens = [*text.encode().split(), b"[UNK]"]
    model = WordPiece(dict(enumerate(tokens)), len(tokens) - 1)
    tokenizer = Tokenizer(Definition(model, Splitter((WhitespaceSplit(),)), decoder=decoder))
    return tokenizer, range(len(tokens) - 1)


@pytest.mark.parametrize(
    ("decoder", "tokens", "texts", "marks", "word_starts"),
    [
        (EndOfWord(), "low est</w> a </w>", "low|est |a| ", ["</w>", "</w>"], [2, 3]),
        (JoinWords(), "play ##ing a ##a", " play|ing| a|a", ["##", "##"], [2]),
        (SENTENCEPIECE, "▁the re ▁a <0x0A>", " the|re| a|\n", ["▁", "▁", "<0x0A>"], [2]),
    ],
)
def test_a_token_is_drawn_as_it_is_spelled_and_breaks_as_its_text(
    decoder, tokens, texts, marks, word_starts
):
    tokenizer, ids = spelled(decoder, tokens)
    layout = lay_out(tokenizer, ids)
    assert b"|".join(map(text_lookup(tokenizer), ids)).decode() == texts
    assert " ".join(map(plain, layout["clusters"])) == tokens
    assert [mark for cluster in layout["clusters"] for mark in cluster[1::2]] == marks
    assert layout["wordStarts"] == word_starts
    assert layout["lineEnds"] == [3] * tokens.endswith("<0x0A>")


def test_fallback_bytes_stand_under_their_character():
    tokenizer, ids = spelled(SENTENCEPIECE, "<0xE7> <0x8C> <0xAB>")
    (cluster,) = lay_out(tokenizer, ids)["clusters"]
    assert cluster["whole"] == ("猫",)
    assert list(map(plain, cluster["tokens"])) == ["<0xE7>", "<0x8C>", "<0xAB>"]
    assert "&lt;0xE7&gt;" in TokenizedText(tokenizer, ids).html()


def test_a_mark_does_not_count_as_latin_text():
    tokenizer, ids = spelled(EndOfWord(), "של ום</w> עולם</w>")
    (paragraph,) = lay_out(tokenizer, ids)["order"]
    assert paragraph == {"direction": "rtl", "isParagraph": True, "items": [0, 1, 2]}


def test_cuts_are_compared_in_the_text_and_not_in_the_spellings():
    one, _ = spelled(JoinWords(), "pl ##ay ##ing on")
    other, _ = spelled(JoinWords(), "play ##in ##g on")
    for text in ("playing on", "playing   on"):
        assert [row.disputed for row in compare([one, other], text)] == [[0], [1]]


def test_a_cut_inside_a_character_is_disputed_also_where_the_text_is_changed():
    by_bytes = train("a", merges=0, like="sentencepiece")
    by_words, _ = spelled(JoinWords(), "猫")
    for text in ("猫", "猫\u2581"):  # the second does not survive decoding
        ids, disputed = compare([by_bytes, by_words], text)[0]
        spellings = [by_bytes.id_to_token(ids[at]) for at in disputed]
        assert spellings[:3] == ["▁", "<0xE7>", "<0x8C>"]


@pytest.mark.parametrize(
    ("decoder", "tokens", "gaps"),
    [(JoinWords(), "في ك ##ل من", [1, 3]), (SENTENCEPIECE, "▁في ▁ك ل ▁من", [])],
)
def test_arabic_words_stay_apart_where_their_space_is_dropped(decoder, tokens, gaps):
    tokenizer, ids = spelled(decoder, tokens)
    layout = lay_out(tokenizer, ids)
    assert layout["gaps"] == gaps
    assert re.sub("<.*?>", "", to_html(ids, layout)).count(" ") == len(gaps)


# The widths are those of Noto Sans at the picture's size of 18 pixels.
@pytest.mark.parametrize(("word", "width"), [("வணக்கம்", 93), ("മലയാളം", 77)])
def test_the_picture_has_room_for_wide_scripts(word, width):
    tokenizer, ids = spelled(JoinWords(), word)
    (box,) = re.findall(r'<rect x=.*?width="(.*?)"', to_svg(ids, lay_out(tokenizer, ids)))
    assert width < float(box) < 2 * width


@pytest.mark.parametrize("typed", [" the", "_the", "·the", "▁the"])
def test_a_keyboard_finds_the_mark_of_sentencepiece(typed):
    tokenizer, _ = spelled(SENTENCEPIECE, "the ▁there ▁the other")
    assert search(tokenizer, typed, as_shown=True) == [2, 1]
