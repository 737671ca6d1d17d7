"""Each part of a tokenizer.json, against the library; and the kinds of file that are refused."""

import json

import pytest
import tokenizers
from format_helpers import (
    added_token,
    before_bytes,
    byte_level,
    differing_parts,
    hugging_face_file,
    ids_of,
    mismatches,
    read,
    reopened,
    split_step,
    text_of,
)
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

import bpe
from bpe import formats
from bpe.tokenizer import definition_of

LLAMA_3 = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
QWEN = LLAMA_3.replace("{1,3}", "")


@pytest.fixture(scope="module", params=["Llama 3", "Qwen"])
def shaped(request, short_texts):
    """A file that the library trains and saves, in the shape of that model's."""
    is_llama = request.param == "Llama 3"
    tokenizer = tokenizers.Tokenizer(models.BPE(ignore_merges=is_llama))
    split = pre_tokenizers.Split(tokenizers.Regex(LLAMA_3 if is_llama else QWEN), "isolated")
    spelling = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([split, spelling])
    trainer = trainers.BpeTrainer(
        vocab_size=3000, initial_alphabet=spelling.alphabet(), show_progress=False
    )
    tokenizer.train_from_iterator(short_texts, trainer)
    tokenizer.add_special_tokens(["<s>", "<|endoftext|>"])
    if is_llama:
        template = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 3000)])
        tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), template])
    else:
        tokenizer.normalizer = normalizers.NFC()
        tokenizer.add_tokens([tokenizers.AddedToken("<tool_call>", normalized=False)])
    file = json.loads(tokenizer.to_str())
    if is_llama:  # some of its tokens are reached only whole
        del file["model"]["merges"][-200:]
    return file


@pytest.mark.slow
def test_the_llama_3_and_qwen_shapes(shaped, short_texts, peer):
    tokenizer, texts = read(shaped), [*short_texts, "a<tool_call>b"]
    ids = peer.encode(shaped, texts, True)
    assert not differing_parts(tokenizer, reopened(tokenizer, "bpe"))
    for ours in (tokenizer, read(peer.resave(shaped))):
        assert not mismatches(texts, ids_of(ours, texts, template=True), ids)
    assert not mismatches(texts, peer.encode(text_of(tokenizer, "huggingface"), texts, True), ids)


FEATURES = {
    "declared ids are ignored": hugging_face_file(
        added_tokens=[added_token("<s>", 300), added_token("<t>", 310)]
    ),
    "the first pass beats the second": hugging_face_file(
        added_tokens=[added_token("abcd", normalized=True), added_token("bc")]
    ),
    "a space after each added token": hugging_face_file(
        added_tokens=[added_token("<s>")], pre_tokenizer=byte_level(add_prefix_space=True)
    ),
    "a repeated pair takes its last place": hugging_face_file(["a b", "b c", "a b"]),
    "one occurrence at a time": hugging_face_file(["ab a", "a b"]),
    "neighbours of a lost byte merge": hugging_face_file(["a b"], without=b"-"),
    "a single-word token beside a word, taken whole": hugging_face_file(
        extra=["<s>"],
        model={"ignore_merges": True},
        added_tokens=[added_token("<s>", 256, single_word=True)],
        pre_tokenizer=before_bytes(split_step("[ab]")),
    ),
    "digits": hugging_face_file(
        ["1 Â", "Â ½", "a 1"],
        pre_tokenizer=before_bytes({"type": "Digits", "individual_digits": True}),
    ),
    "findall": hugging_face_file(pre_tokenizer=before_bytes(split_step("[a-c]", "Removed", True))),
    "no normalizers": hugging_face_file(normalizer={"type": "Sequence", "normalizers": []}),
    "bert's template": hugging_face_file(
        post_processor={"type": "BertProcessing", "cls": ["a", 97], "sep": ["b", 98]}
    ),
}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_gives_the_librarys_ids(feature, tokenizers_0):
    file, texts = FEATURES[feature], ["", "abcd abab", "a<s>b<t>", "a--b-c", "a1½ e\u0301"]
    tokenizer, ids = read(file), tokenizers_0.encode(file, texts, True)
    assert ids_of(tokenizer, texts, template=True) == ids
    assert tokenizers_0.encode(text_of(tokenizer, "huggingface"), texts, True) == ids


