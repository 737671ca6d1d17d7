"""`bpe.load` with a name: what it opens, what it downloads, and what it says when it cannot."""

import errno
from pathlib import Path
from zipfile import ZipFile

import pytest
from huggingface_hub import constants, file_download

import bpe
from bpe import formats
from bpe.catalogue import cache, entries, hub_names, pinned
from bpe.catalogue.sources import HubModel, PinnedFile, Unreachable, Wheel
from bpe.cli import main
from bpe.site import catalogue as site_catalogue
from bpe.site.workspace import Workspace

TINY = bpe.train("the cat sat on the mat", merges=5, split="gpt2")
TINY_FILE = formats.write(TINY, "huggingface")["tokenizer.json"]


@pytest.fixture
def tiny_entry(monkeypatch):
    """`tiny_entry(source)` makes "tiny" the catalogue's last entry."""

    def add(source):
        file = PinnedFile(source, "data/tokenizer.json", len(TINY_FILE), cache.digest(TINY_FILE))
        entry = entries.Entry("tiny", "Tiny", "Test", "BPE", 261, "A test", "MIT", (file,))
        monkeypatch.setitem(entries.BY_NAME, "tiny", entry)
        monkeypatch.setattr(pinned, "ENTRIES", (*entries.ENTRIES, entry))

    return add


def test_no_name_is_taken_twice():
    assert len(entries.BY_NAME) == sum(1 + len(entry.aliases) for entry in entries.ENTRIES)


def test_an_entry_is_downloaded_once_and_again_if_it_is_damaged(hub, tiny_entry, capsys):
    tiny_entry(HubModel("course/tiny", hub.commit))
    hub.files = {"data/tokenizer.json": TINY_FILE}
    assert bpe.load("tiny").merges == bpe.load("Tiny").merges == TINY.merges
    assert len(hub.downloads) == 1
    said = capsys.readouterr()
    assert (said.out, said.err.count("Downloading Tiny")) == ("", 1)

    (cache.folder() / cache.digest(TINY_FILE)).write_bytes(TINY_FILE[:-9])
    assert bpe.load("tiny").merges == TINY.merges
    assert len(hub.downloads) == 2
    hub.go_offline()
    assert bpe.load("tiny").merges == TINY.merges


def test_a_file_with_another_hash_is_neither_used_nor_kept(hub, tiny_entry, empty_cache):
    tiny_entry(HubModel("course/tiny", hub.commit))
    hub.files = {"data/tokenizer.json": TINY_FILE + b" "}
    with pytest.raises(bpe.BpeError, match="hash differs"):
        bpe.load("tiny")
    assert not empty_cache.exists()


def test_an_entry_comes_from_a_wheel(registry, tiny_entry):
    tiny_entry(Wheel("tiny", "1.0"))
    with pytest.raises(Unreachable, match=r"Python package tiny 1\.0.*online"):
        bpe.load("tiny")
    with ZipFile(registry / "tiny-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("data/tokenizer.json", TINY_FILE)
        wheel.writestr("tiny-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        metadata = "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\nRequires-Dist: absent\n"
        wheel.writestr("tiny-1.0.dist-info/METADATA", metadata)
    assert bpe.load("tiny").merges == TINY.merges


def test_a_hub_model_follows_the_hub_and_then_works_offline(hub):
    hub.files = {"tokenizer.json": TINY_FILE, "vocab.txt": b"", "model.safetensors": b""}
    assert bpe.load("hf:course/tiny").merges == bpe.load("hf:course/tiny").merges == TINY.merges
    assert hub.downloads == ["tokenizer.json"]

    hub.files = formats.write(TINY.with_special_tokens(["<s>"]), "gpt2")
    hub.commit = "b" * 40
    assert bpe.load("hf:course/tiny").special_tokens == {"<s>": 261}
    hub.go_offline()
    assert bpe.load("hf:course/tiny").special_tokens == {"<s>": 261}
    with pytest.raises(bpe.BpeError, match="did not answer"):
        bpe.load("hf:course/other")


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ((404, "RepoNotFound"), "no such model, or it is private"),
        ((401, ""), "no such model, or it is private"),
        ((403, "GatedRepo"), "gated.*HF_TOKEN"),
        ((404, "RevisionNotFound"), "no revision 'main'"),
        ((403, ""), r"forbidden \(status 403"),
        ((429, ""), "too many requests"),
        ((503, ""), "status 503"),
        (None, "no tokenizer file"),
    ],
)
def test_each_answer_of_the_hub_has_its_own_message(hub, failure, message):
    hub.failure = failure
    with pytest.raises(bpe.BpeError, match=message):
        bpe.load("hf:course/tiny")


