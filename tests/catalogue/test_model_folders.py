"""A model's folder gives the ids that transformers' AutoTokenizer gives."""

import json
import shutil
from pathlib import Path

import pytest
from format_helpers import mismatches, reopened
from transformers import AutoTokenizer
from transformers.models.auto.tokenization_auto import TOKENIZER_MAPPING_NAMES

import bpe
from bpe import formats
from bpe.catalogue import hub
from bpe.catalogue.sources import HubModel
from bpe.formats.model_folder.classes import CLASS_OF_MODEL_TYPE, CLASSES
from bpe.tokenizer import definition_of

FOLDERS = Path(__file__).parents[1] / "fixtures/model-folders"
MASK = {"__type": "AddedToken", "content": "<mask>", "lstrip": True}
TEXTS = [
    *["", " ", "the ferry", " The  Ferry\n\tleft ", "``the'' harbour, 1850's!", "THE TEA|AT"],
    *["Café cafe\u0301 ｆｅｒｒｙ 猫 🦩", "a\r\n\r\nb"],
]


@pytest.fixture
def folder(tmp_path):
    """`folder(sample, **settings)` is a copy of a sample, with more in its config."""

    def changed(sample, **settings):
        shutil.copytree(FOLDERS / sample, tmp_path, dirs_exist_ok=True)
        path = tmp_path / "tokenizer_config.json"
        path.write_text(json.dumps(json.loads(path.read_text()) | settings))
        return tmp_path

    return changed


def read(path):
    """As the page does, from the files' contents."""
    files = [(file.name, file.read_bytes()) for file in path.iterdir()]
    return formats.read(files).tokenizer


def assert_as_in_transformers(path, texts=TEXTS):
    ours, theirs = bpe.load(path), AutoTokenizer.from_pretrained(path)
    added = list(theirs.added_tokens_encoder)
    texts = [*texts, *(f"a {token} the{token}the" for token in added[:9] + added[-9:])]
    expected = theirs(texts)["input_ids"]
    assert not mismatches(texts, ours.encode_batch(texts, "allow", template=True), expected)
    pair = theirs("the ferry", "The harbour")["input_ids"]
    assert ours.encode("the ferry", template=True, pair="The harbour") == pair
    roles = {f"{role}_token": text for role, text in definition_of(ours).roles.items()}
    assert roles.items() <= theirs.special_tokens_map.items()
    return ours


@pytest.mark.parametrize(
    ("sample", "text", "template", "ids"),
    [
        ("config-only-token", "the<|tool|>", False, [262, 300]),
        ("xlmr-shape", "the ferry", False, [16, 15, 17, 6, 20]),
        ("roberta-pair", "the ferry", True, [0, 262, 276, 2]),
        ("legacy-false", "<s>the ferry", False, [1, 301, 259, 275]),
        ("ctc-vocab", "EAT TEA?", False, [7, 5, 6, 4, 6, 7, 5, 3]),
    ],
)
def test_folders_from_reports(sample, text, template, ids):
    ours = assert_as_in_transformers(FOLDERS / sample)
    for each in (ours, reopened(ours, "bpe"), read(FOLDERS / sample)):
        assert each.encode(text, "allow", template=template) == ids


@pytest.mark.parametrize(
    ("sample", "name", "settings"),
    [
        ("roberta-pair", "GPT2", {}),
        ("roberta-pair", "GPT2", {"add_prefix_space": True, "add_bos_token": True}),
        ("roberta-pair", "GPTNeoX", {"add_eos_token": True}),
        ("roberta-pair", "Qwen2", {"additional_special_tokens": ["<|im_start|>"]}),
        ("roberta-pair", "Deberta", {"pad_token": "<pad>"}),
        ("roberta-pair", "Bart", {"mask_token": MASK}),
        ("legacy-false", "Llama", {"legacy": True, "add_bos_token": True}),
        ("legacy-false", "Llama", {"add_prefix_space": False, "pad_token": "[PAD]"}),
        ("legacy-false", "Gemma", {"add_bos_token": True}),
        ("xlmr-shape", "XLMRoberta", {"add_prefix_space": False}),
        ("xlmr-shape", "DebertaV2", {"unk_token": "<unk>", "do_lower_case": True}),
        ("xlmr-shape", "DebertaV2", {"unk_token": "<unk>", "split_by_punct": True}),
    ],
)  # fmt: skip
def test_a_class_and_its_settings(folder, sample, name, settings):
    path = folder(sample, tokenizer_class=f"{name}Tokenizer", **settings)
    for model in path.glob("*.model"):
        model.rename(path / "spm.model" if name == "DebertaV2" else model)
    assert_as_in_transformers(path)


def test_the_table_names_only_what_transformers_has():
    for kind, name in CLASS_OF_MODEL_TYPE.items():
        theirs = CLASSES.get(TOKENIZER_MAPPING_NAMES.get(kind), CLASSES[name])
        assert theirs is CLASSES[name], kind
        assert kind in TOKENIZER_MAPPING_NAMES or kind == "llama"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "file"),
    [
        ("albert/albert-base-v2", "spiece.model"),
        ("dslim/bert-base-NER", "vocab.txt"),
        ("FacebookAI/roberta-base", "vocab.json"),
        ("FacebookAI/xlm-roberta-base", "sentencepiece.bpe.model"),
        ("facebook/wav2vec2-base-960h", "vocab.json"),
        ("google-t5/t5-small", "spiece.model"),
        ("google-t5/t5-small", "tokenizer.json"),
        ("openai-community/gpt2", "merges.txt"),
        ("openai/whisper-tiny", "vocab.json"),
        ("openai/whisper-tiny", "tokenizer.json"),
        ("sentence-transformers/all-mpnet-base-v2", "vocab.txt"),
    ],
)
def test_real_models(model, file, udhr_texts, tmp_path):
    files = hub.tokenizer_files(HubModel(model, "main", file))
    assert ("tokenizer.json" in dict(files)) == (file == "tokenizer.json")
    for name, data in files:
        (tmp_path / name).write_bytes(data)
    assert_as_in_transformers(tmp_path, [*TEXTS, *(text[:100] for text in udhr_texts.values())])


