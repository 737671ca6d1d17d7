"""Normalizers, pre-tokenizers and decoders by themselves: their tables, laziness and fast paths."""

import random
import sys
from functools import cache
from itertools import count, islice

import pytest
from tokenizers import normalizers, pre_tokenizers

from bpe.splitting import Pattern, Splitter, boundaries, named
from bpe.splitting.classes import BertSplit, Punctuation, Scripts, WhitespaceSplit, WordsAndSymbols
from bpe.splitting.metaspace import Metaspace
from bpe.splitting.pre_tokenizers import DIGIT, PrefixSpace
from bpe.splitting.stage import PipelineStage
from bpe.tokenizer import components
from bpe.tokenizer.decoders import (
    ByteFallback,
    DecoderSequence,
    EndOfWord,
    Fuse,
    JoinWords,
    ReadByteLetters,
    ReplaceInTokens,
    RestoreSpaces,
    StripTokens,
)
from bpe.tokenizer.normalizers import NormalizerSequence
from bpe.tokenizer.normalizers.bert import BertNormalizer
from bpe.tokenizer.normalizers.character_maps import Lowercase, Nmt, StripAccents
from bpe.tokenizer.normalizers.edits import Prepend, Replace, Strip
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm

# The first two planes, the ends of the ranges of ideographs, and a sample of the rest.
CODES = {*range(0x20010), *range(0xE0000, 0xE0200), *range(0, sys.maxunicode + 1, 997)}
CODES |= {end + step for end in (0x2A6DF, 0x2B81F, 0x2B91F, 0x2CEAF, 0x2FA1F) for step in (0, 1)}
CHARACTERS = [chr(code) for code in sorted(CODES) if not 0xD800 <= code <= 0xDFFF]


@cache
def every_character(template):
    texts = [*map(template.format, CHARACTERS)]
    return ["".join(texts[start : start + 64]) for start in range(0, len(texts), 64)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (BertNormalizer(), normalizers.BertNormalizer()),
        (Lowercase(), normalizers.Lowercase()),
        (StripAccents(), normalizers.StripAccents()),
        (Nmt(), normalizers.Nmt()),
        (OldUnicodeForm("NFKD"), normalizers.NFKD()),
        (OldUnicodeForm("NFC"), normalizers.NFC()),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_normalizer_treats_every_character_as_the_library_does(ours, theirs):
    for text in every_character("a\u0345{}\u0334"):
        assert ours.apply(text) == theirs.normalize_str(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (BertSplit(), pre_tokenizers.BertPreTokenizer()),
        (WordsAndSymbols(), pre_tokenizers.Whitespace()),
        (Scripts(), pre_tokenizers.UnicodeScripts()),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_pre_tokenizer_treats_every_character_as_the_library_does(ours, theirs):
    for text in every_character("{0}a{0}"):
        assert ours.split_all([text]) == [chunk for chunk, _ in theirs.pre_tokenize_str(text)]


@pytest.mark.parametrize(
    ("normalizer", "text", "origins"),
    [
        (Prepend("▁"), "ab", ["", "a", "b"]),
        (Replace("ab", "x"), "cabab", ["c", "ab", "ab"]),
        (Replace(" +", "__", is_regex=True), "a  b", ["a", "  ", "  ", "b"]),
        (NormalizerSequence((Strip(), Prepend("▁"), Replace(" ", ""))), " a b ", ["", "a", "b"]),
        (BertNormalizer(), "\x00İ猫", ["İ", "猫", "猫", "猫"]),
    ],
)
def test_each_character_knows_where_it_came_from(normalizer, text, origins):
    assert [text[start:end] for start, end in normalizer.align(text)] == origins
    assert len(normalizer.apply(text)) == len(origins)


def test_bert_sorts_the_marks_that_it_keeps():
    text = "a\U0001d16d\u0301\U0001d165"
    assert BertNormalizer().apply(text) == normalizers.BertNormalizer().normalize_str(text)
    assert BertNormalizer().apply(text) == "a\U0001d165\U0001d16d"


STEPS = [
    *(BertSplit(), WhitespaceSplit(), WordsAndSymbols(), Scripts(), PrefixSpace()),
    *(Punctuation(), Punctuation("contiguous"), Punctuation("merged-with-next")),
    *(Metaspace(prepend=prepend, cuts=cuts) for prepend in ("always", "first") for cuts in (0, 1)),
    *(Pattern(DIGIT), Pattern(f"{DIGIT}+"), Pattern(named.PATTERNS["gpt2"])),
]


def test_blocks_and_safe_boundaries_change_no_chunk(monkeypatch):
    monkeypatch.setattr("bpe.splitting.splitter._MOST_AT_ONCE", 11)
    monkeypatch.setattr(boundaries, "BLOCK_LENGTH", 2)
    generator, safe = random.Random(0), 0
    for _ in range(1500):
        splitter = Splitter(tuple(generator.choices(STEPS, k=generator.randint(1, 3))))
        text = "".join(generator.choices("aa   \n\x1c\x85.!12▁猫🙂'", k=12))
        chunks = [chunk for _, chunk in splitter.aligned(text)]
        assert splitter.split(text) == chunks
        assert [chunk for batch in splitter.batches(text) for chunk in batch] == chunks
        for at in range(2, len(text)):
            if splitter.is_safe_boundary(text[at - 2 : at + 1], 2):
                assert splitter.split(text[:at]) + splitter.split(text[at:]) == chunks
                safe += 1
    assert safe > 2000


LLAMA = DecoderSequence((ReplaceInTokens("▁", " "), ByteFallback(), Fuse(), StripTokens(" ", 1)))


@pytest.mark.parametrize(
    ("decoder", "tokens", "text"),
    [
        (EndOfWord(), "low</w> new er</w>", "low newer"),
        (JoinWords(), "hug ##s , pug", "hugs, pug"),
        (RestoreSpaces(), "▁to ▁be", "to be"),
        (LLAMA, "▁ ▁n <0xC3> <0xA9>", " né"),
        (LLAMA, "<0x41> <0xF0> <0x9F> <0x41> a", "\ufffd" * 4 + "a"),
        (DecoderSequence((ReadByteLetters(), StripTokens(" ", 1, 1))), "ĠnÃ © Ġ", "né"),
    ],
)
def test_a_decoder_gives_the_text_and_is_lazy(decoder, tokens, text):
    tokens, taken = tokens.encode().split(), count()
    assert b"".join(decoder.stream(tokens)).decode() == text
    endless = (tokens[at % len(tokens)] for at in taken)
    assert b"".join(islice(decoder.stream(endless), 20))
    assert next(taken) < 40


@pytest.mark.parametrize("stage", ["normalizer", "pre-tokenizer", "decoder"])
def test_each_component_describes_itself(stage):
    for name, listed in components.TABLES[stage].items():
        owner = next(kind for kind in listed.mro() if "description" in vars(kind))
        assert owner is not PipelineStage, name
