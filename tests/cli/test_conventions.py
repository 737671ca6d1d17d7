"""Every command, under every course's convention."""

from pathlib import Path

import pytest

import bpe
from bpe.training.all_options import OPTIONS
from bpe.training.conventions import MERGING_CONVENTIONS

TEXT = "low low lower newest newest widest\nthe newest café is the widest café\n"


@pytest.fixture(autouse=True)
def corpus(folder):
    Path("c.txt").write_bytes(TEXT.encode())


def same_file(tokenizer, path):
    tokenizer.save("expected.json")
    return Path("expected.json").read_bytes() == Path(path).read_bytes()


@pytest.mark.parametrize("like", MERGING_CONVENTIONS)
def test_every_command_agrees_with_the_library(run, like):
    expected = bpe.train(TEXT, merges=8, like=like)
    log = run(f"train c.txt --like {like} --merges 8 --verbose -o t.json")
    assert (log.status, same_file(expected, "t.json")) == (0, True)

    ids = expected.encode("the lowest café")
    encoded = run("encode t.json --text 'the lowest café'")
    assert encoded.text.split() == list(map(str, ids))
    assert run("decode t.json", encoded.data).text == expected.decode(ids)
    assert run("encode t.json --tokens --text 'the lowest café'").text.count("[") >= len(ids)
    assert len(run("inspect t.json --vocab").text.splitlines()) == len(expected.tokens)

    for listing in (log.data, run("inspect t.json --merges").data, Path("t.json").read_bytes()):
        result = run(f"diff - c.txt --like {like} --merges 8", listing)
        assert (result.status, result.text) == (0, "All 8 merges agree with ours.\n")

    row = run(f"curve c.txt --like {like} --merges 8").text.splitlines()[1].split()
    assert row[:3] == ["8", str(expected.vocab_size), str(len(expected.encode(TEXT)))]
    assert row[4] == ("ok" if expected.decode(expected.encode(TEXT)) == TEXT else "changed")

    fitting = run("inspect t.json").text.splitlines()[-1].removeprefix("converts to").split(",")
    for format in map(str.strip, fitting):
        line = f"train c.txt --like {like} --merges 8 --format {format} -o {format}/"
        assert run(line).status == 0, format
        # Codes files keep the tokens but store no ids. tokenizer.json keeps the ids, but must
        # spell a </w> that is a symbol of its own as whitespace.
        shown = "" if (like, format) == ("sennrich", "huggingface") else "--tokens"
        read = run(f"encode {format} {shown} --text 'the lowest'")
        if "stores no split" in read.errors:
            read = run(f"encode {format} {shown} --text 'the lowest' --split {expected.split}")
        assert read.data == run(f"encode t.json {shown} --text 'the lowest'").data, format


@pytest.mark.parametrize(
    ("like", "merges", "tokens"),
    [
        ("sennrich", 12, "[est</w>]"),
        ("jurafsky-martin-classic", 12, "[est_]"),
        ("wordpiece", 0, "[##e][##s][##t]"),
        ("sentencepiece", 30, "[▁the]"),
    ],
)
def test_tokens_are_spelled_as_the_course_spells_them(run, like, merges, tokens):
    run(f"train c.txt --like {like} --merges {merges} -o t.json")
    assert tokens in run("encode t.json --tokens --text 'the lowest'").text
    assert f"'{tokens[1:].partition(']')[0]}'" in run("inspect t.json --vocab").text


def test_each_option_has_its_flag_and_overrides_the_convention(run):
    options = {
        "like": "sennrich",
        "split": "bert",
        "tie_break": "shortest",
        "min_count": 2,
        "pruning": "em",
        "model": "wordpiece",
        "alphabet": "characters",
        "word_marks": "inner-prefix",
        "unknown_token": "?",
        "allowed_tokens": "sentencepiece",
        "normalize": "nfkc",
        "size_counts": "all",
    }
    tested_apart = {"pattern", "special_tokens", "bos", "eos", "pad"}
    tested_apart |= {"single_template", "pair_template"}
    assert options.keys() == OPTIONS.keys() - tested_apart, "Give each option a value above."
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    assert run(f"train c.txt --vocab-size 30 {flags} -o t.json").status == 0
    with pytest.warns(bpe.BpeWarning, match="minimum count"):
        assert same_file(bpe.train(TEXT, 30, **options), "t.json")
    for command in ("curve c.txt", "diff t.json c.txt --vocab-size 30"):
        assert run(f"{command} {flags}").status == 0


@pytest.mark.parametrize("like", ["subword-nmt", "sentencepiece"])
def test_several_processes_count_alike(run, like):
    line = f"train c.txt wiki.txt --like {like} --merges 20 -o -"
    assert run(f"{line} --jobs 2").data == run(line).data != b""


def test_the_summary_names_the_kind_of_tokenizer(run):
    run("train c.txt --like subword-nmt --merges 2 -o t.json")
    summary = " ".join(run("inspect t.json").text.split())
    assert "model BPE alphabet characters word marks </w> on the last symbol" in summary


def test_a_model_file_is_sentencepieces_if_only_that_fits(run):
    result = run("train c.txt --like sentencepiece --merges 5 -o t.model")
    assert "(format: sentencepiece)" in result.errors


def test_diff_names_the_convention_that_explains_a_list(run):
    run("train c.txt --like subword-nmt --merges 6 -o t.json")
    assert run("diff t.json c.txt").text.endswith("With --like subword-nmt, all 6 merges agree.\n")
    run("train c.txt --like cs336 --merges 20 -o t.json")
    assert "--tie-break greatest-bytes, all 20" in run("diff t.json c.txt").text


def test_a_tokenizer_without_merges_says_so(run):
    run("train c.txt --like wordpiece --merges 5 --format huggingface -o t.json")
    assert "merges" not in run("inspect t.json").text
    assert "has no merges" in run("inspect t.json --merges").errors
    assert "no merges to check" in run("diff t.json c.txt").errors
