"""JSON Lines, CSV and gzip as corpora."""

import csv
import gzip
import io
import json
import shutil
from operator import add
from pathlib import Path

import dask.bag
import pytest

import bpe
from bpe import limits
from bpe.cli import counting
from bpe.inputs.documents import DocumentReader

TEXTS = ['the "cat", sat\non the mat', "", "猫 sat\u2028there; the cat", " the end "] * 3
JSON_LINES = "".join(
    json.dumps({"id": id, "title": "t", "body": text}, ensure_ascii=False) + "\n"
    for id, text in enumerate(TEXTS)
)


def table(separator=",", line_end="\r\n"):
    file = io.StringIO()
    rows = [("id", "title", "body"), *((id, "t", text) for id, text in enumerate(TEXTS))]
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(rows)
    return file.getvalue()


FILES = {
    "a.jsonl": JSON_LINES.encode(),
    "windows.ndjson": JSON_LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "a.json.gz": gzip.compress(JSON_LINES.encode()),
    "a.csv": table().encode(),
    "excel.CSV": (table(";") + ";;\r\n").encode("utf-8-sig"),
    "declared.csv": ("sep=|\n" + table("|")).encode(),
    "a.tsv": table("\t").encode("utf-16"),
    "a.csv.gz": gzip.compress(table().encode()),
}


def merges(run, arguments, stdin=b""):
    result = run(f"train {arguments} --merges 12 -q -o out.json", stdin)
    assert result.status == 0, result.errors
    return bpe.load("out.json").merges, result.errors


@pytest.mark.filterwarnings("ignore::bpe.BpeWarning")
@pytest.mark.parametrize("name", FILES)
def test_each_record_is_a_document(run, name):
    Path(name).write_bytes(FILES[name])
    assert list(bpe.read_documents(name, field="body")) == TEXTS
    expected = bpe.train(TEXTS, merges=12).merges
    assert merges(run, f"{name} --field body")[0] == expected
    assert merges(run, "--field body", FILES[name])[0] == expected
    lines = run(f"encode w.json {name} --field body").text.splitlines()
    assert [[*map(int, line.split())] for line in lines] == [*map(bpe.load("w.json").encode, TEXTS)]


@pytest.mark.parametrize("size", [2, 3, 7])
def test_where_blocks_are_cut_makes_no_difference(size):
    data = table().encode()
    packed = gzip.compress(data[:50]) + gzip.compress(data[50:])
    blocks = [packed[at : at + size] for at in range(0, len(packed), size)]
    assert list(DocumentReader("a.csv.gz", field="body").read(blocks)) == TEXTS


def test_jobs_and_the_other_commands_read_records_too(run, monkeypatch):
    monkeypatch.setattr(counting, "_BATCH_BYTES", 100)
    Path("a.csv.gz").write_bytes(FILES["a.csv.gz"])
    assert merges(run, "a.csv.gz --field body -j 2")[0] == bpe.train(TEXTS, merges=12).merges
    assert run("diff out.json a.csv.gz --field body").status == 0
    assert run("diff out.json a.csv.gz --field title").status == 1
    row = run("curve a.csv.gz --field body --merges 0").text.splitlines()[1]
    assert row.split()[2] == str(len("".join(TEXTS).encode()))


def test_dask_gives_the_merges_of_the_command(run):
    names = ["a.json.gz", "a.csv.gz"]
    Path(names[0]).write_bytes(FILES[names[0]])
    Path(names[1]).write_bytes(gzip.compress(b"body\nzebras and more zebras\n"))
    files = dask.bag.from_sequence(names)
    counts = files.map(lambda name: bpe.count(bpe.read_documents(name, field="body"))).fold(add)
    tokenizer = bpe.train(counts.compute(scheduler="threads"), merges=12)
    assert tokenizer.merges == merges(run, f"{' '.join(names)} --field body")[0]


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_without_a_field_a_file_stays_one_text_with_a_note(run, name):
    Path(name).write_bytes(FILES[name])
    found, notes = merges(run, name)
    assert found == bpe.train(FILES[name].decode().replace("\r\n", "\n"), merges=12).merges
    assert "'title', 'body'. Choose one with --field" in notes


