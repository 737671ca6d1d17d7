"""Where files go, which are opened, and that a failed save spoils nothing."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from format_helpers import ids_of, train

import bpe
from bpe import formats

OLD, NEW = train("gpt2", 10), train("gpt2", 20)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


@pytest.mark.parametrize(
    ("format", "path", "written"),
    [
        (None, "mine.json", ["mine.json"]),
        (None, "new/", ["new/tokenizer.bpe.json"]),
        ("huggingface", "new/", ["new/tokenizer.json", "new/tokenizer_config.json"]),
        (None, "my-tokenizer.json", ["my-tokenizer.json"]),
        ("minbpe", "m.model", ["m.model", "m.vocab"]),
        ("tinybpe", "m.v1.tbpe", ["m.v1.tbpe", "m.v1.vocab"]),
        ("gpt2", "pair", ["pair/merges.txt", "pair/tokenizer_config.json", "pair/vocab.json"]),
        (None, "vocab.json", ["merges.txt", "tokenizer_config.json", "vocab.json"]),
        ("gpt2", "my-merges.txt", ["my-merges.txt", "my-tokenizer_config.json", "my-vocab.json"]),
        ("gpt2", "encoder.json", ["encoder-tokenizer_config.json", "encoder.json", "vocab.bpe"]),
        ("gpt2", "mine.json", ["mine-merges.txt", "mine-tokenizer_config.json", "mine.json"]),
    ],
)
@pytest.mark.filterwarnings("ignore:The tokenizer has no token for padding")
def test_what_is_saved_at_a_path_opens_from_it(format, path, written, tmp_path):
    NEW.save(f"{tmp_path}/{path}", format)
    assert sorted(contents(tmp_path)) == written
    assert ids_of(bpe.load(tmp_path / path, "gpt2")) == ids_of(NEW)


@pytest.mark.filterwarnings("ignore:The file stores no split")
@pytest.mark.parametrize(
    ("name", "format"),
    [
        *[("x.json", "bpe"), ("x.txt", "bpe"), ("tokenizer.bpe.json", "bpe")],
        *[("tokenizer.json", "huggingface"), ("X.TIKTOKEN", "tiktoken"), ("merges.txt", "gpt2")],
        *[("a b 猫.model", "minbpe"), ("x.tbpe", "tinybpe"), ("x.merges", "minbpe-hs")],
    ],
)
def test_the_name_chooses_the_format(name, format, tmp_path):
    NEW.save(tmp_path / name)
    assert formats.open_path(tmp_path / name, "gpt2").format == format


@pytest.mark.parametrize("name", ["vocab.txt", "tekken.json", "x.codes", "vocabulary.json"])
def test_a_name_never_gets_another_format_than_its_own(name, tmp_path):
    with pytest.raises(bpe.BpeError, match=r"not written|cannot hold"):
        NEW.save(tmp_path / name)
    assert not contents(tmp_path)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("m.model", "m.vocab"),
        ("m.json", "m.json"),
        ("vocab.json", "merges.txt"),
        ("vocab.json", "tokenizer_config.json"),
    ],
)
def test_a_file_that_is_no_tokenizer_is_spared(name, other, tmp_path):
    (tmp_path / other).write_text("words to learn")
    with pytest.raises(bpe.BpeError, match=f"overwrite .*{other}"):
        NEW.save(tmp_path / name)
    assert contents(tmp_path) == {other: b"words to learn"}


@pytest.mark.filterwarnings("ignore:The file stores no split")
@pytest.mark.parametrize("name", ["m.model", "m.tiktoken", "m.merges", "vocab.json"])
def test_an_earlier_tokenizer_is_replaced_unless_it_is_read_only(name, tmp_path):
    NEW.save(tmp_path / name)
    OLD.save(tmp_path / name)
    (tmp_path / name).chmod(0o444)
    with pytest.raises(bpe.BpeError, match="read-only"):
        NEW.save(tmp_path / name)
    assert bpe.load(tmp_path / name, "gpt2").merges == OLD.merges


def test_either_half_of_a_renamed_pair_finds_the_other(tmp_path):
    for name, data in zip(["a.json", "b.txt"], formats.write(NEW, "gpt2").values(), strict=False):
        (tmp_path / name).write_bytes(data)
    for path in (tmp_path / "a.json", tmp_path / "b.txt", tmp_path):
        assert bpe.load(path, "gpt2").merges == NEW.merges


def test_of_a_models_files_tokenizer_json_is_taken(tmp_path):
    OLD.save(tmp_path, "gpt2")
    NEW.save(tmp_path / "tokenizer.json")
    (tmp_path / "tokenizer_config.json").write_text('{"model_max_length": 1024}')
    assert bpe.load(tmp_path).merges == NEW.merges
    assert formats.read(list(contents(tmp_path).items())).tokenizer.merges == NEW.merges


def test_several_tokenizers_are_not_chosen_between(tmp_path):
    OLD.save(tmp_path / "a.json")
    NEW.save(tmp_path / "b.json")
    with pytest.raises(bpe.BpeError, match="several tokenizers"):
        bpe.load(tmp_path)


def test_bad_paths(tmp_path):
    for path, fault in [
        (tmp_path / "no/file", "[Nn]o (such|folder)"),
        ("", "not a path"),
        (3, "not a path"),
    ]:
        for action in (bpe.load, NEW.save):
            with pytest.raises(bpe.BpeError, match=fault):
                action(path)
    with pytest.raises(bpe.BpeError, match="holds no tokenizer"):
        bpe.load(tmp_path)


def failing_on_call(number, function, error):
    calls = iter(range(1, 100))

    def fail(*arguments):
        if next(calls) == number:
            raise error
        return function(*arguments)

    return fail


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize(("holder", "step"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize(("format", "call"), [("bpe", 1), ("gpt2", 1), ("gpt2", 2)])
@pytest.mark.parametrize("has_old_files", [True, False])
def test_an_interrupted_save_leaves_things_as_they_were(
    has_old_files, format, call, holder, step, error, tmp_path, monkeypatch
):
    if has_old_files:
        OLD.save(tmp_path, format)
    before = contents(tmp_path)
    monkeypatch.setattr(holder, step, failing_on_call(call, getattr(holder, step), error))
    with pytest.raises((KeyboardInterrupt, bpe.BpeError)):
        NEW.save(tmp_path, format)
    assert contents(tmp_path) == before


def test_a_process_that_dies_while_saving_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "mine.json"
    OLD.save(path)
    script = "import bpe, os, sys; os.fsync = lambda _: os._exit(9); "
    script += "bpe.train('abc', merges=1).save(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert bpe.load(path).merges == OLD.merges


@posix_only
def test_saving_keeps_a_link_and_the_files_mode(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    OLD.save(target)
    target.chmod(0o600)
    link.symlink_to(target)
    NEW.save(link)
    assert link.is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert bpe.load(target).merges == NEW.merges


@posix_only
def test_a_pipe_is_written_to_and_read_from():
    reading, writing = os.pipe()
    NEW.save(f"/dev/fd/{writing}", "minbpe")
    os.close(writing)
    assert bpe.load(f"/dev/fd/{reading}").merges == NEW.merges
    os.close(reading)


def test_files_are_utf8_in_any_locale(tmp_path):
    script = """\
import bpe
tokenizer = bpe.train("", merges=0, split="gpt2", special_tokens=["<|\\u7d42|>"])
for format in ("bpe", "huggingface", "gpt2", "minbpe", "tinybpe"):
    tokenizer.save(format + "/", format)
    print(bpe.load(format + "/").encode("<|\\u7d42|>", "allow"))
"""
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    command = [sys.executable, "-W", "ignore", "-c", script]
    printed = subprocess.check_output(command, cwd=tmp_path, env=ascii_locale, text=True)
    assert printed == "[256]\n" * 5


def test_the_error_names_the_file_that_cannot_be_written(tmp_path):
    (tmp_path / "x.vocab").mkdir()
    with pytest.raises(bpe.BpeError, match=r"x\.vocab' is a folder"):
        NEW.save(tmp_path / "x.model", "minbpe")
    assert contents(tmp_path) == {}
