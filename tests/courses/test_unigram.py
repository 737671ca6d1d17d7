"""Unigram's training: against its references, the course's printed numbers, and SentencePiece."""

import random
import unicodedata
from io import BytesIO

import pytest
import sentencepiece
from tokenizers import Tokenizer as Theirs

import bpe
from bpe.analysis import history
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.models.unigram import course_reference, reference
from bpe.site.courses import example_presets
from bpe.tokenizer import definition_of
from bpe.training.settings import settings_for
from bpe.training.unigram import lattices

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped after finding:bpe.BpeWarning")

HUGS = {"hug": 10, "pug": 5, "pun": 12, "bun": 4, "hugs": 5}
PLAIN = {"model": "unigram", "alphabet": "characters", "split": "words"}
ODD = "  two  spaces\r\n\ttabs ▁ <0x41> \0 猫🐈 ------- e\u0301 "


def scores_of(tokenizer):
    model = definition_of(tokenizer).model
    return {text: model.scores[id] for text, id in model.findable.items()}


def random_words(seed):
    rng = random.Random(seed)
    letters = rng.choice(["ab", "abc", "abcdé猫"])
    words = ("".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(rng.randint(1, 20)))
    counts = {word: rng.choice([1, 1, 2, 3, 20]) for word in words}
    return counts, len(set("".join(counts))) + rng.randint(0, 12)


def test_em_equals_its_reference(monkeypatch):
    monkeypatch.setattr(lattices, "_NODES_AT_ONCE", 20)
    rounds = []
    for seed in range(150):
        words, size = random_words(seed)
        ours = bpe.train(words, size, progress=rounds.append, **PLAIN)
        assert scores_of(ours) == reference.train(words, size), seed
    assert {why for each in rounds for why in each.dropped.values()} == {"rare", "loss", "score"}
    assert max(each.number for each in rounds) > 3


@pytest.mark.parametrize("pruning", ["hf-course", "hf-course-code"])
def test_the_courses_way_equals_its_reference(pruning):
    for seed in range(25):
        words, size = random_words(seed)
        plain = course_reference.train(words, size, strict=pruning == "hf-course")
        ours = scores_of(bpe.train(words, size, pruning=pruning, **PLAIN))
        assert ours == {piece: reference.rounded(score) for piece, score in plain.items()}, seed


def test_the_courses_example_by_hand():
    first = history(HUGS, 10, like="hf-course-unigram").step(0)
    assert " ".join(sorted(first.scores)) == "b bu g gs h hu hug n p pu s u ug ugs un"
    assert [round(x, 1) for x in (first.loss, first.losses["hug"], first.losses["pu"])] == [
        *(169.8, 23.5, 0)
    ]
    whole = bpe.train(HUGS, 15, like="hf-course-unigram")
    assert [*map(whole.id_to_token, whole.encode("unhug mug"))] == ["un", "hug", "<unk>", "ug"]


def test_the_courses_example_in_code():
    (example,) = (each for each in example_presets() if each.id.endswith("unigram-code"))
    words = parse_word_counts(example.data.decode())
    rounds = history(words, 100, like="hf-course-unigram-code")
    first, tokenizer = rounds.step(0), rounds.tokenizer
    assert len(first.scores) == 300
    assert first.loss + sum(words.values()) == pytest.approx(413.10377642940875)
    assert (first.losses["ll"], first.losses["his"]) == (pytest.approx(6.376412403623874), 0)
    tokens = map(tokenizer.id_to_token, tokenizer.encode("This is the Hugging Face course."))
    assert " ".join(tokens) == "▁This ▁is ▁the ▁Hugging ▁Face ▁ c ou r s e ."


