"""The makers' .model files give the ids and the decoding of SentencePiece itself."""

import functools
import tracemalloc
from importlib import metadata
from itertools import islice, repeat

import pytest
from format_helpers import generated_texts, ids_of, mismatches, read, reopened, text_of
from sentencepiece_helpers import check_equal, processor, texts_of

import bpe
from bpe import analysis, formats
from bpe.tokenizer import definition_of

ON_THE_HUB = {
    "t5": ("google-t5/t5-small", "spiece.model"),
    "flan-t5": ("google/flan-t5-small", "spiece.model"),
    "xlm-roberta": ("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"),
}
COPIES = {"flan-t5": "t5", "v7m1": "v7"}
TIES = texts_of([*"-=.0 a!", "---", "000", "   ", "\n", " the", "▁"], 700, longest=40)


@pytest.fixture(scope="module")
def data(hub_file):
    mistral = {file.suffix[1:]: file.locate() for file in metadata.files("mistral-common")}
    return lambda name: (
        hub_file(*ON_THE_HUB[name]) if name in ON_THE_HUB else mistral[name]
    ).read_bytes()


@pytest.fixture(scope="module")
def opened(data):
    return functools.cache(lambda name: read(data(name)))


@pytest.mark.parametrize("name", ["t5", "v3"])
@pytest.mark.slow
def test_ids_and_decoding(data, opened, short_texts, name):
    check_equal(data(name), [*short_texts, *TIES, "a[REFERENCE_DOC_1][INST] b"], opened(name))


@pytest.mark.slow
@pytest.mark.parametrize(("copy", "original"), COPIES.items())
def test_some_models_are_others_byte_for_byte(data, copy, original):
    assert data(copy) == data(original)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["t5", "xlm-roberta", "v3"])
def test_ids_and_decoding_of_every_word(data, opened, long_texts, name):
    check_equal(data(name), [*long_texts, *TIES], opened(name))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["v1", "v2", "v7"])
def test_mistrals_with_the_normal_tokens_of_v3(data, opened, varied_texts, name):
    def normal_tokens(name):
        model = definition_of(opened(name)).model
        rows = enumerate(zip(model.texts, model.scores, strict=True))
        return [row for id, row in rows if model.kind(id) == "normal"]

    assert normal_tokens(name) == normal_tokens("v3")
    check_equal(data(name), [*varied_texts, *TIES], opened(name))


@pytest.mark.slow
def test_rounding_in_a_long_text_where_the_sum_is_reset(data, opened, moby_dick):
    texts = [moby_dick[:150_000] + " ".join(TIES), moby_dick[:60_000].replace(" ", "-----")]
    check_equal(data("t5"), [*texts, "".join(texts[1].split())], opened("t5"))


@pytest.mark.parametrize(
    ("name", "text", "ids"),
    [
        ("t5", "猫犬 x", [3, 2, 3, 226]),
        ("t5", "-------", [3, 18, 14817, 14817]),
        ("t5", "ｅ\u0301", [3, 154]),
        ("t5", "a</s>b", [3, 9, 2, 87, 7, 3155, 115]),
        ("flan-t5", "a ", [3, 9]),
        ("xlm-roberta", "Hello world", [35377, 8998]),
        ("xlm-roberta", "Vie\u0323\u0302t", [3762]),
        ("v1", "a\n🦩", [264, 13, 243, 162, 169, 172]),
        ("v1", "    x", [260, 1318]),
        ("v1", " Hello", [28705, 22557]),
        ("v1", "a</s>b", [264, 700, 28713, 28767, 28726]),
        ("v1", "a</s> b", [264, 700, 28713, 28767, 287]),
        ("v3", "a[REFERENCE_DOC_1]b", [1032, 769, 29494]),
    ],
)
def test_known_ids(opened, name, text, ids):
    assert opened(name).encode(text, "text") == ids


def test_known_decodings(opened):
    assert opened("t5").decode([3, 2, 9]) == " ⁇ a"
    assert opened("v1").decode([68, 243, 162, 68]) == "A\ufffd\ufffdA"


def test_control_tokens_are_special_tokens(opened):
    mistral = opened("v1")
    assert mistral.special_tokens == {"<s>": 1, "</s>": 2}
    assert mistral.encode("a</s> b", "allow") == [264, 2, 28705, 287]
    with pytest.raises(bpe.BpeError, match="holds the special token '</s>'"):
        mistral.encode("a</s>b")


