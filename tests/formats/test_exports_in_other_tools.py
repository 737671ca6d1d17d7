"""What we write gives our ids in the real tiktoken and in both releases of tokenizers."""

import functools
import runpy
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest
import regex
from format_helpers import (
    PROBES,
    TRAINING_TEXT,
    generated_texts,
    ids_of,
    mismatches,
    reopened,
    text_of,
    train,
)
from tiktoken.load import data_gym_to_mergeable_bpe_ranks

import bpe
from bpe import compat, formats
from bpe.splitting import Splitter, named
from bpe.tokenizer import definition_of

TEXTS = [*PROBES, *generated_texts(600)]
PATTERNS = [
    r"\w+",
    r" ?(\p{L})+|(\d)\s",
    r"\p{N}{1,3}+|\S",
    r"(?i)'s|[a-z]+|ß",
    r"^.|.$|\bs",
    r"(?m)^\s|\S$",
    r"(?s).{2}",
    r"(?<=a|'s)[^\W\d]+|[\x00-\x20\]\-]",
]
RULES = [{"split": name} for name in named.NAMES] + [{"pattern": source} for source in PATTERNS]


@pytest.fixture
def from_snippet(tmp_path, monkeypatch):
    """Downloads the files, runs the Python shown beside them, and gives the tokenizer it made."""

    def run(tokenizer, format):
        monkeypatch.chdir(tmp_path)
        for name, content in formats.write(tokenizer, format).items():
            (tmp_path / name).write_bytes(content)
        (tmp_path / "use.py").write_text(formats.snippet(tokenizer, format), "utf-8")
        return runpy.run_path("use.py")["tokenizer"]

    return run


@functools.cache
def unsplit():
    return bpe.train(TEXTS, merges=1500, split="none", special_tokens=["<|endoftext|>", "<s>"])


@functools.cache
def revealing(**rule):
    """Trained across every boundary of these very texts, so that a wrong split shows in the ids.

    Gives the tokenizer and its ids.
    """
    tokenizer = bpe.Tokenizer(replace(definition_of(unsplit()), splitter=Splitter.choose(**rule)))
    return tokenizer, ids_of(tokenizer, TEXTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["trained", "cl100k"])
def test_all_translations(
    name, published, udhr_texts, long_texts, varied_texts, from_snippet, request
):
    if name == "cl100k":
        tokenizer = published(name)
        assert tokenizer.encode("2024") == [2366, 19]
    else:
        corpus = (text[:500] for text in udhr_texts.values())
        tokenizer = bpe.train(corpus, 8192, special_tokens=["<|endoftext|>"])
    ids, theirs = tokenizer.encode_batch(long_texts, "allow"), from_snippet(tokenizer, "tiktoken")
    their_ids = [theirs.encode(text, allowed_special="all") for text in long_texts]
    assert not mismatches(long_texts, ids, their_ids)

    # The older release is five times slower, so only the newer one meets every word.
    file, texts = text_of(tokenizer, "huggingface"), [*varied_texts, "2024"]
    their_ids = request.getfixturevalue("tokenizers_0").encode(file, texts)
    assert not mismatches(texts, ids_of(tokenizer, texts), their_ids)
    texts, ids = [*long_texts, "2024"], [*ids, tokenizer.encode("2024")]
    assert not mismatches(texts, ids, request.getfixturevalue("tokenizers_1").encode(file, texts))


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_every_split_in_tiktoken(rule, from_snippet):
    tokenizer, ids = revealing(**rule)
    theirs = from_snippet(tokenizer, "tiktoken")
    assert not mismatches(TEXTS, ids, [theirs.encode(t, allowed_special="all") for t in TEXTS])


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_every_split_in_tokenizers(rule, peer):
    tokenizer, ids = revealing(**rule)
    assert not mismatches(TEXTS, ids, peer.encode(text_of(tokenizer, "huggingface"), TEXTS))


def test_gaps_between_special_ids_survive(peer):
    tokenizer = train(merges=10, special_tokens={"<s>": 300, "<t>": 310})
    assert peer.encode(text_of(tokenizer, "huggingface"), ["<s><t>"]) == [[300, 310]]


def test_awkward_special_tokens(peer):
    specials = ["<a b>", "[CLS]", "<|終|>", "čaj", "@@", "@@@", 'q"\\\n']
    tokenizer, texts = train(special_tokens=specials), [" x".join(specials), "@@@@@"]
    assert peer.encode(text_of(tokenizer, "huggingface"), texts) == ids_of(tokenizer, texts)


def test_tiktoken_reads_our_gpt2_pair(tmp_path, monkeypatch, published):
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    gpt2 = published("r50k")
    gpt2.save(tmp_path, "gpt2")
    ranks = data_gym_to_mergeable_bpe_ranks(f"{tmp_path}/merges.txt", f"{tmp_path}/vocab.json")
    assert ranks == {token: id for id, token in gpt2.tokens.items() if id != 50256}


@pytest.mark.parametrize("rule", [{"split": "none"}, {}, {"pattern": r"\w+|\"'"}], ids=str)
@pytest.mark.parametrize(
    "format",
    sorted(
        formats.FORMATS.keys()
        - {"bert-vocab", "gpt2", "huggingface", "minbpe", "sentencepiece", "subword-nmt"}
    ),
)
def test_a_snippet_prints_our_ids(format, rule, from_snippet, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "tinyBPE", compat)
    tokenizer = bpe.train(TRAINING_TEXT + "Hello, world!" * 9, merges=40, **rule)
    if format == "vocabulary-json":
        tokenizer = reopened(tokenizer, "minbpe-hs", split="none")
    else:
        tokenizer = tokenizer.with_special_tokens(["<|endoftext|>", '<"\\>'])
    from_snippet(tokenizer, format)
    assert capsys.readouterr().out == f"{tokenizer.encode('Hello, world!')}\n"


@pytest.mark.parametrize("rule", RULES, ids=str)
def test_the_minbpe_snippet_gives_a_pattern_that_findall_cuts_as_we_do(
    rule, from_snippet, monkeypatch
):
    """minbpe is not a package, so this stands in for it: it splits with `regex.findall`."""

    class RegexTokenizer:
        def __init__(self, pattern):
            self.pattern = pattern

        def load(self, name):
            assert bpe.load(name).merges == unsplit().merges

        def encode(self, text, allowed_special):
            chunks = regex.findall(self.pattern, text)
            return [id for chunk in chunks for id in unsplit().encode(chunk, "text")]

    monkeypatch.setitem(sys.modules, "minbpe", SimpleNamespace(RegexTokenizer=RegexTokenizer))
    tokenizer, _ = revealing(**rule)
    theirs = from_snippet(tokenizer, "minbpe")
    # `regex` knows a newer Unicode than ours, so it sees some unassigned characters differently.
    texts = [text for text in TEXTS if not regex.search(r"[^\0-\u036f\p{Han}\p{Devanagari}]", text)]
    ids = [tokenizer.encode(text, "text") for text in texts]
    assert not mismatches(texts, ids, [theirs.encode(text, "none") for text in texts])
