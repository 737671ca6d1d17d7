"""Randomly composed pipelines equal the tokenizers library, when read and when written again."""

import io
import json
from collections import Counter

import pytest
import tokenizers
from format_helpers import byte_level, read, reopened, text_of
from random_pipelines import Composer, random_text
from sentencepiece import SentencePieceTrainer

import bpe
from bpe import formats
from bpe.formats.huggingface import FORMAT
from bpe.models.bpe import Bytes
from bpe.tokenizer import components, definition_of


@pytest.fixture(scope="module")
def charsmap():
    """SentencePiece's table for NFKC, which T5 has too."""
    model = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(["a"]), model_writer=model, model_type="char", minloglevel=2
    )
    return definition_of(read(model.getvalue())).normalizer.charsmap


def pipelines(seeds, charsmap, composer=Composer):
    """Each random file that we open, in the library and here."""
    for seed in seeds:
        generator = composer(seed, None if seed % 4 else charsmap)
        file = generator.file()
        try:
            ours = read(file)
        except bpe.BpeError as error:
            if "added token that normalizes to" not in str(error):
                raise
            continue
        yield generator, file, tokenizers.Tokenizer.from_str(json.dumps(file)), ours


@pytest.mark.parametrize(
    "seeds", [range(150), pytest.param(range(150, 700), marks=pytest.mark.slow)], ids=len
)
def test_ids_equal_the_librarys_also_in_our_file_and_in_an_export(seeds, charsmap):
    met, exported = set(), Counter()
    for generator, _, theirs, ours in pipelines(seeds, charsmap):
        kept, refusal = reopened(ours, "bpe"), formats.refusal(ours, "huggingface")
        exported[not refusal] += 1
        written = theirs if refusal else tokenizers.Tokenizer.from_str(text_of(ours, "huggingface"))
        for text in (random_text(generator) for _ in range(15)):
            ids = theirs.encode(text).ids
            assert ours.encode(text, "allow", template=True) == ids, text
            assert kept.encode(text, "allow", template=True) == ids, text
            assert written.encode(text).ids == ids, text
            located = ours.encode_with_offsets(text, "allow")
            assert [token.id for token in located] == ours.encode(text, "allow")
            assert all(0 <= token.start <= token.end <= len(text) for token in located)
        met |= {type(each) for _, each in components.components_of(definition_of(ours))}
        met.add(type(definition_of(ours).post_processor))
    assert exported[True] > 0.97 * len(seeds)
    never_read = {"ranks", "learned-wordpiece", "sentencepiece", "sentencepiece-bpe", "words"}
    never_read.add("sentencepiece-unigram")  # which is written as a Unigram
    assert {kind.stored_name for kind in FORMAT.writer.holds - met} - {"unicode-form"} == never_read


def test_decoding_equals_the_librarys(charsmap):
    compared = 0
    for generator, file, theirs, ours in pipelines(range(1000, 1250), charsmap):
        on_bytes = isinstance(getattr(definition_of(ours).model, "alphabet", None), Bytes)
        if on_bytes and (file["decoder"] != byte_level() or file["added_tokens"]):
            continue  # we give the text, where the library prints or misreads stand-in letters
        written = formats.refusal(ours, "huggingface") or text_of(ours, "huggingface")
        again = theirs if written[0] != "{" else tokenizers.Tokenizer.from_str(written)
        # The library fails to skip a special token that its normalizer changes.
        can_skip = not any(each["special"] and each["normalized"] for each in file["added_tokens"])
        for _ in range(10):
            ids = ours.encode(random_text(generator), "allow")
            ids += generator.choices(list(ours.tokens), k=3)
            skip = can_skip and generator.flag()
            try:
                text = theirs.decode(ids, skip)
            except BaseException as error:  # its Strip panics on a token that is too short
                if type(error).__name__ != "PanicException":
                    raise
                continue
            assert ours.decode(ids, skip) == text == again.decode(ids, skip)
            assert "".join(ours.decode_iterable(iter(ids), skip)) == text
            compared += 1
    assert compared > 1500


def test_a_stream_cut_anywhere_gives_the_same_ids(charsmap):
    for generator, _, _, ours in pipelines(range(2000, 2200), charsmap):
        for text in (random_text(generator, 60) for _ in range(4)):
            assert list(ours.encode_iterable(iter(text), "allow")) == ours.encode(text, "allow")


class EndsInFirst(Composer):
    """Metaspace marks what the library traces to the first character, through every stage."""

    def stage(self, step, key):
        steps = [step() for _ in range(self.randint(0, 2))]
        if key == "pretokenizers":
            steps += [{"type": "FixedLength", "length": 1}] * self.flag()
            steps.append(self.metaspace() | {"replacement": "▁", "prepend_scheme": "first"})
        return {"type": "Sequence", key: steps}

    def model(self, chunks):
        return self.bpe([*chunks, "▁", "▁a"])


def test_the_mark_at_the_start_of_the_input(charsmap):
    for generator, _, theirs, ours in pipelines(range(200), charsmap, EndsInFirst):
        for text in (random_text(generator, 4) for _ in range(25)):
            assert ours.encode(text, "allow", template=True) == theirs.encode(text).ids, text
