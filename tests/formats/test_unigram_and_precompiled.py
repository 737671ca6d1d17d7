"""Unigram and Precompiled as Hugging Face's tokenizers runs them."""

import base64
import json
import random
import sys
from math import exp, log

import pytest
import tokenizers
from format_helpers import generated_texts, read
from sentencepiece_helpers import model_file, texts_of

import bpe
from bpe.models.scored import BYTE_TEXTS
from bpe.models.unigram import Edge, Unigram, written_score
from bpe.models.unigram.scores import library_score
from bpe.tokenizer import definition_of
from bpe.tokenizer.normalizers.precompiled import Precompiled

COURSE_COUNTS = {
    "h": 15,
    "u": 36,
    "g": 20,
    "hu": 15,
    "ug": 20,
    "p": 17,
    "pu": 17,
    "n": 16,
    "un": 16,
    "b": 4,
    "bu": 4,
    "s": 5,
    "hug": 15,
    "gs": 5,
    "ugs": 5,
}
COURSE_SCORES = {text: log(count / 210) for text, count in COURSE_COUNTS.items()}


def peer_model(vocab_text, unknown=0, byte_fallback=False):
    """From JSON text, since the library's reading of the numbers matters."""
    rest = json.dumps({"type": "Unigram", "unk_id": unknown, "byte_fallback": byte_fallback})
    return tokenizers.Tokenizer.from_str(f'{{"model": {rest[:-1]}, "vocab": {vocab_text}}}}}')


@pytest.fixture(scope="module")
def t5(hub_file):
    return json.loads(hub_file("google-t5/t5-small").read_bytes())


@pytest.mark.parametrize("tool", ["tokenizers", "sentencepiece"])
def test_the_example_of_the_hugging_face_course(tool):
    if tool == "tokenizers":
        model = Unigram(tuple(COURSE_SCORES), tuple(COURSE_SCORES.values()))
    else:
        model = definition_of(read(model_file(COURSE_SCORES.items()))).model
    ids, spans, lattice = model.explain("unhug")
    assert [model.spell(id) for id in ids] == ["un", "hug"]
    assert spans == [edge[:2] for edge in lattice.path] == [(0, 2), (2, 5)]
    assert exp(lattice.best[-1]) == pytest.approx(0.005442, abs=5e-7)
    found = ["unhug"[edge.start : edge.end] for edge in lattice.edges]
    assert found == ["u", "un", "n", "h", "hu", "hug", "u", "ug", "g"]
    # "pug" is a tie, which the path that arrives first keeps.
    score = {model.spell(edge.id): edge.score for edge in model.explain("pug").steps.edges}
    assert score["p"] + score["ug"] == score["pu"] + score["g"]
    assert [model.spell(id) for id in model.encode("pug")] == ["p", "ug"]


def test_unknown_characters():
    model = Unigram(("?", "a"), (0.0, -2.0), unknown=0)
    ids, spans, lattice = model.explain("axya")
    assert (ids, spans) == ([1, 0, 1], [(0, 1), (1, 3), (3, 4)])
    assert lattice.path[1] == Edge(1, 2, None, -12.0)
    assert model.explain("a" * 10_001).steps is None
    with pytest.raises(bpe.BpeError, match="no token for 'xy', and no unknown token"):
        Unigram(("a",), (-1.0,)).encode("axy")


def test_random_vocabularies():
    chunks = [text for text in texts_of([*"aaabbé猫", "<unk>"], 60) if text]
    for seed in range(80):
        generator = random.Random(seed)
        texts = ["<unk>", *texts_of("abé", 20, seed, longest=4), *BYTE_TEXTS[: seed % 3 * 200]]
        few = [generator.uniform(-20, 15 * (seed % 5 == 0)) for _ in range(3)]
        scores = generator.choices(few, k=len(texts))
        peer = peer_model(json.dumps([*zip(texts, scores, strict=True)]), 0, seed % 2 == 0)
        model = Unigram(tuple(texts), tuple(scores), 0, seed % 2 == 0)
        for chunk in chunks:
            assert list(model.encode(chunk)) == model.explain(chunk).ids == peer.encode(chunk).ids


def test_scores_are_read_as_the_library_reads_them():
    generator = random.Random(0)
    values = [-generator.random() * 10 ** generator.randint(-9, 9) for _ in range(300)]
    numbers = [form.format(value) for value in values for form in ("{!r}", "{:.6f}", "{:.25e}")]
    peer = peer_model("[" + ", ".join(f'["a", {number}]' for number in numbers) + "]")
    theirs = [score for _, score in json.loads(peer.to_str())["model"]["vocab"]]
    assert list(map(library_score, numbers)) == theirs != list(map(float, numbers))
    for number, score in zip(numbers, theirs, strict=True):
        if len(number) < 30:
            assert library_score(repr(written_score(number))) == score
    with pytest.raises(bpe.BpeError, match="more digits than can be kept exactly"):
        written_score("-9.1599448035688458441537800e-08")


def test_rounding_decides_ties_in_t5(t5, hub_file):
    model = Unigram(*zip(*t5["model"]["vocab"], strict=True), unknown=2)
    peer = tokenizers.Tokenizer.from_file(str(hub_file("google-t5/t5-small"))).model
    assert model.encode("▁-------") == (3, 14817, 14817, 18)
    for chunk in texts_of([*"-=.0▁a!", "---", "000"], 700, longest=30):
        assert list(model.encode(chunk)) == [token.id for token in peer.tokenize(chunk)]


@pytest.fixture(scope="module")
def precompiled(t5):
    charsmap = base64.b64decode(t5["normalizer"]["precompiled_charsmap"])
    return Precompiled(charsmap), tokenizers.normalizers.Precompiled(charsmap)


def test_precompiled(precompiled):
    ours, theirs = precompiled
    clusters = [*"eｅª™©\r\n \u0301\u0323\u200d\u200c\u0600\u0958\u094dक\u1100\u1161가각\u3131🇩"]
    for text in [*generated_texts(2000), *texts_of(clusters, 3000, longest=6)]:
        assert ours.apply(text) == theirs.normalize_str(text), ascii(text)
        assert len(ours.align(text)) == len(ours.apply(text))
    assert ours.apply("ｅ\u0301\nﬁ\x01!") == "e fi!"
    assert ours.align("ｅ\u0301\nﬁ\x01!") == [(0, 2), (2, 3), (3, 4), (3, 4), (5, 6)]


@pytest.mark.slow
@pytest.mark.parametrize("form", ["ª{}", "{}ª", "{}\u200d™\u0301", "क{}\u094d\u0958\u0301"])
def test_every_character_is_in_the_grapheme_class_that_the_library_has(precompiled, form):
    ours, theirs = precompiled
    codes = [*range(0xD800), *range(0xE000, 0x20000), *range(0xE0000, 0xE1000), sys.maxunicode]
    for start in range(0, len(codes), 500):
        text = "\1".join(form.format(chr(code)) for code in codes[start : start + 500])
        assert ours.apply(text) == theirs.normalize_str(text), hex(codes[start])
