"""Files that learners really bring: each gives its own tool's ids, or is named for what it is."""

import base64
import json
import pickle

import pytest
from format_helpers import FIXTURES, TRAINING_TEXT, ids_of, read, reopened, text_of, train

import bpe
from bpe import formats
from bpe.models.bpe.byte_spelling import spell

LEARNERS = FIXTURES / "learners"
TEKKEN = json.loads((LEARNERS / "mini-tekken.json").read_bytes())
BYTES_IN_BASE64 = " ".join(base64.b64encode(bytes([value])).decode() for value in range(256))
RANKS_JSON = {
    "pat_str": "[a-z]+",
    "special_tokens": {"<EOT>": 0},
    "bpe_ranks": f"! 5 {BYTES_IN_BASE64}\n! 300 aGk=",
}


@pytest.mark.parametrize(
    ("name", "split", "text", "ids"),
    [
        ("empty-token.tiktoken", "gpt2", "hi", [256]),
        ("two-digit-split.tiktoken", "nanochat", "pay 1234", [263, 32, 259, 260]),
        ("mini-tekken.json", None, "hi!", [356, 133]),
        ("student-id-to-text", "gpt2", "a the", [97, 258]),
        ("student-id-to-text/vocab.json", "gpt2", "a the", [97, 258]),
        ("student-id-to-text/merges.txt", "gpt2", "a the", [97, 258]),
    ],
)
def test_a_file_gives_its_own_tools_ids(name, split, text, ids):
    tokenizer = bpe.load(LEARNERS / name, split)
    for copy in (tokenizer, reopened(tokenizer, "bpe"), reopened(tokenizer, "huggingface")):
        assert (copy.encode(text), copy.decode(ids)) == (ids, text)


def test_an_empty_token_keeps_its_id_and_is_no_merge():
    tokenizer = bpe.load(LEARNERS / "empty-token.tiktoken", "gpt2")
    assert (tokenizer.tokens[257], len(tokenizer.merges)) == (b"", 1)
    assert text_of(tokenizer, "tiktoken") == (LEARNERS / "empty-token.tiktoken").read_text()


def test_the_error_suggests_the_split_that_the_digits_point_to():
    with pytest.raises(bpe.BpeError, match=r'stores no split.*split="nanochat"'):
        bpe.load(LEARNERS / "two-digit-split.tiktoken")


def test_a_minbpe_header_with_a_minor_version():
    assert read("minbpe v1.0\n\n0\n104 105\n").encode("hi") == [256]


class Explosive:
    def __reduce__(self):
        return pytest.fail, ("The pickle was opened.",)


@pytest.mark.parametrize(
    ("content", "kind", "way_forward"),
    [
        ((LEARNERS / "mini.gguf").read_bytes(), "GGUF", "tokenizer.json"),
        ((LEARNERS / "chat_template.jinja").read_bytes(), "chat template", "tokenizer.json"),
        (b"{{ bos_token }}{{ messages }}", "chat template", "tokenizer.json"),
        (b'\x08\0\0\0\0\0\0\0{"a":{}}', "weights", "tokenizer.json"),
        *((pickle.dumps({1: Explosive()}, n), "pickle", "from_merges") for n in range(6)),
        *((pickle.dumps([(b"a", b"b")], n), "pickle", "from_merges") for n in range(6)),
    ],
)
def test_what_is_no_tokenizer_is_named(content, kind, way_forward):
    with pytest.raises(bpe.BpeError, match=f"{kind}.*{way_forward}"):
        read(content)


SPELLINGS = {
    "latin-1": lambda token: token.decode("latin-1"),
    "stand-ins": spell,
    "hex": bytes.hex,
    "base64": lambda token: base64.b64encode(token).decode(),
    "repr": repr,
}


def students_files(tokenizer, spelled, merges=None):
    tokens = {id: spelled(token) for id, token in tokenizer.tokens.items()}
    lines = (f"{tokens[left]} {tokens[right]}\n" for left, right in merges or tokenizer.merges)
    return [("merges.txt", "".join(lines).encode()), ("vocab.json", json.dumps(tokens).encode())]


@pytest.mark.parametrize("spelled", SPELLINGS.values(), ids=SPELLINGS)
def test_a_students_own_layout_in_each_spelling(spelled):
    text = TRAINING_TEXT + "a      b\n\n\n\nc\r\n\r\n\0\0\0à à " * 30
    tokenizer = bpe.train(text, merges=120, split="gpt2", special_tokens=["<|endoftext|>"])
    opened = formats.read(students_files(tokenizer, spelled)).tokenizer
    assert (opened.merges, opened.special_tokens) == (tokenizer.merges, tokenizer.special_tokens)
    assert ids_of(opened) == ids_of(tokenizer)


