"""A folder that we save gives our results in AutoTokenizer and in tokenizers."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest
from format_helpers import FIXTURES, TRAINING_TEXT, reopened, train
from hugging_face_helpers import (
    CHAT,
    WORDS,
    assert_agree,
    assert_equal_offsets,
    auto,
    check_saved_folder,
)
from tokenizers.processors import TemplateProcessing

import bpe
from bpe import formats
from bpe.formats.huggingface.folder import OVERRIDING_MODELS
from bpe.playground.exports import export
from bpe.tokenizer import definition_of
from bpe.training.conventions import CONVENTIONS

USUAL = ["<s>", "</s>", "<pad>"]


def beside(folder, model_type):
    (folder / "config.json").write_text(json.dumps({"model_type": model_type}))
    return folder


@pytest.mark.parametrize("like", CONVENTIONS)
@pytest.mark.filterwarnings("ignore:Training stopped after finding:bpe.BpeWarning")
def test_each_convention(like, tmp_path):
    ours = bpe.train(TRAINING_TEXT + " ".join(WORDS), merges=25, like=like, special_tokens=USUAL)
    ours.save(beside(tmp_path, "gpt2"), "huggingface")
    theirs = auto(tmp_path)
    assert (theirs.bos_token, theirs.eos_token, theirs.pad_token) == tuple(USUAL)
    assert_agree(ours, theirs)
    assert_equal_offsets(ours, theirs)
    assert bpe.load(tmp_path).roles == ours.roles


def test_unigram_with_its_defaults(moby_dick, tmp_path):
    ours = bpe.train(
        moby_dick[:20_000], 600, model="unigram", normalize="nfc", special_tokens=USUAL
    )
    ours.save(tmp_path, "huggingface")
    assert_agree(ours, theirs := auto(tmp_path))
    assert theirs.decode(ours.encode(text := "<0x41>  ▁ 猫\n")) == text


@pytest.mark.slow
def test_a_model_from_the_hub(tmp_path):
    check_saved_folder(bpe.load("hf:sentence-transformers/all-mpnet-base-v2"), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [
        "sentence-transformers/all-mpnet-base-v2",
        "FacebookAI/roberta-base",
        "google-bert/bert-base-cased",
        "google-t5/t5-small",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
    ],
)
def test_a_real_model_gets_the_same_batch_from_our_copy(model, tmp_path):
    bpe.load(f"hf:{model}").save(tmp_path, "huggingface")
    original, copy = auto(model), auto(tmp_path)
    options = {"padding": True, "truncation": True, "return_offsets_mapping": True}
    batch = [(WORDS[0], WORDS[1]), ("the ferry " * 5000 + "left", "Why?")]
    found, expected = copy(batch, **options), original(batch, **options)
    assert [key for key in {*found, *expected} if found.get(key) != expected.get(key)] == []
    assert copy.special_tokens_map == original.special_tokens_map
    assert copy.chat_template == original.chat_template


@pytest.mark.parametrize("model_type", ["llama", "qwen3", "bert", "mistral", "modernbert", "t5"])
def test_beside_a_models_config(model_type, tmp_path):
    (tmp_path / "added_tokens.json").write_text('{"ferry": 999}')  # of the model's old tokenizer
    ours = train(special_tokens=USUAL)
    ours.save(beside(tmp_path, model_type), "huggingface")
    assert_agree(ours, auto(tmp_path))
    assert bpe.load(tmp_path).encode("ferry") == ours.encode("ferry")


def test_saving_says_where_transformers_overrides_us(tmp_path):
    from transformers import PreTrainedTokenizerFast

    ours = bpe.train("185 " * 9, merges=2, special_tokens=USUAL)
    with pytest.warns(bpe.BpeWarning, match="qwen2.*PreTrainedTokenizerFast"):
        ours.save(beside(tmp_path, "qwen2"), "huggingface")
    assert auto(tmp_path)("185").input_ids != ours.encode("185", template=True)
    assert_agree(ours, PreTrainedTokenizerFast.from_pretrained(tmp_path))


def test_we_know_each_model_beside_which_transformers_overrides_us():
    from transformers.models.auto import tokenization_auto as known

    classes = known.TOKENIZER_MAPPING_NAMES
    listed = known.MODELS_WITH_INCORRECT_HUB_TOKENIZER_CLASS
    assert {model for model in listed if classes[model] != "TokenizersBackend"} == OVERRIDING_MODELS


def chatting(**templates):
    plain = definition_of(train(special_tokens=USUAL))
    return bpe.Tokenizer(replace(plain, chat_templates=templates))


@pytest.mark.parametrize("templates", [{}, {"default": "old", "tool_use": "new"}])
def test_an_older_chat_template_in_the_folder_is_not_left_to_win(templates, tmp_path):
    (tmp_path / "chat_template.jinja").write_text("old")
    with pytest.raises(bpe.BpeError, match="chat template of another tokenizer"):
        chatting(**templates).save(tmp_path, "huggingface")
    assert [path.name for path in tmp_path.iterdir()] == ["chat_template.jinja"]


def test_a_folder_may_keep_its_own_chat_templates(tmp_path):
    (tmp_path / "additional_chat_templates").mkdir()
    (tmp_path / "additional_chat_templates/tool_use.jinja").write_text("b")
    (tmp_path / "chat_template.jinja").write_text("a")
    chatting(default="a", tool_use="b").save(tmp_path, "huggingface")
    assert bpe.load(tmp_path).render_chat(CHAT, chat_template="tool_use") == "b"


def test_one_file_never_loses_the_chat_template(tmp_path):
    with pytest.raises(bpe.BpeError, match="would lose the chat template"):
        chatting(default="a").save(tmp_path / "mine.json", "huggingface")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["model", "llama-3.1", "tokenizer.json"])
@pytest.mark.parametrize("more", [{}, {"tool_use": "{{ tools[0].name }}{{ eos_token }}"}])
def test_chat_templates_are_kept(name, more, tmp_path):
    templates = {"default": "{{ bos_token }}Be kind.\n{{ messages[0].content }}"} | more
    ours = chatting(**templates)
    ours.save(path := tmp_path / name, "huggingface")
    theirs, again = auto(path if path.is_dir() else tmp_path), bpe.load(path)
    for options in ({}, {"tools": [{"name": "f"}]}):
        text = ours.render_chat(CHAT, **options)
        assert theirs.apply_chat_template(CHAT, tokenize=False, **options) == text
        assert again.render_chat(CHAT, **options) == text


def test_the_pages_download_is_the_same_folder_and_its_snippet_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ours = train(special_tokens=USUAL)
    ours.save("saved", "huggingface")
    reply = export(SimpleNamespace(tokenizer=ours), "huggingface")
    (tmp_path / reply["archive"]["name"]).write_bytes(reply["archive"]["data"])
    exec(reply["snippet"], {})
    assert capsys.readouterr().out == f"{ours.encode('Hello, world!')}\n"
    saved, unpacked = (
        {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}
        for folder in ("saved", "tokenizer")
    )
    assert saved == unpacked


@pytest.mark.parametrize(
    ("options", "roles", "around"),
    [
        ({"special_tokens": USUAL}, "bos=<s> eos=</s> pad=<pad>", "<s> </s>"),
        ({"special_tokens": ["<|endoftext|>", "<x>"]}, "eos=<|endoftext|>", ""),
        ({"special_tokens": ["<s>", "<a>"], "bos": "<a>", "pad": "<b>"}, "bos=<a> pad=<b>", "<a>"),
        ({"special_tokens": ["[CLS]", "[SEP]"]}, "cls=[CLS] sep=[SEP]", "[CLS] [SEP]"),
        ({"alphabet": "characters", "unknown_token": "?"}, "unk=?", ""),
    ],
)
def test_training_gives_roles_and_their_template(options, roles, around):
    tokenizer = train(merges=3, **options)
    assert tokenizer.roles == dict(role.split("=") for role in roles.split())
    assert list(map(tokenizer.id_to_token, tokenizer.encode("", template=True))) == around.split()


@pytest.mark.parametrize(
    ("single", "pair", "usual_pair"),
    [
        ("<s> $A", None, "<s> $A <s>:1 $B:1"),
        ("$A </s>", "$A </s> $B </s>", None),
        ("<s> $A </s>", "<s> $A </s> </s> $B </s>", None),
        ("[CLS] $A [SEP]", None, "[CLS] $A [SEP] $B:1 [SEP]:1"),
        ("$A <mid> <cls>:2", "$B <mid> $A:1 <cls>:2", None),
    ],
)
def test_training_takes_any_template(single, pair, usual_pair, tmp_path):
    ours = train(merges=3, special_tokens=USUAL, single_template=single, pair_template=pair)
    ours.save(tmp_path, "huggingface")
    theirs, written = auto(tmp_path), auto(tmp_path).backend_tokenizer
    specials = list(ours.special_tokens.items())
    written.post_processor = TemplateProcessing(single, pair or usual_pair, specials)
    for second in (None, "two"):
        expected = written.encode("one", second)
        assert ours.encode("one", template=True, pair=second) == expected.ids
        assert ours.type_ids("one", template=True, pair=second) == expected.type_ids
        assert theirs("one", second).input_ids == expected.ids


@pytest.mark.parametrize("written", ["[CLS] [SEP]", "[CLS]$A[SEP]", "$A $A", "$A $B", " "])
def test_a_template_without_its_one_text_is_refused(written):
    with pytest.raises(bpe.BpeError, match=r"should hold \$A once"):
        train(merges=3, single_template=written)


def test_more_special_tokens_get_their_roles_beside_the_old_ones():
    stored = bpe.load(FIXTURES / "bpe/trained.bpe.json")
    roles = stored.with_special_tokens(["[PAD]"]).roles
    assert roles == {"bos": "<s>", "eos": "<|endoftext|>", "pad": "[PAD]"}


def test_the_settings_of_a_config_are_kept(tmp_path):
    settings = {"model_max_length": 7, "padding_side": "left", "model_input_names": ["input_ids"]}
    files = formats.write(train(special_tokens=USUAL), "huggingface")
    files["tokenizer_config.json"] = json.dumps({"pad_token": "<pad>"} | settings).encode()
    reopened(formats.read(list(files.items())).tokenizer, "bpe").save(tmp_path, "huggingface")
    theirs = auto(tmp_path)
    assert {key: getattr(theirs, key) for key in settings} == settings


def test_the_end_of_text_pads_if_nothing_else_does(tmp_path):
    train(special_tokens=["<|endoftext|>"]).save(tmp_path, "huggingface")
    assert auto(tmp_path).pad_token == "<|endoftext|>"
    with pytest.warns(bpe.BpeWarning, match="cannot pad"):
        train().save(tmp_path, "huggingface")
