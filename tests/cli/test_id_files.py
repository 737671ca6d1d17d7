"""`bpe encode -o`, read back by the real NumPy."""

import gzip
import json
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import numpy
import pytest

import bpe
from bpe.corpora import encoding
from bpe.inputs import documents


@pytest.mark.parametrize(
    ("last_id", "dtype"), [(None, "uint8"), (256, "uint16"), (65535, "uint16"), (65536, "uint32")]
)
def test_ids_have_the_smallest_type_that_fits_the_tokenizer(run, last_id, dtype):
    bpe.train("a", merges=0, special_tokens={"<s>": last_id} if last_id else None).save("t.json")
    expected = bpe.load("t.json").encode("é<s>", "allow")
    for name in ("ids.npy", "ids.bin"):
        result = run(f"encode t.json --text é<s> --special allow -o {name}")
        assert f"Wrote {len(expected)} ids as {dtype}" in result.errors
    ids = numpy.load("ids.npy", mmap_mode="r")
    assert (ids.dtype, ids.tolist()) == (dtype, expected)
    assert numpy.fromfile("ids.bin", dtype).tolist() == expected


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_streamed_corpus_gives_each_document_its_own_ids(run, monkeypatch, jobs):
    monkeypatch.setattr(encoding, "_BATCH_CHARACTERS", 500)
    monkeypatch.setattr(documents, "BLOCK_BYTES", 101)
    words, choose = ["the", " cat", "  ", "\n", "猫", "<s>", "12", "'s"], random.Random(1).choices
    *records, long = ["".join(choose(words, k=size)) for size in (30, 0, 200, 5, 9000)]
    tokenizer = bpe.train(long, merges=30, special_tokens=["<s>", "<end>"])
    tokenizer.save("t.json")
    lines = "\n".join(json.dumps({"text": text}) for text in records)
    Path("a.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    Path("b.txt").write_bytes(long.encode())
    flags = f"--field text --allow <s> --separator <end> -j {jobs} --count"
    result = run(f"encode t.json a.jsonl.gz b.txt -o ids.npy {flags}")
    expected = tokenizer.encode("<end>".join([*records, long]), "allow")
    assert numpy.load("ids.npy").tolist() == expected
    assert result.text == f"{len(expected)}\n"
    with ProcessPoolExecutor(2) if jobs == 2 else nullcontext() as executor:
        corpus = [Path("a.jsonl.gz"), long.encode()]
        options = {"separator": "<end>", "special": {"<s>"}, "executor": executor}
        assert bpe.encode_to_file(tokenizer, corpus, "same.npy", **options) == len(expected)
    assert Path("same.npy").read_bytes() == Path("ids.npy").read_bytes()


def test_python_names_the_document_that_is_refused(folder):
    tokenizer = bpe.train("a", merges=0, special_tokens=["<s>"])
    with (
        ProcessPoolExecutor(1) as pool,
        pytest.raises(bpe.BpeError, match="Document 2 holds the special token '<s>'"),
    ):
        bpe.encode_to_file(tokenizer, ["a", "<s>", "b"], "ids.bin", executor=pool)
    assert not Path("ids.bin").exists()
    assert bpe.encode_to_file(tokenizer, "ab", "ids.bin", separator=256) == 2
    with pytest.raises(bpe.BpeError, match="neither a special token nor an id"):
        bpe.encode_to_file(tokenizer, "ab", "ids.npy", separator=1.5)


def test_the_template_goes_around_each_document(run):
    Path("vocab.txt").write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\na\nb\n##b\n")
    Path("a.csv").write_text("text\nab\nb\n")
    run("encode vocab.txt a.csv --field text --template --separator 0 -o ids.npy")
    assert numpy.load("ids.npy").tolist() == [2, 5, 7, 3, 0, 2, 6, 3]


def test_exact_bytes_nothing_at_all_and_progress(run):
    assert "Encoding" in run("encode w.json --exact -o a.npy", b"\xff\r\n", ["stderr"]).errors
    assert numpy.load("a.npy").tolist() == [255, 13, 10]
    assert run("encode w.json -q -o a.npy", b"", ["stderr"]) == (0, b"", "")
    assert numpy.load("a.npy").shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bad.jsonl --field a -o old.npy --special text", "line 241: this is not JSON"),
        ("bad.jsonl --field a -o old.npy -j 2", "line 20 holds the special token '<s>'"),
        ("old.bin -o ./old.bin", "would overwrite"),
        ("wiki.txt -o wiki.txt", "ends in .npy or .bin"),
        ("wiki.txt -o old.npy --separator <x>", "include '<s>', '<t>'"),
        ("wiki.txt -o old.npy --separator 999", "neither a special token nor an id"),
        ("wiki.txt -o nowhere/new.npy", "Cannot write"),
        ("wiki.txt --separator <s>", "Add -o"),
    ],
)
def test_a_failure_leaves_every_file_as_it_was(run, folder, monkeypatch, arguments, message):
    monkeypatch.setattr(encoding, "_BATCH_CHARACTERS", 100)
    run("encode w.json --text old -o old.npy")
    Path("old.bin").write_text("old")
    Path("bad.jsonl").write_text(('{"a": "x"}\n' * 19 + '{"a": "<s>"}\n') * 12 + "{")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    result = run(f"encode w.json {arguments}")
    assert result.status == 1
    assert message in result.errors
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_only_an_earlier_array_of_ours_is_replaced(run, folder):
    numpy.save("labels.npy", numpy.array([97, 98], "uint16"))
    Path("weights.bin").write_bytes(b"a\0b\0")
    assert run("encode w.json --text ab -o locked.npy").status == 0
    Path("locked.npy").chmod(0o444)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for path in map(Path, ["labels.npy", "weights.bin", "locked.npy"]):
        status, _, errors = run(f"encode w.json -o {path}", b"%PDF-1.7, which reading would refuse")
        assert (status, path.read_bytes()) == (1, before[folder / path])
        assert ("read-only" if path.stem == "locked" else "would overwrite") in errors
    for text in ("b", "cd"):
        assert run(f"encode w.json --text {text} -o ids.npy").status == 0
    assert numpy.load("ids.npy").tolist() == [99, 100]
