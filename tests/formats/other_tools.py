"""Runs our files in each format's own tool. For Hugging Face's, see `hugging_face_helpers.py`.

minbpe, tinyBPE, minbpe-hs and BasicTokenizer are no packages, so their files are run by the
textbook algorithm, as their tools run them. `test_sample_files.py` compares with what they wrote.
"""

import ast
import json
import runpy
import warnings
from pathlib import Path

import regex
from format_helpers import PROBES, TRAINING_TEXT, differing_parts, generated_texts, ids_of

import bpe
from bpe import formats, reference

TEXTS = [*PROBES, *generated_texts(150)]
# `regex` knows a newer Unicode than ours, so it sees some unassigned characters differently.
OLD_TEXTS = [text for text in TEXTS if not regex.search(r"[^\0-\u036f\p{Han}\p{Devanagari}]", text)]


def from_snippet(tokenizer, format):
    Path("use.py").write_text(formats.snippet(tokenizer, format), "utf-8")
    return runpy.run_path("use.py")


def in_our_own(tokenizer):
    theirs = from_snippet(tokenizer, "bpe")["tokenizer"]
    assert not differing_parts(tokenizer, theirs)
    return ids_of(tokenizer, TEXTS, template=True), ids_of(theirs, TEXTS, template=True)


def in_tiktoken(tokenizer):
    theirs = from_snippet(tokenizer, "tiktoken")["tokenizer"]
    return ids_of(tokenizer, TEXTS), [theirs.encode(text, allowed_special="all") for text in TEXTS]


def in_gpt2_tokenizer(tokenizer):
    theirs = from_snippet(tokenizer, "gpt2")["tokenizer"]
    assert set(theirs.all_special_tokens) == set(tokenizer.special_tokens)
    assert len(theirs) == len(tokenizer.tokens)
    return ids_of(tokenizer, TEXTS), theirs(TEXTS).input_ids


def in_sentencepiece(tokenizer):
    theirs = from_snippet(tokenizer, "sentencepiece")["tokenizer"]
    assert bpe.load("tokenizer.model").special_tokens == tokenizer.special_tokens
    assert {
        text: theirs.piece_to_id(text) for text in tokenizer.special_tokens
    } == tokenizer.special_tokens
    return [tokenizer.encode(text, "text") for text in TEXTS], theirs.encode(TEXTS)


def in_subword_nmt(tokenizer):
    """Codes hold no ids, and the tool keeps the characters that we do not know."""
    with Path("tokenizer.codes").open(encoding="utf-8") as codes:
        theirs = from_snippet(tokenizer, "subword-nmt")["BPE"](codes)
    words = TRAINING_TEXT.split()
    ours = [list(map(tokenizer.id_to_token, tokenizer.encode(word))) for word in words]
    spelled = [
        " ".join(filter(None, (each.removesuffix("</w>") for each in word))) for word in ours
    ]
    return spelled, [theirs.segment(word).replace("@@ ", " ") for word in words]


def by_the_textbook(tokenizer, pattern, merges, texts=OLD_TEXTS):
    def encode(chunk):
        ids = list(chunk.encode())
        for left, right, id in merges:
            ids = reference.merge(ids, (left, right), id)
        return ids

    theirs = [
        [id for chunk in regex.findall(pattern or "(?s).+", text) for id in encode(chunk)]
        for text in texts
    ]
    return [tokenizer.encode(text, "text") for text in texts], theirs


def in_minbpes_layout(tokenizer, name):
    _, pattern, count, *lines = Path(name).read_text("utf-8").split("\n")[:-1]
    specials = {text: int(id) for text, id in map(str.split, lines[: int(count)])}
    assert specials == tokenizer.special_tokens
    rows = enumerate(map(str.split, lines[int(count) :]), start=256)
    merges = [(*map(int, row), id)[:3] for id, row in rows]
    # tinyBPE's own default pattern drops a mark that follows no letter.
    texts = [
        text
        for text in OLD_TEXTS
        if "tbpe" not in name or ("\u0301" not in text and "\u093e" not in text)
    ]
    return by_the_textbook(tokenizer, pattern, merges, texts)


def in_minbpe_hs(tokenizer):
    merges = [(*pair, id) for pair, id in ast.literal_eval(Path("tokenizer.merges").read_text())]
    return by_the_textbook(tokenizer, tokenizer.pattern, merges, list(filter(str.isascii, TEXTS)))


def in_basic_tokenizer(tokenizer):
    merges = json.loads(Path("vocabulary.json").read_bytes())["merges"]
    return by_the_textbook(
        tokenizer, "", [(*map(int, pair.split(",")), id) for pair, id in merges.items()]
    )


def in_bert_tokenizer(tokenizer):
    from transformers import AutoTokenizer

    theirs = AutoTokenizer.from_pretrained(".")
    assert bpe.load(".").encode(TEXTS[-1], "allow") == tokenizer.encode(TEXTS[-1], "allow")
    texts = [*filter(None, TEXTS), "Café [MASK] 猫"]
    return (
        [tokenizer.encode(text, "allow", template=True, pair="A pair") for text in texts],
        [theirs.encode(text, "A pair") for text in texts],
    )


TOOLS = {
    "bert-vocab": in_bert_tokenizer,
    "bpe": in_our_own,
    "tiktoken": in_tiktoken,
    "gpt2": in_gpt2_tokenizer,
    "sentencepiece": in_sentencepiece,
    "subword-nmt": in_subword_nmt,
    "minbpe": lambda tokenizer: in_minbpes_layout(tokenizer, "tokenizer.model"),
    "tinybpe": lambda tokenizer: in_minbpes_layout(tokenizer, "tokenizer.tbpe"),
    "minbpe-hs": in_minbpe_hs,
    "vocabulary-json": in_basic_tokenizer,
}
TEACHING = "tiktoken minbpe tinybpe minbpe-hs"
# Besides our own format and huggingface, which has its own tests.
ALLOWED = {
    "minbpe-basic": f"{TEACHING} vocabulary-json",
    "minbpe": TEACHING,
    "tinybpe": TEACHING,
    "cs336": f"{TEACHING} gpt2",
    "sennrich": "subword-nmt",
    "subword-nmt": "subword-nmt",
    "sentencepiece": "sentencepiece",
    **dict.fromkeys(["sentencepiece-unigram", "hf-course-unigram-code"], "sentencepiece"),
    "gpt2": "tiktoken gpt2",
    **dict.fromkeys(["cl100k", "o200k", "o200k-harmony", "mistral-tekken"], "tiktoken"),
    "mistral": "sentencepiece",
    **dict.fromkeys(["bert", "bert-cased", "bert-multilingual"], "bert-vocab"),
}


def check_each_format(name, tokenizer, folder, monkeypatch):
    allowed = {format for format in TOOLS if not formats.refusal(tokenizer, format)}
    assert allowed == {"bpe", *ALLOWED.get(name, "").split()}
    for format in allowed:
        with warnings.catch_warnings(action="ignore", category=bpe.BpeWarning):  # the notes
            tokenizer.save(f"{folder / format}/", format)
        monkeypatch.chdir(folder / format)
        ours, theirs = TOOLS[format](tokenizer)
        assert len(ours) > 10
        assert ours == theirs, format
