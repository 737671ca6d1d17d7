"""Records and gzip in the page's corpus."""

import gzip

import pytest

from bpe import BpeError, limits
from bpe.playground.corpus_files import CorpusFiles
from bpe.work import Progress, finish

TABLE = b"id,body\n1,one\n2,two\n"


def read(files, field=None, exact=False):
    corpus = CorpusFiles(exact, False, field)
    for name, data in files.items():
        finish(corpus.add({"name": name, "data": data}, Progress("Reading", 0)))
    return corpus


def test_files_of_all_kinds_join_and_offer_the_fields_that_they_share():
    packed = gzip.compress(b'{"body": "three", "title": "t"}')
    corpus = read({"a.csv": TABLE, "b.jsonl.gz": packed, "c.txt": b"four"}, "body")
    assert (corpus.documents, corpus.fields) == (["one", "two", "three", "four"], ["body"])


def test_work_that_names_no_field_is_read_as_it_was():
    assert read({"a.csv": TABLE}).documents == [TABLE.decode()]
    assert read({"a.gz": (packed := gzip.compress(TABLE))}, exact=True).documents == [packed]


def test_the_unpacked_size_of_all_files_counts_against_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CORPUS_BYTES", limits.MB)
    packed = gzip.compress(b"a" * 600_000)
    assert read({"a.gz": packed}).documents == ["a" * 600_000]
    with pytest.raises(BpeError, match=r"'b\.gz', the unpacked corpus passes .* 1 MB"):
        read({"a.gz": packed, "b.gz": packed})