def test_a_refused_file_a_bad_token_offline_mode_and_a_full_disk_are_named(hub, monkeypatch):
    def assert_fails(message):
        with pytest.raises(bpe.BpeError, match=message):
            bpe.load("hf:course/tiny")

    def fill_the_disk(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    hub.files = {"tokenizer.json": TINY_FILE}
    monkeypatch.setattr(file_download, "http_get", fill_the_disk)
    assert_fails("disk of .* is full")
    hub.file_failure = (403, "")
    assert_fails("forbidden")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", False)
    monkeypatch.setenv("HF_TOKEN", "hf_wrong")
    hub.failure = (401, "")
    assert_fails("does not accept your access token")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert_fails("HF_HUB_OFFLINE")


@pytest.mark.parametrize(
    ("paths", "asked", "taken"),
    [
        ("spm.model config.json model.bin", "", "spm.model config.json"),
        ("tokenizer.model.v3 params.json", "", "tokenizer.model.v3"),
        ("tiktoken.model tokenizer_config.json", "", "tiktoken.model tokenizer_config.json"),
        ("my.tiktoken", "", "my.tiktoken"),
        ("config.json a/vocab.json a/merges.txt", "", "a/vocab.json a/merges.txt"),
        ("tokenizer.json a/spiece.model a/config.json", "a", "a/spiece.model a/config.json"),
        ("tokenizer.json spiece.model", "spiece.model", "spiece.model"),
        ("tokenizer.json small.json", "small.json", "small.json"),
        ("tokenizer.json vocab.json merges.txt", "merges.txt", "vocab.json merges.txt"),
        ("tokenizer.json README.md", "README.md", "tokenizer.json"),
        ("tokenizer.json config.json", "config.json", "tokenizer.json config.json"),
    ],
)
def test_which_files_are_taken(paths, asked, taken):
    found = hub_names.files_to_download(HubModel("a/b", "main", asked), paths.split())
    assert list(found.values()) == taken.split()


def test_a_subfolder_is_opened_or_asked_for(hub):
    hub.files = {"one/tokenizer.json": b"", "two/tokenizer.json": TINY_FILE}
    assert bpe.load("hf:course/tiny/two").merges == TINY.merges
    with pytest.raises(bpe.BpeError, match=r"several.*'hf:course/tiny/one', 'hf:course/tiny/two'"):
        bpe.load("hf:course/tiny")
    with pytest.raises(bpe.BpeError, match="no tokenizer at 'three'"):
        bpe.load("https://huggingface.co/course/tiny/tree/main/three")


def test_a_file_over_the_limit_is_not_downloaded(hub):
    hub.files, hub.announced_size = {"tokenizer.json": TINY_FILE}, 10**10
    with pytest.raises(bpe.BpeError, match="limit of 100 MB"):
        bpe.load("hf:course/tiny")
    assert not hub.downloads


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("hf:gpt2", ("gpt2", "main")),
        ("hf:a/b.c@refs/pr/1", ("a/b.c", "refs/pr/1")),
        ("https://huggingface.co/a/b", ("a/b", "main")),
        ("https://huggingface.co/a/b?library=x", ("a/b", "main")),
        ("https://hf.co/a/b/blob/v2/tokenizer.json", ("a/b", "v2", "tokenizer.json")),
        ("hf:a/b/tokenizer_2@v1", ("a/b", "v1", "tokenizer_2")),
        ("huggingface.co/a/b/tree/main/x/y%20z/", ("a/b", "main", "x/y z")),
        ("https://huggingface.co/gpt2/tree/v1", ("gpt2", "v1")),
        ("https://huggingface.co/a/b/commit/0a1b#d2h", ("a/b", "0a1b")),
        ("https://huggingface.co/a/b/tree/refs%2Fpr%2F1", ("a/b", "refs/pr/1")),
        ("https://huggingface.co/a/b/tree/refs/pr/1/x", ("a/b", "refs/pr/1", "x")),
        ("https://example.org/a/b", None),
    ],
)
def test_the_ways_to_name_a_hub_model(name, model):
    assert hub_names.parse(name) == (model and HubModel(*model))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gtp2", "Did you mean gpt2.*bpe list"),
        ("google-bert/bert-base-uncased", "hf:google-bert/bert-base-uncased"),
        ("hf:../x", "Write hf:OWNER/NAME"),
        ("https://huggingface.co/datasets/a/b", "does not name a model"),
        ("hf:", "Write hf:OWNER/NAME"),
        ("models/mine.json", "Check the path"),
        (Path("gpt2"), "Check the path"),
    ],
)
def test_what_is_neither_a_file_nor_a_name(name, message, hub):
    with pytest.raises(bpe.BpeError, match=message):
        bpe.load(name)


def test_an_existing_path_wins(hub):
    TINY.save("gpt2")
    assert bpe.load("gpt2").merges == TINY.merges


def test_a_cache_that_cannot_be_written_is_named(hub, empty_cache):
    hub.files = {"tokenizer.json": TINY_FILE}
    empty_cache.write_text("a file")
    with pytest.raises(bpe.BpeError, match="BPE_CACHE"):
        bpe.load("hf:course/tiny")


def test_the_command_takes_names_and_lists_them(hub, rank_file, capsys):
    hub.files = {"tokenizer.json": TINY_FILE}
    assert main(["convert", "hf:course/tiny", "-o", "tiny.json"]) == 0
    assert bpe.load("tiny.json").merges == TINY.merges
    cache.keep(rank_file("cl100k_base").read_bytes())
    Path("text").write_text("hello world")
    capsys.readouterr()
    assert main(["encode", "cl100k", "text"]) == 0
    assert capsys.readouterr().out.split() == ["15339", "1917"]
    assert main(["list"]) == 0
    rows = {row[0]: row for row in map(str.split, capsys.readouterr().out.splitlines()[1:])}
    assert list(rows) == [entry.name for entry in entries.ENTRIES]
    assert (rows["cl100k"][-1], rows["gpt2"][-1]) == ("yes", "no")


def test_a_site_built_offline_has_openais_and_says_what_it_lacks(hub, registry, node_modules):
    hub.go_offline()
    with pytest.warns(bpe.BpeWarning) as notes:
        presets = list(site_catalogue.catalogue_presets(Workspace(node_modules.parent, Path.cwd())))
    assert [preset.id for preset in presets] == ["gpt2", "cl100k", "o200k", "o200k-harmony"]
    left_out = [str(note.message).partition(". Cannot")[0] for note in notes]
    assert left_out == [f"The site leaves out {entry.title}" for entry in entries.ENTRIES[4:]]