def test_kinds_and_scores(data, opened):
    model, peer = definition_of(opened("v3")).model, processor(data("v3"))
    kinds = [model.kind(id) for id in (0, 1, 769, 771, 2000)]
    assert kinds == ["unknown", "control", "user-defined", "byte", "normal"]
    assert all(model.score(id) == peer.get_score(id) for id in model.tokens)
    assert opened("v3").id_to_token(1032) == peer.id_to_piece(1032) == "▁a"


@pytest.mark.parametrize(
    ("name", "text", "covered"),
    [
        ("t5", "  ﬁne \n ｅ\u0301猫犬", ["ﬁne", " ", "ｅ\u0301", "猫犬"]),
        ("v1", "to be\n🦩", ["to", " be", "\n", "🦩", "🦩", "🦩", "🦩"]),
    ],
)
def test_offsets_point_into_the_original_text(opened, name, text, covered):
    tokenizer = opened(name)
    assert [text[start:end] for _, start, end in tokenizer.encode_with_offsets(text)] == covered
    for text in generated_texts(300):
        tokens = tokenizer.encode_with_offsets(text, "allow")
        assert [token.id for token in tokens] == tokenizer.encode(text, "allow")
        assert all(0 <= start <= end <= len(text) for _, start, end in tokens)
        assert [token.start for token in tokens] == sorted(token.start for token in tokens)


def test_trace_merge_trees_and_the_slider_work_without_a_merge_list(opened):
    mistral = opened("v1")
    (chunk,) = analysis.trace(mistral, "the").chunks
    made = [mistral.id_to_token(firing.ids[firing.position]) for firing in chunk.firings]
    assert made == ["▁t", "he", "▁the"]
    assert [firing.number for firing in chunk.firings] == [1, 5, 12]
    tree = analysis.merge_tree(mistral, mistral.token_to_id("▁the"))
    assert [part.token.decode() for part in tree.parts] == ["▁t", "he"]
    early = analysis.encode_with_merges(mistral, "the\n     🦩", 5)
    assert list(map(mistral.id_to_token, early))[:5] == ["▁t", "he", "<0x0A>", "▁", "▁"]
    assert analysis.token_counts(mistral, "the")[:6] == [4, 3, 3, 3, 3, 2]


def test_a_stream_of_mistral_is_cut_at_spaces(opened, short_texts):
    mistral, text = opened("v3"), " ".join([*short_texts[::5], *TIES, "a <s> b[INST] c <s>d"])
    for size in (7, 1000):
        parts = (text[start : start + size] for start in range(0, len(text), size))
        assert list(mistral.encode_iterable(parts, "allow")) == mistral.encode(text, "allow")
    endless = mistral.encode_iterable(repeat("call me Ishmael\n" * 50))
    tracemalloc.start()
    assert sum(1 for _ in islice(endless, 100_000)) == 100_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize("name", ["t5", "v3"])
@pytest.mark.slow
def test_saved_in_our_file_and_as_a_model_again(opened, short_texts, name):
    again = reopened(opened(name), "bpe")
    (written,) = formats.write(again, "sentencepiece").values()
    check_equal(written, [*short_texts[::5], *TIES], again)
    assert ids_of(again) == ids_of(opened(name))


@pytest.mark.slow
def test_mistral_as_tokenizer_json(opened, short_texts, tokenizers_0):
    texts = [*short_texts, *TIES, *(" " * count + "x" for count in range(70))]
    theirs = tokenizers_0.encode(text_of(opened("v1"), "huggingface"), texts)
    assert mismatches(texts, ids_of(opened("v1"), texts), theirs) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["t5", "xlm-roberta", "v3"])
def test_as_tokenizer_json_on_real_text(data, opened, moby_dick, udhr_texts, tokenizers_0, name):
    texts = moby_dick[:50_000].split("\n\n")
    for code in ("rus", "hin", "tam", "cmn_hans", "arb", "vie", "kor", "tha"):
        texts += udhr_texts[code].splitlines()[:30]
    theirs = tokenizers_0.encode(text_of(opened(name), "huggingface"), texts)
    for ids, expected in zip(theirs, processor(data(name)).encode(texts), strict=True):
        assert sorted(ids) == sorted(expected)  # a tie between two orders of the same tokens
        assert ids == expected or name != "v3"