def test_without_a_field_a_folder_still_skips_gzip_and_exact_still_keeps_it(run):
    Path("c").mkdir()
    shutil.copy("wiki.txt", "c")
    Path("c/LICENSE").write_text("")
    Path("c/a.json.gz").write_bytes(packed := FILES["a.json.gz"])
    found, notes = merges(run, "c")
    assert found == merges(run, "wiki.txt")[0]
    assert "gzip archive. To read it" in notes
    found, notes = merges(run, "c --field body")
    assert found == bpe.train([*TEXTS, "aaabdaaabac"], merges=12).merges
    assert "LICENSE': it is neither" in notes
    ids = run("encode w.json c/a.json.gz --exact").text.split()
    assert bpe.load("w.json").decode_bytes(map(int, ids)) == packed


def test_gzip_gives_its_text_or_its_obvious_field(run):
    assert run("encode w.json", gzip.compress(b"aaabdaaabac")) == run("encode w.json wiki.txt")
    found, notes = merges(run, "", gzip.compress(JSON_LINES.replace("body", "text").encode()))
    assert found == bpe.train(TEXTS, merges=12).merges
    assert "took the field 'text'" in notes


def test_null_is_an_empty_text_and_half_a_character_is_replaced():
    Path("a.jsonl").write_text('{"a": null}\n{"a": "x\\udc80"}')
    with pytest.warns(bpe.BpeWarning, match="null for an empty text, in 1 of"):
        assert list(bpe.read_documents("a.jsonl")) == ["", "x\ufffd"]


@pytest.mark.parametrize(
    ("arguments", "data", "message"),
    [
        ("a.gz", FILES["a.json.gz"], "Its fields are: 'title', 'body'. Choose one with --field"),
        ("a.csv --field Body", FILES["a.csv"], "Its fields are: 'id', 'title', 'body'"),
        ("a.jsonl --field id", FILES["a.jsonl"], "line 1: the field 'id' is not a text"),
        ("a.jsonl --field a", b'{"a": "x"}\n\n{"a": "x', "line 3: this is not JSON"),
        ("a.jsonl --field a", b'{"a": "x"}\n{"b": "x"}', "line 2: this record has no field 'a'"),
        ("a.jsonl --field a", b'{"a": "x"}\n["x"]', "line 2: this is not a record"),
        ("a.jsonl --field a", b'{"a": "x"}\n' + b"[" * 200_000, "line 2: this"),
        ("a.csv --field a", b'\na,b\n"x\ny",1\nx,y,2\n', "line 5: this row has 3 cells"),
        ("a.csv --field a", b'a,b\nx,1\n"x,2\ny,3\n', "line 3: this row is not CSV"),
        ("a.csv --field a", b"a,a\nx,y\n", "several columns are named 'a'"),
        ("a.csv --field a", b"a\ncaf\xe9\n", "--encoding windows-1252"),
        ("a.json --field a", b'[{"a": "x"}]', "neither JSON Lines nor CSV"),
        ("a.gz --field body", FILES["a.json.gz"][:-9], "damaged or cut short"),
        ("a.gz", gzip.compress(b"%PDF-1.4"), "is a PDF"),
        ("a.csv --field a --exact", b"", "Exact bytes have no fields"),
        ("a.csv --field a --word-counts", b"", "Leave out --field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_and_nothing_is_written(run, arguments, data, message):
    Path(arguments.split()[0]).write_bytes(data)
    result = run(f"train {arguments} --merges 2 -o out.json")
    assert (result.status, Path("out.json").exists()) == (1, False)
    assert message in result.errors


def test_a_record_is_limited_by_its_unpacked_size(monkeypatch):
    Path("long.csv.gz").write_bytes(gzip.compress(b"text\nshort\n" + b"a" * 200_000))
    assert [*map(len, bpe.read_documents("long.csv.gz"))] == [5, 200_000]
    monkeypatch.setattr(limits, "RECORD_CHARACTERS", 1000)
    with pytest.raises(bpe.BpeError, match="line 3: this record is over the limit of 1,000"):
        list(bpe.read_documents("long.csv.gz"))
