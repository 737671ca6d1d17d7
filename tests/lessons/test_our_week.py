"""Our own lessons, without a browser: each reads, every formula works out, every task can be done.

tests/browser/test_our_lessons.py plays them on the page.
"""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import bpe
from bpe.analysis import encode_with_merges, history
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.playground.held import OpenTokenizer
from bpe.playground.lessons import compute
from bpe.site.corpora import corpus_presets
from bpe.site.lessons import OUR_LESSONS
from bpe.site.udhr import translation
from bpe.site.workspace import Workspace
from bpe.teaching.lessons.reading import read_lesson
from bpe.teaching.lessons.settings import Offer
from bpe.work import finish

ON_EVERY_SITE = ["moby-dick", "gpt2", "cl100k", "o200k", "o200k-harmony"]
RANKS = {"gpt2": "r50k_base", "cl100k": "cl100k_base", "o200k": "o200k_base"}
FROM_THE_HUB = {"families": ["bert", "t5"]}
FILES = {path.stem.partition("-")[2]: path for path in OUR_LESSONS}


@pytest.fixture(scope="module")
def workspace(node_modules, tmp_path_factory):
    return Workspace(node_modules.parent, tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def corpora(workspace):
    return {preset.id: preset for preset in corpus_presets(workspace, [])}


@pytest.fixture(scope="module")
def named(moby_dick, rank_file):
    @cache
    def named(name):
        if name == "moby-dick":
            return OpenTokenizer(bpe.train(moby_dick, 4096, special_tokens=["<|endoftext|>"]))
        return OpenTokenizer(bpe.load(rank_file(RANKS[name]) if name in RANKS else name))

    return named


def read(id, corpora):
    offer = Offer([*ON_EVERY_SITE, *FROM_THE_HUB.get(id, [])], corpora)
    return read_lesson(FILES[id].read_text("utf-8"), offer)


def trained(settings, corpora):
    """As the page trains, for the settings that our lessons use."""
    if "corpus-text" in settings:
        return bpe.train(settings["corpus-text"], merges=int(settings["train-merges"]))
    preset = corpora[settings.get("corpus") or f"example-{settings['like']}"]
    text, own = preset.data.decode(), preset.details["settings"]
    if "like" in settings:
        corpus = parse_word_counts(text) if preset.details["kind"] == "words" else text
        unit = "merges" if own.get("sizeUnit") == "merges" else "vocab_size"
        size = int(settings.get("vocab-size", own["vocabSize"]))
        return bpe.train(corpus, like=settings["like"], **{unit: size})
    split, ties = settings.get("split", own["split"]), settings.get("tie-break", own["tieBreak"])
    return bpe.train(text, vocab_size=own["vocabSize"], split=split, tie_break=ties)


def values(step, setup, named, corpora):
    settings = setup["settings"]
    if settings.keys() & {"corpus", "corpus-text", "like"}:
        in_use = OpenTokenizer(trained(settings, corpora))
    else:
        in_use = named(settings.get("tokenizer", "moby-dick"))
    names = [name for formula in step["formulas"] for name in formula["tokenizers"]]
    found = finish(compute(step["formulas"], setup, in_use, names, list(map(named, names))))
    assert [value["error"] for value in found if "error" in value] == []
    return found


@pytest.mark.parametrize("id", FILES)
def test_every_question_has_an_answer(id, named, corpora):
    steps = read(id, corpora)["steps"]
    assert 4 <= len(steps) <= 7
    for step in steps:
        question, at_first = step["question"], values(step, step["setup"], named, corpora)
        answer = at_first[question["formula"]]["number"] if "formula" in question else None
        if question["kind"] == "task":
            assert answer == 0, step["title"]
            *examples, solution = question["examples"]
            assert solution["setup"] == question["solution"]
            kinds = [example["passes"] for example in examples if example["feedback"]]
            assert min(kinds.count(True), kinds.count(False)) >= 2, step["title"]
            for example in question["examples"]:
                found = values(step, example["setup"], named, corpora)
                assert found[question["formula"]]["number"] == example["passes"], example
                assert "when" not in example or found[example["when"]]["number"], example
        if question["kind"] == "choice":
            assert all(option["feedback"] for option in question["options"]), step["title"]
            assert 1 <= question.get("right", answer) <= len(question["options"])


def test_the_week_keeps_the_released_ids_and_asks_every_kind_of_question(corpora):
    assert FILES.keys() >= {"bytes", "merges", "size", "split", "languages", "special"}
    steps = [step for id in FILES for step in read(id, corpora)["steps"]]
    kinds = {step["question"]["kind"] for step in steps}
    assert kinds == {"choice", "number", "merge", "task", "lab"}


def test_what_the_lessons_say_without_a_formula(named, corpora, workspace):
    gpt2, cl100k, o200k, moby = (
        named(name).tokenizer for name in ("gpt2", "cl100k", "o200k", "moby-dick")
    )
    novel = corpora["moby-dick"].data.decode().lower()
    assert not re.search("smartphone|laptop|pizza|鲸", novel)

    story = trained({"corpus": "harbour", "split": "none"}, corpora)
    split_text = read("split", corpora)["steps"][0]["setup"]["settings"]["text"]
    assert len(story.encode(split_text)) == 26
    size_text = read("size", corpora)["steps"][0]["setup"]["settings"]["text"]
    assert len(encode_with_merges(moby, size_text, 950)) <= len(size_text) / 2
    assert len(encode_with_merges(moby, size_text, 850)) > len(size_text) / 2

    hugs = parse_word_counts(corpora["example-hf-course-unigram"].data.decode())
    first, _, third, *_ = map(history(hugs, 10, like="hf-course-unigram").step, range(3))
    assert (first.counts["un"], first.losses["un"]) == (16, 0)
    assert max(third.losses, key=third.losses.get) == "pu"
    harbour = history(corpora["harbour"].data.decode(), 340, like="sentencepiece-unigram").step(0)
    assert (harbour.dropped["arbour"], harbour.dropped.get("▁harbour")) == ("rare", None)

    passages = (translation(workspace, code).passage for code in ("eng", "deu_1996", "rus", "tam"))
    gains = [round(len(gpt2.encode(text)) / len(o200k.encode(text))) for text in passages]
    assert gains == [1, 2, 4, 8]
    assert len(gpt2.encode("காலை வணக்கம்")) == len("காலை வணக்கம்".encode())

    assert all(len(gpt2.encode(str(number))) == 1 for number in range(501))
    assert [len(gpt2.encode(text)) for text in (" 127", " 677", "677", " 1000")] == [1, 2, 1, 1]
    assert all(len(cl100k.encode(f"{number:03}")) == 1 for number in range(1000))
    assert not any(re.fullmatch(b" {2,}", token) for token in gpt2.tokens.values())
    assert len(cl100k.encode(".DefaultCellStyle")) == 1 < len(cl100k.encode(" SolidGoldMagikarp"))


def test_released_questions_keep_the_keys_that_answers_are_saved_under(corpora):
    stored = Path(__file__).parents[1] / "fixtures/21d3ac7/question-keys.json"
    for id, keys in json.loads(stored.read_bytes()).items():
        questions = [step["question"] for step in read(id, corpora)["steps"]]
        assert set(keys.split()) <= {each["key"] for each in questions if each}, id
