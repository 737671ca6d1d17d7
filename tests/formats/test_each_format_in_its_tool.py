"""Every convention, saved in each format that allows it, gives our ids in the format's own tool."""

import pytest
from format_helpers import TRAINING_TEXT
from other_tools import TOOLS, check_each_format

import bpe
from bpe import formats
from bpe.training.conventions import CONVENTIONS


def test_every_format_has_its_tool_here():
    assert {*TOOLS, "huggingface"} == set(formats.FORMATS)


@pytest.mark.parametrize("name", CONVENTIONS)
@pytest.mark.filterwarnings("ignore:Training stopped after finding:bpe.BpeWarning")
def test_a_convention(name, tmp_path, monkeypatch):
    more = ["<|endoftext|>", "<|pad|>"] if name in ("minbpe", "tinybpe", "cs336") else []
    tokenizer = bpe.train(TRAINING_TEXT * 2, merges=60, like=name).with_special_tokens(more)
    check_each_format(name, tokenizer, tmp_path, monkeypatch)