def test_a_students_layout_that_lost_something_is_refused():
    tokenizer, latin = train("gpt2"), SPELLINGS["latin-1"]
    for files, fault in [
        (students_files(tokenizer, lambda token: token.decode(errors="replace")), "256 bytes"),
        (students_files(tokenizer, latin, tokenizer.merges[:-1]), "ended"),
        (students_files(tokenizer, latin, tokenizer.merges[::-1]), "do not follow"),
    ]:
        with pytest.raises(bpe.BpeError, match=f"{fault}.*from_merges"):
            formats.read(files)


def test_a_pair_takes_the_added_tokens_beside_it(tmp_path):
    train("gpt2", 4).save(tmp_path, "gpt2")
    (tmp_path / "tokenizer_config.json").unlink()
    (tmp_path / "added_tokens.json").write_text('{"<|en|>": 261, "猫": 260}', "utf-8")
    uploaded = formats.read([(path.name, path.read_bytes()) for path in tmp_path.iterdir()])
    for tokenizer in (
        bpe.load(tmp_path, "gpt2"),
        bpe.load(tmp_path / "merges.txt", "gpt2"),
        uploaded.tokenizer,
    ):
        assert tokenizer.encode("<|en|> 猫", "allow") == [261, 32, 260]
        assert tokenizer.special_tokens == {"<|en|>": 261}

    listed = {"260": {"content": "猫"}, "261": {"content": "<|en|>", "rstrip": True}}
    flags = {"added_tokens_decoder": listed}
    (tmp_path / "tokenizer_config.json").write_text(json.dumps(flags))
    assert bpe.load(tmp_path, "gpt2").encode("<|en|> 猫") == [261, 260]
    (tmp_path / "tokenizer_config.json").unlink()
    (tmp_path / "added_tokens.json").write_text('{"<|en|>": 26')
    with pytest.raises(bpe.BpeError, match=r"added_tokens\.json.*not valid JSON"):
        bpe.load(tmp_path)


def test_a_pair_puts_a_space_first_if_its_settings_say_so():
    files = list(formats.write(train("gpt2", 0), "gpt2").items())
    settings = ("tokenizer_config.json", b'{"add_prefix_space": true}')
    assert formats.read([*files, settings]).tokenizer.encode("a") == [32, 97]


def test_tekken_lists_its_own_special_tokens_and_keeps_only_the_ranks_in_use():
    listed = [{"rank": 0, "token_str": "<unk>"}, {"rank": 1, "token_str": "<s>"}]
    config = TEKKEN["config"] | {"version": "v13", "default_num_special_tokens": 3}
    file = TEKKEN | {"special_tokens": listed, "config": config | {"default_vocab_size": 259}}
    tokenizer = read(file)
    assert tokenizer.special_tokens == {"<unk>": 0, "<s>": 1, "<SPECIAL_2>": 2}
    assert tokenizer.encode("hi", template=True) == [1, 107, 108]


def test_ranks_in_json_drop_what_the_pattern_skips_as_tiktoken_does():
    assert read(RANKS_JSON).encode("hi, a<EOT>＜", "allow") == [300, 102, 0]


def tekken_with(**config):
    return TEKKEN | {"config": TEKKEN["config"] | config}


FAULTS = [
    (tekken_with(default_vocab_size=400), "lists 357"),
    (tekken_with(default_num_special_tokens=10**9), "the limit is 20,000"),
    (tekken_with(default_num_special_tokens=3), "at least 20"),
    (tekken_with(version="v13"), "must list its special tokens"),
    (tekken_with(pattern=r"(a)\1"), "read differently"),
    (TEKKEN | {"vocab": TEKKEN["vocab"][::-1]}, "where 0 should come"),
    (
        TEKKEN | {"vocab": [{"rank": 0, "token_bytes": "é"}, *TEKKEN["vocab"][1:]]},
        "should be base64",
    ),
    (RANKS_JSON | {"bpe_ranks": "aGk="}, "a mark, a rank and tokens"),
    (RANKS_JSON | {"bpe_ranks": f"! 5 {BYTES_IN_BASE64} AA=="}, "Duplicate token"),
    (RANKS_JSON | {"bpe_ranks": "! 5 AA=="}, "is whole"),
    (RANKS_JSON | {"special_tokens": {"<EOT>": 5}}, "clashes"),
]


@pytest.mark.parametrize(("file", "fault"), FAULTS, ids=[fault for _, fault in FAULTS])
def test_a_damaged_file_is_explained(file, fault):
    with pytest.raises(bpe.BpeError, match=fault):
        read(file)
