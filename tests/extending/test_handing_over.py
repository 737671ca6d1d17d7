"""A changed tokenizer loads in transformers with the same ids, and a model can follow it."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import sentencepiece

import bpe
from bpe import formats
from bpe.cli import main
from bpe.extending.resize_embeddings import check_fits, resized


@pytest.fixture(scope="module")
def olds(rank_file, moby_dick, tmp_path_factory):
    file, path = io.BytesIO(), tmp_path_factory.mktemp("old") / "m.model"
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(moby_dick[:50_000].splitlines()),
        model_writer=file,
        model_type="bpe",
        vocab_size=900,
        byte_fallback=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        minloglevel=2,
    )
    path.write_bytes(file.getvalue())
    trained = bpe.train(moby_dick[:50_000], 900, special_tokens={"<s>": 900, "</s>": 910})
    return {"gpt2": bpe.load(rank_file("r50k_base")), "model": bpe.load(path), "gap": trained}


@pytest.mark.parametrize("name", [pytest.param("gpt2", marks=pytest.mark.slow), "model", "gap"])
def test_every_result_loads_in_transformers(olds, udhr_texts, tmp_path, name):
    from transformers import AutoTokenizer  # which takes seconds

    old, corpus = olds[name], udhr_texts["rus"]
    extended = bpe.extend(old, corpus, tokens=300)
    assert len(extended.encode(corpus)) < len(old.encode(corpus)) / 2
    crossing = bpe.extend(extended, corpus, tokens=100, split="superbpe")
    texts = [udhr_texts[code][:3000] for code in ("rus", "ukr", "eng", "tam")]
    texts.append(" a  b".join(old.special_tokens))
    for number, new in enumerate([extended, crossing, bpe.prune(extended, corpus, 800)]):
        new.save(tmp_path / str(number), "huggingface")
        theirs = AutoTokenizer.from_pretrained(tmp_path / str(number))
        assert theirs(texts).input_ids == new.encode_batch(texts, "allow", template=True)


def test_an_extended_model_file_runs_in_sentencepiece(olds, udhr_texts, tmp_path):
    new = bpe.extend(olds["model"], udhr_texts["tam"], tokens=300)
    new.save(tmp_path / "new.model")
    theirs = sentencepiece.SentencePieceProcessor(str(tmp_path / "new.model"))
    for code in ("tam", "eng"):
        assert theirs.encode(udhr_texts[code]) == new.encode(udhr_texts[code])


def test_the_recipe_for_the_embeddings(olds, udhr_texts):
    old, matrix = olds["gap"], np.random.default_rng(0).random((928, 4))
    extended = bpe.extend(old, udhr_texts["deu_1996"], tokens=50)
    pruned_first = bpe.extend(bpe.prune(old, "a", 300), udhr_texts["deu_1996"], tokens=50)
    for new in (extended, bpe.prune(extended, udhr_texts["deu_1996"], 500), pruned_first):
        rows = np.stack(resized(matrix, bpe.map_ids(old, new).old_ids))
        assert len(rows) == max(new.tokens) + 1
        spelling = bpe.map_ids(old, new).old_ids[und := new.token_to_id("Ġund")]
        assert old.decode(spelling) == " und"
        assert np.allclose(rows[und], matrix[spelling].mean(0))
        assert (rows[new.token_to_id("</s>")] == matrix[910]).all()


def test_a_map_from_a_later_step_does_not_fit_the_model(olds):
    old = olds["gap"]
    pruned = bpe.prune(old, "a", 300)
    last = bpe.extend(pruned, "ab ab", tokens=1)
    check_fits(911, bpe.map_ids(old, last).old_size)
    with pytest.raises(SystemExit, match=r"has 911 embeddings.*tokenizer of 302"):
        check_fits(911, bpe.map_ids(pruned, last).old_size)


@pytest.fixture
def folder(olds, udhr_texts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    olds["gap"].save("old.json")
    Path("ru.txt").write_text(udhr_texts["rus"], "utf-8")
    Path("empty.txt").touch()


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("line", "change"),
    [
        ("extend --tokens 90", lambda old, text: bpe.extend(old, text, 90)),
        ("prune --vocab-size 500", lambda old, text: bpe.prune(old, text, 500)),
    ],
)
def test_the_commands_equal_python(olds, capsys, line, change):
    output = "--format huggingface -o new-0.1 --id-map new-0.1/ids.json"
    assert main(f"{line} old.json ru.txt {output}".split()) == 0
    rest, held = bpe.hold_back(Path("ru.txt"))
    old, new = olds["gap"], change(olds["gap"], rest)
    assert formats.open_path("new-0.1/tokenizer.json").tokenizer.tokens == new.tokens
    written = json.loads(Path("new-0.1/ids.json").read_bytes())
    assert {int(id): ids for id, ids in written["old_ids"].items()} == bpe.map_ids(old, new).old_ids
    rows = [re.split(r"\s{2,}", row) for row in capsys.readouterr().out.splitlines()[3:]]
    assert [row[0] for row in rows] == ["held back"] * 2 + ["English sample"] * 2
    assert [row[3] for row in rows[:2]] == [f"{bpe.evaluate(t, held).tokens:,}" for t in (old, new)]
    assert main(f"{line} old.json ru.txt -o new --hold-back 0%".split()) == 0
    assert "held back" not in capsys.readouterr().out


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("rest", "advice"),
    [
        ("ru.txt -o ru.txt", "overwrite the corpus"),
        ("ru.txt -o new --id-map ru.txt", "would overwrite"),
        ("ru.txt -o new.json --id-map new.json", "another name"),
        ("ru.txt -o new --id-map new", "another name"),
        ("ru.txt -o -", "standard output"),
        ("ru.txt -o new --hold-back 10", "0.1 for a tenth"),
        ("ru.txt -o new --format gpt2", "another --format"),
        ("empty.txt -o new", "corpus is empty"),
    ],
)
def test_mistakes_of_the_command_write_nothing(capsys, rest, advice):
    assert main(f"extend --tokens 9 old.json {rest}".split()) == 1
    assert advice in capsys.readouterr().err
    assert not list(Path().glob("new*"))