def test_close_to_sentencepiece_and_the_same_ids_in_both_tools(moby_dick, tmp_path):
    lines, held = moby_dick[:100_000].split("\n"), moby_dick[100_000:140_000].split("\n")
    ours, file = bpe.train(lines, 1200, like="sentencepiece-unigram"), BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=file,
        vocab_size=1200,
        byte_fallback=True,
        character_coverage=1,
        normalization_rule_name="identity",
        split_digits=True,
        num_threads=1,
        minloglevel=2,
    )
    theirs = sentencepiece.SentencePieceProcessor(model_proto=file.getvalue())
    assert len(ours.tokens) == 1200
    count = sum(len(ours.encode(line)) for line in held)
    assert count == pytest.approx(sum(map(len, theirs.encode(held))), rel=0.02)

    with pytest.warns(bpe.BpeWarning, match="template"):
        ours.save(tmp_path / "t.model", "sentencepiece")
    ours.save(tmp_path / "tokenizer.json")
    # Long enough for float32 to be coarse, with cuts that tie.
    text = " -----  ".join(held) + ODD.replace("<0x41>", "")
    ids = ours.encode(text)
    assert sentencepiece.SentencePieceProcessor(str(tmp_path / "t.model")).encode(text) == ids
    opened = Theirs.from_file(str(tmp_path / "tokenizer.json"))
    assert opened.encode(text, add_special_tokens=False).ids == ids


@pytest.mark.parametrize(("pruning", "found"), [("em", "▁ab ▁cd ▁ef"), ("sentencepiece", "▁cd")])
def test_sentencepiece_misses_a_word_that_always_ends_alike(pruning, found):
    rounds = history("ab cd ef\nab cd\n" * 5, 300, like="sentencepiece-unigram", pruning=pruning)
    assert [piece for piece in rounds.step(0).scores if len(piece) == 3] == found.split()


def test_the_default_loses_no_text(moby_dick):
    corpus = (moby_dick[:5000] + ODD * 3).encode() + b"a\xffb" * 3
    tokenizer = bpe.train([corpus], 500, model="unigram")
    assert definition_of(tokenizer).notes() == ()
    assert tokenizer.decode(tokenizer.encode(ODD + "ሰላም")) == ODD + "ሰላም"
    assert [*map(tokenizer.id_to_token, tokenizer.encode(b"\xff"))] == ["<0xFF>"]


def test_normalizing():
    word = "ọ̀pọ̀lọpọ̀"
    tokenizer = bpe.train(f"{word} {word}", 300, model="unigram", normalize="nfc")
    assert tokenizer.encode(unicodedata.normalize("NFD", word)) == tokenizer.encode(word)


def test_special_tokens_keep_their_chosen_ids():
    specials = {"<a>": 5, "<b>": None, "<far>": 900}
    tokenizer = bpe.train(HUGS, 9, special_tokens=specials, **PLAIN)
    assert tokenizer.special_tokens == {"<unk>": 0, "<b>": 1, "<a>": 5, "<far>": 900}
    assert tokenizer.decode(tokenizer.encode("hug<a>pun<far>", "allow")) == "hug<a>pun<far>"


@pytest.mark.parametrize("pruning", ["em", "hf-course"])
def test_one_long_chunk_of_rare_characters_pauses_and_keeps_its_numbers_finite(pruning):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 1500))) * 2
    options = {"model": "unigram", "split": "none", "pruning": pruning}
    trainer = settings_for(None, None, 3, options).trainer({text.encode(): 1, b"a": 10**12})
    assert sum(step is None for step in trainer.train()) > 20
    tokenizer = trainer.tokenizer()
    assert tokenizer.decode(tokenizer.encode(text)) == text


def test_too_little_text_says_so():
    with pytest.warns(bpe.BpeWarning, match="12 useful pieces.*room for 100"):
        bpe.train(HUGS, 100, **PLAIN)
    assert bpe.train("", 300, model="unigram").encode("a") == [1 + ord("a")]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alphabet": "bytes"}, "needs the alphabet"),
        ({"word_marks": "end-symbol"}, "needs the alphabet"),
        ({"unknown_token": ""}, "needs an unknown token"),
        ({"special_tokens": {"<unk>": 900}}, "needs an id up to"),
        ({"min_count": 2}, 'min_count has no effect on the model "unigram"'),
        ({"tie_break": "shortest"}, 'tie_break has no effect .* choose the model "bpe"'),
        ({"model": None, "pruning": "hf-course"}, 'choose the model "unigram"'),
        ({"vocab_size": 260}, "7 symbols and the 256 bytes"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(bpe.BpeError, match=message):
        bpe.train(HUGS, **{"vocab_size": 265, "model": "unigram", **options})
