"""The incremental trainers equal their plain references, subword-nmt and SentencePiece."""

import io
import random
from collections import Counter
from contextlib import redirect_stderr

import pytest
import sentencepiece
from seeded import chances
from subword_nmt import apply_bpe, learn_bpe

import bpe
from bpe import analysis
from bpe.models.bpe import reference
from bpe.models.wordpiece import reference as wordpiece_reference
from bpe.training.conventions import MERGING_CONVENTIONS

# A random corpus often runs out of pairs.
pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after:bpe.BpeWarning")

SYMBOLS = {
    "none": tuple,
    "end-symbol": lambda word: (*word, "</w>"),
    "end-suffix": lambda word: (*word[:-1], word[-1] + "</w>"),
    "end-underscore": lambda word: (*word, "_"),
}


def word_counts(chance):
    return chance.counts("aabé猫", 9, [*range(1, 7), 2**40, 2**40], 7)


def merges_of(tokenizer):
    return [tuple(map(tokenizer.id_to_token, pair)) for pair in tokenizer.merges]


def random_lines(chance, letters):
    words = ["".join(chance.choices(letters, k=chance.randint(1, 7))) for _ in range(25)]
    return [" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(20)]


@pytest.mark.parametrize("tie_break", ["first", "greatest-bytes", "commonest-word", "shortest"])
def test_bpe_over_characters_equals_its_reference(tie_break):
    for chance in chances(60, tie_break):
        words, marks, least = word_counts(chance), chance.choice([*SYMBOLS]), chance.randint(1, 3)
        options = {"word_marks": marks, "tie_break": tie_break, "min_count": least}
        tokenizer = bpe.train(words, merges=30, alphabet="characters", split="words", **options)
        corpus = {SYMBOLS[marks](word): count for word, count in words.items()}
        expected = reference.train(corpus, 30, tie_break, least)
        assert merges_of(tokenizer) == expected, words
        for word, symbols in zip(words, corpus, strict=True):
            for pair in expected:
                symbols = reference.merge(symbols, pair)
            assert tuple(map(tokenizer.id_to_token, tokenizer.encode(word))) == symbols


def test_wordpiece_equals_its_reference():
    for words in map(word_counts, chances(300)):
        tokenizer = bpe.train(words, merges=30, like="wordpiece")
        assert merges_of(tokenizer) == wordpiece_reference.train(words, 30)


@pytest.mark.parametrize("like", MERGING_CONVENTIONS)
def test_each_step_is_what_training_that_far_gives(like):
    for chance in chances(15, like):
        check_each_step(like, chance.text("aab é\n,", 40), chance.text("aabc é\n", 20))


def check_each_step(like, corpus, text):
    history = analysis.history(corpus, merges=8, like=like)
    lengths = analysis.token_counts(history.tokenizer, text)
    for merges in range(len(history) + 1):
        shorter = bpe.train(corpus, merges=merges, like=like)
        ids = shorter.encode(text)
        assert analysis.encode_with_merges(history.tokenizer, text, merges) == ids
        assert lengths[merges] == len(ids)
        assert [token.id for token in shorter.encode_with_offsets(text)] == ids
        rows, _ = history.word_table(merges)
        assert history.step(merges).corpus_tokens == sum(len(row.ids) * row.weight for row in rows)
        if like not in ("wordpiece", "sentencepiece"):  # which do not encode as they train
            assert [id for passage in history.step(merges).passages for id in passage.ids] == (
                shorter.encode(corpus)
            )


@pytest.mark.parametrize("seed", range(40))
def test_subword_nmt_learns_and_applies_the_same_merges(seed):
    chance = random.Random(seed)
    lines = random_lines(chance, "aabcde.é猫_")
    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):
        learn_bpe.learn_bpe(lines, codes, 60)
    tokenizer = bpe.train("\n".join(lines), merges=60, like="subword-nmt")
    assert list(map(" ".join, merges_of(tokenizer))) == codes.getvalue().splitlines()[1:]
    text = " ".join(random_lines(chance, sorted({*"".join(lines)} - {" "})))
    ours = [
        token.removesuffix("</w>") if token.endswith("</w>") else token + "@@"
        for token in map(tokenizer.id_to_token, tokenizer.encode(text))
    ]
    assert ours == apply_bpe.BPE(codes).segment(text).split(" ")


def real_sentencepiece(lines, vocab_size):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        model_type="bpe",
        vocab_size=vocab_size,
        character_coverage=1.0,
        byte_fallback=True,
        split_digits=True,
        allow_whitespace_only_pieces=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        num_threads=1,
        minloglevel=2,
    )
    return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())


def assert_equal_to_sentencepiece(lines, merges, text):
    tokenizer = bpe.train("\n".join(lines), merges=merges, like="sentencepiece")
    real = real_sentencepiece(lines, len(tokenizer.tokens))
    pieces = [real.id_to_piece(id) for id in range(real.get_piece_size())]
    assert list(map("".join, merges_of(tokenizer))) == pieces[259 : 259 + len(tokenizer.merges)]
    assert Counter(map(tokenizer.id_to_token, tokenizer.tokens)) == Counter(pieces)
    assert list(map(tokenizer.id_to_token, tokenizer.encode(text))) == real.encode_as_pieces(text)


@pytest.mark.parametrize("seed", range(40))
def test_sentencepiece_learns_and_applies_the_same_pieces(seed):
    chance = random.Random(seed)
    letters = ["abc", "aaaaaab ", "aab.,1 \t▁", "aaб猫の\u0301.ー"][seed % 4]
    text = "\n".join(random_lines(chance, letters + "é"))
    assert_equal_to_sentencepiece(random_lines(chance, letters), 40, text)


def test_sentencepiece_on_real_text(moby_dick, udhr_texts):
    others = [udhr_texts[code][:1500] for code in ("rus", "jpn", "hin", "arb", "vie")]
    lines = "\n".join([moby_dick[:30_000], *others, "a" * 70]).splitlines()
    assert_equal_to_sentencepiece(lines, 700, moby_dick[30_000:33_000])
