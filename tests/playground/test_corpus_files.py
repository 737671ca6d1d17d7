"""Records and gzip in the page's corpus."""

import gzip
from types import SimpleNamespace

import pytest

from bpe import BpeError, limits
from bpe.inputs import read_text
from bpe.playground.corpora import open_corpus
from bpe.playground.session import Session
from bpe.utf8 import as_bytes
from bpe.work import finish

TABLE = b"id,body\n1,one\n2,two\n"


def read(files, *fields, exact=False, as_version_1=False):
    session, records = Session(), {"fields": fields, "raw": False, "asVersion1": as_version_1}
    named = [{"name": name, "data": data} for name, data in files.items()]
    info = finish(open_corpus(session, "key", named, exact, False, records))
    documents = [text for text, _ in session.corpora["key"].held.documents]
    return SimpleNamespace(documents=documents, **info)


def test_files_of_all_kinds_join_and_offer_their_fields():
    packed = gzip.compress(b'{"text": "three", "title": "t"}')
    corpus = read({"a.csv": TABLE, "b.jsonl.gz": packed, "c.txt": b"four"})
    assert corpus.documents == ["one", "two", "three", "four"]
    assert corpus.fields == ["body", "text", "title"]
    assert corpus.taken == ["body", "text"]


@pytest.mark.parametrize(
    ("name", "data", "fields", "documents"),
    [
        ("a.csv", TABLE, [], [TABLE.decode()]),
        ("a.txt", b"old\rMac\r", [], ["old\rMac\r"]),
        ("a.csv.gz", gzip.compress(b"id,text\n1,one\n"), [], ["one"]),
        ("a.json.gz", gzip.compress(b'[{"text": "a"}]'), [], ['[{"text": "a"}]']),
        ("a.tsv", b'id\ten\n1\t"a\n2\tb"\n', ["en"], ["a\n2\tb"]),
        ("a.csv", b"id, text\n1, a\n", ["text"], [" a"]),
    ],
    ids=range(6),
)
def test_a_recipe_of_version_1_is_read_as_it_was(name, data, fields, documents):
    assert read({name: data}, *fields, as_version_1=True).documents == documents


def test_exact_bytes_stay_packed():
    (exact,) = read({"a.gz": (packed := gzip.compress(TABLE))}, exact=True).documents
    assert as_bytes(exact) == packed


def test_the_unpacked_size_of_all_files_counts_against_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CORPUS_BYTES", limits.MB)
    packed = gzip.compress(b"a" * 600_000)
    assert read({"a.gz": packed}).documents == ["a" * 600_000]
    with pytest.raises(BpeError, match=r"'b\.gz', the unpacked corpus passes .* 1 MB"):
        read({"a.gz": packed, "b.gz": packed})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_is_read_in_slices_gives_the_text_of_the_whole(monkeypatch, encoding):
    monkeypatch.setattr("bpe.inputs.documents.BLOCK_BYTES", 1002)
    data = ("猫 and 🐳\r\n" * 2000).encode(encoding)
    files, whole = read({"a.txt": data}), read_text(data, name="a.txt")
    assert (files.documents, files.notes) == ([whole.text], list(whole.notes))
    assert as_bytes(read({"a.txt": data}, exact=True).documents[0]) == data
