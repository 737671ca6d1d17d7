"""`bpe compare` prints the table that the page shows."""

import csv
import gzip
import json
from pathlib import Path

import pytest

import bpe

RECORDS = ["aaab", "daaabac", "猫 <s>"]


@pytest.fixture(autouse=True)
def files():
    bpe.train("ac", merges=1).save("=ac.json")
    lines = "".join(json.dumps({"id": "x", "body": text}) + "\n" for text in RECORDS)
    Path("news.jsonl.gz").write_bytes(gzip.compress(lines.encode()))


def test_a_row_for_each_text_and_a_column_for_each_tokenizer(run):
    result = run("compare -t w.json wiki.txt -t =ac.json - --text 'a  c' --text ''", b"acac")
    assert result.text.splitlines() == [
        "Bytes per token",
        "Text            Bytes  w.json  =ac.json",
        "1. a c              4    1.00      1.00",
        "2.                  0       -         -",
        "wiki.txt           11    2.20      1.10",
        "standard input      4    1.00      2.00",
    ]


@pytest.mark.parametrize("special", ["allow", "text"])
def test_each_record_is_encoded_alone(run, special):
    result = run(f"compare -t w.json news.jsonl.gz --field body --csv --special {special}")
    (row,) = csv.DictReader(result.data.decode("utf-8-sig").splitlines())
    size = len("".join(RECORDS).encode())
    tokens = sum(len(bpe.load("w.json").encode(text, special)) for text in RECORDS)
    assert (int(row["bytes"]), int(row["w.json tokens"])) == (size, tokens)
    assert float(row["w.json bytes per token"]) == round(size / tokens, 4)


def test_a_text_that_is_lost_is_never_cheap(run):
    bpe.train("aaab", merges=2, like="wordpiece").save("a.json")
    texts = ["--text", "aaab 吾輩は猫である", "--text", "aaab " * 50 + "猫"]
    lines = run(["compare", "-t", "a.json", *texts]).text.splitlines()
    assert lines[2].split()[-3:] == ["26", "64%", "lost"]
    assert len(lines[2]) + len("吾輩は猫である") == len(lines[1])  # each takes two columns
    assert lines[3].endswith(" (<1% lost)")
    printed = run(["compare", "-t", "a.json", "--csv", *texts]).data.decode("utf-8-sig")
    row, _ = csv.DictReader(printed.splitlines())
    assert (row["a.json bytes per token"], row["a.json lost"]) == ("", "0.6364")


def test_all_measures_are_those_of_evaluate(run):
    line = "compare -t w.json -t =ac.json --text 'aaab ac' --text 猫は --parallel"
    rows = list(csv.DictReader(run(f"{line} --csv").data.decode("utf-8-sig").splitlines()))
    found = bpe.evaluate(bpe.load("=ac.json"), "猫は", parallel="aaab ac")
    measures = {name: str(value).replace("None", "") for name, value in found._asdict().items()}
    assert rows[3] == {"text": "2. 猫は", "tokenizer": "'=ac.json", **measures}
    assert run(line).text.splitlines()[3].split() == (
        ["2.", "猫は", "w.json", "6", "6", "1.00", "-", *["0.0%"] * 3, "2.3%", "1.000", "1.50"]
    )
    assert "Premium" not in run("compare -t w.json wiki.txt --measures").text


def test_no_name_is_a_formula_or_an_escape_code(run):
    Path("=1+1").write_text("ac")
    rows = run("compare -t =ac.json =1+1 --csv").data.decode("utf-8-sig").splitlines()
    headings = "text,bytes,'=ac.json bytes per token,'=ac.json tokens,'=ac.json lost"
    assert rows == [headings, "'=1+1,2,2.0,1,0.0"]
    assert "\x1b" not in run(["compare", "-t", "w.json", "--text", "\x1b[2J"]).text


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("-t w.json", "Give the texts"),
        ("-t w.json cl100k wiki.txt", "Put -t before each tokenizer"),
        ("-t w.json news.jsonl.gz", "--field NAME"),
        ("-t w.json wiki.txt --parallel", "one or more translations"),
        ("-t w.json wiki.txt --text a --parallel", "only files or only --text"),
        ("-t w.json --text a --field body", "--field is for files"),
    ],
)
def test_mistakes_are_explained(run, line, advice):
    result = run(f"compare {line}")
    assert (result.status, result.text) == (1, "")
    assert advice in result.errors
