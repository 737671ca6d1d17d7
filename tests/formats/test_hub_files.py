"""Real models' files, alone and in pairs. They skip where the hub is out of reach."""

import pytest
from format_helpers import text_of

import bpe
from bpe import formats

GPT2 = "openai-community/gpt2"
ROBERTA = "FacebookAI/roberta-base"
SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODERNBERT = "answerdotai/ModernBERT-base"
WHISPER = "openai/whisper-tiny"


def test_gpt2s_pair_is_r50k(hub_file, published, rank_file):
    pair = [(name, hub_file(GPT2, name).read_bytes()) for name in ("merges.txt", "vocab.json")]
    tokenizer = formats.read(pair).tokenizer
    assert tokenizer.special_tokens == {"<|endoftext|>": 50256}
    assert tokenizer.merges == published("r50k").merges
    assert text_of(tokenizer, "tiktoken") == rank_file("r50k_base").read_text()
    assert formats.write(published("r50k"), "gpt2")["merges.txt"] == pair[0][1]


def test_robertas_pair_and_its_ids_out_of_merge_order(hub_file):
    pair = [(name, hub_file(ROBERTA, name).read_bytes()) for name in ("vocab.json", "merges.txt")]
    tokenizer, whole = formats.read(pair).tokenizer, bpe.load(hub_file(ROBERTA))
    assert tokenizer.special_tokens.items() >= whole.special_tokens.items()
    assert tokenizer.tokens == whole.tokens
    assert "order of its merges" in formats.refusal(tokenizer, "tiktoken")


def test_lost_bytes_are_matched_and_told(hub_file):
    tokenizer = bpe.load(hub_file(SMOLLM2))
    assert tokenizer.encode("a\x04b") == [81, 82]
    assert tokenizer.encode("a  1") == [81, 256, 33]
    assert any("21 of the 256 bytes" in note for note in tokenizer.notes)


def test_normalizing_is_told_and_plain_added_tokens_always_match(hub_file):
    tokenizer = bpe.load(hub_file(MODERNBERT))
    assert any("NFC" in note for note in tokenizer.notes)
    assert tokenizer.encode("a  b", special="text") == [66, 50276, 67]


@pytest.mark.parametrize(
    ("model_name", "name", "kind"),
    [
        (GPT2, "config.json", "model's settings"),
        (GPT2, "tokenizer_config.json", "model's settings"),
        (ROBERTA, "config.json", "model's settings"),
        (WHISPER, "added_tokens.json", "added tokens"),
    ],
)
def test_other_kinds_are_refused_by_name(hub_file, model_name, name, kind):
    with pytest.raises(bpe.BpeError, match=kind):
        bpe.load(hub_file(model_name, name))