@pytest.mark.parametrize(
    ("sample", "settings", "message"),
    [
        ("xlmr-shape", {"tokenizer_class": "MBartTokenizer"}, "'MBartTokenizer'.*tokenizer.json"),
        ("roberta-pair", {"tokenizer_class": "LlamaTokenizer"}, "'LlamaTokenizer'"),
        ("xlmr-shape", {"tokenizer_class": "LlamaTokenizer"}, "model is Unigram"),
        ("ctc-vocab", {"tokenizer_class": None}, "single characters.*tokenizer_config.json"),
        ("ctc-vocab", {"do_lower_case": True}, "give text in capitals"),
        ("roberta-pair", {"sep_token": None}, "needs the token 'sep'"),
        ("roberta-pair", {"tokenizer_class": 7}, "tokenizer_class"),
    ],
)
def test_what_cannot_be_followed_is_refused(folder, sample, settings, message):
    with pytest.raises(bpe.BpeError, match=message):
        bpe.load(folder(sample, **settings))


def test_a_pair_with_plain_spaces_is_refused_for_its_true_reason():
    with pytest.raises(bpe.BpeError, match="writes a space as itself"):
        bpe.load(FOLDERS / "raw-space-pair")


def test_the_type_of_the_model_stands_in_for_a_class(folder):
    path = folder("xlmr-shape", tokenizer_class=None)
    for config, ids in [
        ('{"model_type": "xlm-roberta"}', [16, 15, 17, 6, 20]),
        ('{"model_type": "unigram"}', [15, 14, 16, 5, 19]),  # a student's own settings
        ("not JSON", [15, 14, 16, 5, 19]),
    ]:
        (path / "config.json").write_text(config)
        assert bpe.load(path).encode("the ferry") == ids
    (path / "config.json").write_text('{"model_type": "mbart", "architectures": []}')
    with pytest.raises(bpe.BpeError, match="'mbart'"):
        bpe.load(path)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"added_tokens_decoder": {"7": {"content": "<mask>", "special": True}}}, "as 7, but .* 4"),
        ({"added_tokens_decoder": {"4": {"content": "<mask>", "lstrip": True}}}, "different flags"),
        ({"added_tokens_decoder": {"900": {"content": "<x>"}}}, "as 900, but .* 300"),
        ({"bos_token": "<s>", "add_bos_token": True}, '"add_bos_token" to true'),
        ({"tokenizer_class": "GPT2Tokenizer", "add_prefix_space": True}, "add_prefix_space"),
        ({"tokenizer_class": "BertTokenizer", "do_lower_case": True}, "do_lower_case"),
    ],
)
def test_tokenizer_json_wins_and_a_contradiction_is_said(folder, settings, message):
    with pytest.warns(bpe.BpeWarning, match=message):
        ours = bpe.load(folder("config-only-token", **settings))
    alone = formats.read([("a.json", (FOLDERS / "config-only-token/tokenizer.json").read_bytes())])
    options = {"text": "The <mask>", "special": "allow", "template": True}
    assert ours.encode(**options) == alone.tokenizer.encode(**options)


def test_a_role_names_a_token_of_the_vocabulary_or_a_new_one(folder):
    extra = {"image_token": "<image>"}
    path = folder("config-only-token", pad_token="[PAD]", unk_token="!", extra_special_tokens=extra)
    roles = definition_of(assert_as_in_transformers(path)).roles
    assert roles == {"pad": "[PAD]", "unk": "!", "image": "<image>"}


def test_a_class_that_splits_otherwise_than_tokenizer_json_is_noted(folder):
    for name, differs in [("GPT2Tokenizer", False), ("Qwen2Tokenizer", True)]:
        notes = bpe.load(folder("config-only-token", tokenizer_class=name)).notes
        assert ("splits text in another way" in " ".join(notes)) == differs


def test_under_a_class_no_token_is_guessed_to_be_special(folder):
    ours = assert_as_in_transformers(
        folder("roberta-pair", tokenizer_class="GPT2Tokenizer"), ["<s>"]
    )
    assert list(ours.special_tokens) == ["<|endoftext|>"]


def test_files_that_the_page_has_stored_open_even_if_their_class_is_unknown(folder):
    path = folder("xlmr-shape", tokenizer_class="MBartTokenizer")
    loaded = formats.read([(file.name, file.read_bytes()) for file in path.iterdir()], lenient=True)
    assert "MBartTokenizer" in loaded.warnings[0]
    assert loaded.tokenizer.encode("the ferry") == [15, 14, 16, 5, 19]


def test_a_models_config_is_never_saved_over(tmp_path):
    (config := tmp_path / "config.json").write_text('{"model_type": "gpt2"}')
    with pytest.raises(bpe.BpeError, match="would overwrite"):
        bpe.train("abab", merges=1).save(config)
