"""Our file holds any pipeline of known components, and every format refuses others."""

import json
import pickle
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import pytest
from format_helpers import FIXTURES, ids_of, read, reopened, text_of, train

import bpe
from bpe import formats, limits
from bpe.formats.native.values import ValueReader
from bpe.models import ChunkExplanation, Model
from bpe.models.bpe import Characters, MergeListBpe, Unknown
from bpe.splitting import Pattern, PreTokenizer, Splitter
from bpe.tokenizer import Tokenizer, components, definition_of
from bpe.tokenizer.decoders import Decoder
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.normalizers.unicode_forms import UnicodeForm

VERSION_2 = FIXTURES / "bpe/version-2"
EXPECTED = json.loads((VERSION_2 / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_stored_file_keeps_its_ids_its_decoding_and_its_fields(name):
    tokenizer = bpe.load(path := VERSION_2 / f"{name}.bpe.json")
    for case in EXPECTED[name]:
        assert tokenizer.encode(case["text"], "allow", template=True) == case["ids"]
        assert tokenizer.decode(case["ids"]) == case["decoded"]
    stored, written = json.loads(path.read_bytes()), json.loads(text_of(tokenizer, "bpe"))
    assert all(
        written[key] == stored[key] for key in stored.keys() - {"version", "template", "chat"}
    )


def test_version_3_keeps_its_results_and_its_bytes():
    tokenizer = bpe.load(path := FIXTURES / "bpe/version-3.bpe.json")
    assert tokenizer.encode("ab", template=True, pair=" b") == [4, 3, 5, 2, 1, 5]
    assert tokenizer.type_ids("ab", template=True, pair=" b") == [0, 0, 0, 1, 1, 1]
    assert tokenizer.render_chat([{"role": "user", "content": "ab"}]) == "<s>ab"
    assert text_of(tokenizer, "bpe").encode() == path.read_bytes()


def test_a_stored_chat_template_still_renders():
    tokenizer = bpe.load(VERSION_2 / "chat.bpe.json")
    assert tokenizer.render_chat([{"role": "user", "content": "Hi"}]) == "Hi</s>"


def test_every_component_is_in_a_stored_file():
    """For a new component, add a file. Those that are there never change."""
    stored = set()
    for name in EXPECTED:
        for key, value in json.loads((VERSION_2 / f"{name}.bpe.json").read_bytes()).items():
            stage = "pre-tokenizer" if key == "split" else key
            stored |= {(stage, kind) for kind in re.findall(r'"type": "([^"]+)', json.dumps(value))}
    for stage, table in components.TABLES.items():
        holder = "model" if stage == "alphabet" else stage
        assert {(holder, name) for name in table} <= stored


class Rule(NamedTuple):
    old: str
    new: str = ""


@dataclass(frozen=True)
class ToyNormalizer(Normalizer):
    """Has an argument of each type that a file can store."""

    inner: tuple[Normalizer, ...] = ()
    mode: Literal["upper", "lower"] = "lower"
    table: bytes = b""
    rules: tuple[Rule, ...] = ()
    span: tuple[int, float] | None = None
    names: Mapping[str, bool] | None = None

    def apply(self, text):
        return getattr(text, self.mode)()

    def align(self, text):
        return [(at, at + 1) for at in range(len(text))]


@dataclass(frozen=True)
class ToyPreTokenizer(PreTokenizer):
    def apply(self, start, text):
        yield start, text


@dataclass(frozen=True)
class ToyDecoder(Decoder):
    def stream(self, tokens):
        return (token + b"." for token in tokens)


class ToyModel(Model):
    def __init__(self, tokens: Mapping[int, bytes], scores: Mapping[int, float]) -> None:
        self.tokens, self.scores = tokens, scores

    def encode(self, chunk):
        return (len(chunk) % 2,)

    def explain(self, chunk):
        return ChunkExplanation([len(chunk) % 2], [(0, len(chunk))])


class ToyPattern(Pattern):
    """A subclass may split otherwise."""


NORMALIZER = ToyNormalizer(
    (UnicodeForm("NFKD"), ToyNormalizer(table=b"\\\xff")),
    "upper",
    bytes(range(256)) * 20,
    (Rule("a", "\u2028"), Rule("b")),
    (-3, 2.0),
    {"x": True},
)
TOYS = {
    "normalizer": {"normalizer": NORMALIZER},
    "pre-tokenizer": {"splitter": Splitter((Pattern("a+", "removed"), ToyPreTokenizer()))},
    "model": {"model": ToyModel({0: b"\xc3", 1: b"odd"}, {0: -0.1, 1: -1e9}), "training": None},
    "decoder": {"decoder": ToyDecoder()},
}


def with_parts(**parts):
    return Tokenizer(replace(definition_of(train("none", 3)), **parts))


@pytest.fixture
def toy_rows(monkeypatch):
    kinds = (ToyNormalizer, ToyPreTokenizer, ToyModel, ToyDecoder)
    for stage, kind in zip(TOYS, kinds, strict=True):
        monkeypatch.setitem(components.TABLES[stage], "toy", kind)
        monkeypatch.setattr(kind, "stored_name", "toy", raising=False)
    own = formats.FORMATS["bpe"]
    writer = own.writer._replace(holds={*own.writer.holds, *kinds})
    monkeypatch.setitem(formats.FORMATS, "bpe", own._replace(writer=writer))


@pytest.mark.parametrize("parts", [*TOYS.values(), {"splitter": Splitter((ToyPattern("a"),))}])
@pytest.mark.parametrize(
    "format", sorted(formats.FORMATS.keys() - {"bert-vocab", "sentencepiece", "subword-nmt"})
)
def test_a_component_without_a_row_is_refused_by_every_format(format, parts):
    with pytest.raises(
        bpe.BpeError, match=r"cannot hold this tokenizer: it has the \S+ 'Toy\w+'.$"
    ):
        formats.write(with_parts(**parts), format)


def test_an_unknown_component_inside_a_known_one_is_refused(toy_rows):
    tokenizer = with_parts(normalizer=ToyNormalizer((ToyPattern("a"),)))
    assert "normalizer 'ToyPattern'" in formats.refusal(tokenizer, "bpe")


@pytest.mark.parametrize("stage", TOYS)
def test_one_row_makes_a_component_saved_here_and_nowhere_else(stage, toy_rows):
    tokenizer = with_parts(**TOYS[stage])
    assert json.loads(text_of(tokenizer, "bpe"))["version"] == 3
    for copy in (reopened(tokenizer, "bpe"), pickle.loads(pickle.dumps(tokenizer))):
        assert ids_of(copy) == ids_of(tokenizer)
        assert copy.decode_bytes([0, 1]) == tokenizer.decode_bytes([0, 1])
        assert copy.merge_counts == tokenizer.merge_counts
        assert definition_of(copy).normalizer == definition_of(tokenizer).normalizer
        assert text_of(copy, "bpe") == text_of(tokenizer, "bpe")
    assert [name for name in formats.FORMATS if not formats.refusal(tokenizer, name)] == ["bpe"]


def test_an_alphabet_is_saved():
    model = MergeListBpe(
        {0: b"?", 1: b"a", 2: "##é".encode()},
        [(1, 2, 3)],
        alphabet=Characters(prefix="##"),
        unknown=Unknown(0, fuse=True),
    )
    copy = reopened(with_parts(model=model, training=None), "bpe")
    assert (copy.encode("aéxyé"), copy.tokens[3]) == ([3, 0, 2], "aé".encode())


def toy(**arguments):
    return {"normalizer": {"type": "toy"} | arguments}


FAULTS = [
    ({"normalizer": {"type": "os:system"}}, "Unknown normalizer 'os:system'"),
    ({"normalizer": {"type": "unicode-form"}}, '"form" should be one of NFC'),
    ({"normalizer": "NFC"}, "should be an object"),
    ({"normaliser": None}, "'normaliser' is not known"),
    ({"model": {"type": "bpe", "merges": [], "ranks": []}}, "'ranks' is not known"),
    ({"model": {"type": "toy", "tokens": [[0, "a"], [0, "b"]], "scores": []}}, "Duplicate id"),
    ({"split": [{"type": "pattern", "source": "("}]}, "not a valid regular expression"),
    ({"added_tokens": [{"text": "<s>", "id": True}]}, "whole number"),
    ({"training": {"tie_break": "last", "min_count": 1}}, "Unknown tie rule"),
    (toy(mood="upper"), "'mood' is not known"),
    (toy(mode=None), "one of upper, lower"),
    (toy(table={"base64": "?"}), "should be base64"),
    (toy(rules=[{"old": "\ud800"}]), "whole characters"),
    (toy(span=[1]), "a list of 2"),
    (toy(span=[2**40, 1]), "at most"),
    (toy(span=[1, float("nan")]), "a number"),
    (toy(span=[1, 10**400]), "a number"),
    (toy(inner=[{"type": "toy"}] * limits.PIPELINE_COMPONENTS), "more components than"),
]


@pytest.mark.parametrize(("fields", "fault"), FAULTS, ids=[fault for _, fault in FAULTS])
def test_a_fault_is_named(fields, fault, toy_rows):
    empty = {"format": "bpe-playground", "version": 2, "split": "none"}
    with pytest.raises(bpe.BpeError, match=fault):
        read(empty | {"model": {"type": "bpe", "merges": []}} | fields)


@pytest.mark.parametrize("stage", components.TABLES)
def test_every_row_names_a_class_whose_arguments_can_be_read(stage):
    for kind in components.TABLES[stage].values():
        for argument in components.arguments(kind):
            with pytest.raises(bpe.BpeError):
                ValueReader().parser(argument.hint, argument.name)(object())
