"""A model and a normalizer that the package has never seen get the whole pipeline."""

from dataclasses import replace

import pytest

import bpe
from bpe import analysis, formats
from bpe.models import ChunkExplanation, Model
from bpe.splitting import AddedToken, PreTokenizer, Splitter
from bpe.tokenizer import definition_of
from bpe.tokenizer.decoders import Decoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.post_processor import PostProcessor

LETTERS = " abs"


class TwoAtATime(Model):
    """Takes two letters at a time, and a last one alone."""

    def __init__(self):
        texts = [*LETTERS, *(left + right for left in LETTERS for right in LETTERS)]
        self.tokens = {id: text.encode() for id, text in enumerate(texts)}
        self._ids = {text: id for id, text in enumerate(texts)}

    def encode(self, chunk):
        return tuple(self.explain(chunk).ids)

    def explain(self, chunk):
        spans = [(start, min(start + 2, len(chunk))) for start in range(0, len(chunk), 2)]
        return ChunkExplanation([self._ids[chunk[start:end]] for start, end in spans], spans)


class SpellOut(Normalizer):
    """Writes ß as ss, and drops hyphens."""

    def apply(self, text):
        return text.replace("ß", "ss").replace("-", "")

    def align(self, text):
        return [(at, at + 1) for at, letter in enumerate(text) for _ in self.apply(letter)]


class EachLetter(PreTokenizer):
    def apply(self, start, text):
        return enumerate(text, start)


class Shout(Decoder):
    def stream(self, tokens):
        return map(bytes.upper, tokens)


TOY = bpe.Tokenizer(
    Definition(
        TwoAtATime(),
        Splitter.choose("gpt2"),
        (AddedToken("<s>", 20),),
        SpellOut(),
        PostProcessor.around([20]),
    )
)
TEXT = "a-bß aß<s>b"
TOKENS = ["ab", "ss", " a", "ss", "<s>", "b"]


def test_encoding_and_decoding():
    ids = TOY.encode(TEXT, "allow")
    assert list(map(TOY.id_to_token, ids)) == TOKENS
    assert list(map(TOY.token_to_id, TOKENS)) == ids
    assert TOY.encode(TEXT, "allow", template=True) == [20, *ids]
    assert TOY.decode(ids) == "abss ass<s>b"
    assert TOY.decode(ids, skip_special=True) == "abss assb"
    assert TOY.merges == []
    assert "normalizes text" in TOY.notes[0]


def test_offsets_point_into_the_text_as_it_was_given():
    covered = [TEXT[start:end] for _, start, end in TOY.encode_with_offsets(TEXT, "allow")]
    assert covered == ["a-b", "ß", " a", "ß", "<s>", "b"]


def test_streams():
    ids = TOY.encode(TEXT, "allow")
    assert list(TOY.encode_iterable(iter(TEXT), "allow")) == ids
    assert list(TOY.decode_iterable(iter(ids))) == TOKENS


def test_trace():
    trace = analysis.trace(TOY, TEXT)
    assert trace.ids == TOY.encode(TEXT, "allow")
    assert [chunk.text for chunk in trace.chunks] == ["abss", " ass", "<s>", "b"]
    assert [chunk.is_added for chunk in trace.chunks] == [False, False, True, False]


def test_what_needs_merges_says_so():
    with pytest.raises(bpe.BpeError, match="has no merges"):
        analysis.token_counts(TOY, "ab")


def test_a_decoder_and_a_pre_tokenizer():
    stages = {"decoder": Shout(), "splitter": Splitter((EachLetter(),))}
    tokenizer = bpe.Tokenizer(replace(definition_of(TOY), **stages))
    assert list(tokenizer.decode_iterable(tokenizer.encode("aß"))) == ["A", "S", "S"]


@pytest.mark.parametrize("format", formats.FORMATS)
@pytest.mark.parametrize(
    "stage",
    [
        {"model": TwoAtATime(), "training": None},
        {"normalizer": SpellOut()},
        {"splitter": Splitter((EachLetter(),))},
        {"decoder": Shout()},
    ],
    ids=lambda stage: next(iter(stage)),
)
def test_every_format_refuses_each_unknown_stage(tmp_path, format, stage):
    plain = definition_of(bpe.train("abab", merges=1, split="gpt2"))
    with pytest.raises(bpe.BpeError, match="cannot hold this tokenizer"):
        bpe.Tokenizer(replace(plain, **stage)).save(tmp_path / "toy", format)
    assert list(tmp_path.iterdir()) == []