@pytest.mark.parametrize(
    ("file", "note"),
    [
        (FEATURES["declared ids are ignored"], "renumbers"),
        (FEATURES["a space after each added token"], "puts a space"),
        (FEATURES["neighbours of a lost byte merge"], "dropped"),
        (FEATURES["findall"], "may remove text"),
        (hugging_face_file(truncation={"max_length": 4}), "truncation"),
    ],
)
def test_what_may_surprise_is_told(file, note):
    assert note in " ".join(read(file).notes)


def test_an_export_that_only_the_older_library_loads_says_so(tokenizers_1):
    tokenizer = read(
        hugging_face_file(pre_tokenizer=before_bytes(split_step("-"), add_prefix_space=True))
    )
    with pytest.raises(AssertionError, match="cannot load"):
        tokenizers_1.encode(text_of(tokenizer, "huggingface"), [])
    assert "tokenizers<1" in " ".join(formats.notes(tokenizer, "huggingface"))
    assert "tokenizers<1" not in " ".join(
        formats.notes(read(FEATURES["a space after each added token"]), "huggingface")
    )


def test_an_order_of_steps_that_only_the_older_library_loads_says_so(tokenizers_1):
    steps = [byte_level(), {"type": "Metaspace", "replacement": "▁"}]
    tokenizer = read(hugging_face_file(pre_tokenizer={"type": "Sequence", "pretokenizers": steps}))
    with pytest.raises(AssertionError, match="Metaspace"):
        tokenizers_1.encode(text_of(tokenizer, "huggingface"), [])
    assert "tokenizers<1" in " ".join(formats.notes(tokenizer, "huggingface"))
    assert "tokenizers<1" not in " ".join(
        formats.notes(read(hugging_face_file(pre_tokenizer=steps[1])), "huggingface")
    )


def test_a_merge_that_gives_back_its_own_part():
    """The library trains such a merge on Markdown's headings, where the prefix is text too."""
    vocab = {"#": 0, "###": 1, "##a": 2, "##": 3, "###a": 4}
    merges = ["# ###", "## ##a", "### ##a", "# ###a"]
    model = {"vocab": vocab, "merges": merges, "continuing_subword_prefix": "##"}
    file = json.dumps({"model": model})
    tokenizer, texts = read(file), ["##a", "#a#a", "###aa"]
    assert ids_of(tokenizer, texts) == [
        each.ids for each in Tokenizer.from_str(file).encode_batch(texts)
    ]
    assert definition_of(tokenizer).model.symbols_of(4) == [1, 2]


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        (hugging_face_file(model={"type": "Other"}), "model 'Other'"),
        (hugging_face_file(model={"dropout": 0.1}), "dropout"),
        (hugging_face_file(normalizer={"type": "Other"}), "normalizer 'Other'"),
        (hugging_face_file(pre_tokenizer=before_bytes({"type": "Other"})), "tokenizer 'Other'"),
        (hugging_face_file(pre_tokenizer=None, decoder={"type": "Other"}), "decoder 'Other'"),
        (hugging_face_file(post_processor={"type": "Other"}), "post-processor 'Other'"),
    ],
    ids=lambda value: value if len(str(value)) < 40 else "",
)
def test_what_cannot_be_matched_is_refused_by_name(file, kind):
    with pytest.raises(bpe.BpeError, match=kind):
        read(file)


@pytest.mark.parametrize("special", ["<é>", "‹é>", "[Ġ]", "<|a é|>", "<|é|>", "<猫>"])
def test_the_library_decodes_any_special_token(special):
    tokenizer = bpe.train("abab", merges=1, split="gpt2", special_tokens=[special, "<Ã©>"])
    file, text = text_of(tokenizer, "huggingface"), f"é{special}<Ã©>ab"
    ids = tokenizer.encode(text, "allow")
    assert Tokenizer.from_str(file).decode(ids, skip_special_tokens=False) == text
    assert read(file).tokens == tokenizer.tokens
    assert "decode" in formats.refusal(tokenizer, "gpt2")
