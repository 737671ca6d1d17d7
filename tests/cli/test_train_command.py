"""`bpe train` gives the library's tokenizer, however the text comes in."""

import copy
import random
import re
from pathlib import Path

import pytest

import bpe
from bpe import formats
from bpe.cli import counting, processes
from bpe.inputs import documents
from bpe.splitting import named
from bpe.training.settings import settings_for

TEXT = "Call me Ishmael, café “猫”.\nSecond line\n\nEnd\n"


def trained(run, arguments, stdin=b""):
    result = run(f"train {arguments} -o out.json", stdin)
    assert result.status == 0, result.errors
    return learned(bpe.load("out.json"))


def learned(tokenizer):
    return tokenizer.merges, tokenizer.merge_counts, dict(tokenizer.special_tokens), tokenizer.split


@pytest.fixture
def small_blocks(monkeypatch):
    """So that a short file is read and shared out in many parts, cut inside characters too."""
    monkeypatch.setattr(documents, "BLOCK_BYTES", 1009)
    monkeypatch.setattr(counting, "_BATCH_BYTES", 5000)


@pytest.fixture
def long_text(moby_dick, udhr_texts):
    parts = [moby_dick[:8000], *(udhr_texts[code][:1000] for code in ("jpn", "hin", "tha"))]
    return "<|end of text|>".join(part.replace("\n", "\n\n", 9) for part in parts)


@pytest.mark.parametrize("seed", range(12))
def test_shared_counting_keeps_the_counts_and_their_order(monkeypatch, moby_dick, seed):
    """Whichever process takes which batch, and whenever it splits its words or hands them in."""
    chance = random.Random(seed)

    def map_at_random(worker, tasks, jobs):
        workers = [copy.deepcopy(worker) for _ in range(jobs)]
        return (chance.choice(workers)(task) for task in tasks)

    monkeypatch.setattr(processes, "map_apart", map_at_random)
    monkeypatch.setattr(counting, "_MOST_BATCHES_HELD", chance.choice([1, 4, 99]))
    monkeypatch.setattr("bpe.training.counting._CHARACTERS_BEFORE_WORDS", chance.choice([0, 900]))
    monkeypatch.setattr("bpe.training.counting._MOST_PENDING_WORDS", chance.choice([150, 10**6]))
    options = {"like": [None, None, "sentencepiece", "sennrich"][seed % 4]}
    texts = [moby_dick[at : at + chance.randrange(600)] for at in range(0, 20_000, 500)]
    settings = settings_for(None, None, 1, options)
    counts = counting._count_apart(settings, ([text] for text in texts), 3)
    assert [*counts.chunks.items()] == [*bpe.count(texts, **options).chunks.items()]


def test_the_summary_goes_to_standard_error(run):
    status, output, errors = run("train wiki.txt --vocab-size 259 --split none -o out.json")
    assert (status, output) == (0, b"")
    assert re.match(r"Learned 3 merges \(259 tokens\) in [\d.]+ s. Wrote out.json", errors)
    assert bpe.load("out.json").merges == [(97, 97), (256, 97), (257, 98)]
    assert run("train wiki.txt --merges 3 -o out.json --quiet") == (0, b"", "")


def test_verbose_prints_each_merge_with_its_count(run):
    assert run("train wiki.txt --merges 3 -v -o out.json").text.splitlines() == [
        "merge 1/3: (97, 97) -> 256 'aa' count 4",
        "merge 2/3: (256, 97) -> 257 'aaa' count 2",
        "merge 3/3: (257, 98) -> 258 'aaab' count 2",
    ]


def test_verbose_prints_each_round_of_unigram(run):
    Path("hugs.txt").write_text("hug 10\npug 5\npun 12\nbun 4\nhugs 5\n")
    line = "train hugs.txt --word-counts --like hf-course-unigram --vocab-size 14 -v -o out.json"
    result = run(line)
    assert result.text == "round 1: 15 pieces, loss 169.8, drops 1: 'ug' +0.0\n"
    assert "Learned 14 tokens" in result.errors


def test_progress_bars_are_for_a_terminal_only(run):
    line = "train wiki.txt --merges 3 -o out.json"
    assert re.search(r"(?s)Reading.*Merging.*Learned", run(line, terminal=["stderr"]).errors)
    assert "Merging" not in run(line).errors
    assert run("train wiki.txt --merges 0 -o out.json", terminal=["stderr"]).status == 0
    assert run(f"{line} -q", terminal=["stderr"]).errors == ""


@pytest.mark.parametrize(
    ("flags", "options"),
    [
        ("--split gpt2 --tie-break lowest-ids", {"split": "gpt2", "tie_break": "lowest-ids"}),
        (r"--pattern '\p{L}+'", {"pattern": r"\p{L}+"}),
        ("--min-count 2", {"min_count": 2}),
        ("--special End --special '<a b>'", {"special_tokens": ["End", "<a b>"]}),
        ("--special '<s>=256'", {"special_tokens": {"<s>": 256}}),
    ],
)
def test_each_flag_is_the_librarys_option(run, flags, options):
    with pytest.warns(bpe.BpeWarning, match="stopped after"):
        expected = learned(bpe.train(TEXT, 4096, **options))
    assert trained(run, f"--vocab-size 4,096 {flags}", TEXT.encode()) == expected


@pytest.mark.parametrize(("text", "merges"), [(b"ab", [(97, 98)]), (b"a", [])])
def test_running_out_of_pairs_is_a_note_and_no_failure(run, text, merges):
    status, _, errors = run("train --vocab-size 260 -o out.json", text)
    assert (status, errors.count("no pair is left")) == (0, 1)
    assert bpe.load("out.json").merges == merges


def test_each_file_is_a_document_and_options_may_stand_between(run):
    Path("-odd 名.txt").write_text("cab", "utf-8")
    expected = learned(bpe.train(["aaabdaaabac", "bd", "cab"], merges=9))
    assert trained(run, "wiki.txt --merges 9 - './-odd 名.txt'", b"bd") == expected
    assert run("train --merges 9 -o out.json -- wiki.txt - '-odd 名.txt'", b"bd").status == 0
    assert learned(bpe.load("out.json")) == expected


def test_a_folder_is_read_in_order_without_hidden_files_binaries_or_the_output(run):
    files = {
        "b.txt": b"cd",
        "a/z.md": b"ab",
        ".git/x": b"zz",
        "c.jpg": b"\xff\xd8\xff\xe0",
        "e": b"",
    }
    for name, data in files.items():
        Path("corpus", name).parent.mkdir(parents=True, exist_ok=True)
        Path("corpus", name).write_bytes(data)
    for _ in range(2):
        status, _, errors = run("train corpus --merges 9 -o corpus/out.json")
        assert status == 0
        assert re.search(r"Skipped .*c\.jpg.*an image", errors)
        assert bpe.load("corpus/out.json").merges == [(97, 98), (99, 100)]


def test_notes_on_many_files_are_abridged(run):
    Path("corpus").mkdir()
    for number in range(30):
        Path("corpus", str(number)).write_bytes(b"ab\r\n")
    errors = run("train corpus --merges 1 -o out.json").errors
    assert (errors.count("CRLF"), errors.count("20 more files")) == (10, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_windows_copy_trains_like_the_clean_file_unless_exact(run, encoding):
    data = TEXT.replace("\n", "\r\n").encode(encoding)
    assert trained(run, "--merges 30", data) == learned(bpe.train(TEXT, merges=30))
    assert "CRLF" in run("train --merges 30 -o out.json", data).errors
    exact = learned(bpe.train(data, merges=30, split="none"))
    assert trained(run, "--merges 30 --exact --split none", data) == exact


def test_an_old_encoding_gets_a_choice(run):
    data = "naïve café".encode("cp1252")
    status, _, errors = run("train --merges 9 -o out.json", data)
    assert status == 1
    assert re.search(r"--encoding windows-1252 +naïve café", errors)
    expected = learned(bpe.train("naïve café", merges=9))
    assert trained(run, "--merges 9 --encoding windows-1252", data) == expected


def test_word_counts_add_up_over_files(run):
    Path("a.csv").write_text("word,count\nhug,10\npug,5\npun,2\n")
    assert trained(run, "a.csv - --word-counts --merges 4", b"pun 10\nbun 4\nhugs 5")[1] == (
        [20, 16, 15, 12]
    )


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("split", named.NAMES)
def test_streaming_equals_reading_the_whole_file(run, long_text, split):
    data = long_text.replace("\n", "\r\n").encode("utf-16")
    whole = bpe.train(long_text, merges=300, split=split, special_tokens=["<|end of text|>"])
    flags = f"--merges 300 --split {split} --special '<|end of text|>'"
    assert trained(run, flags, data) == learned(whole)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("flags", ["", "--special '<|end of text|>' --exact", r"--pattern '\w+'"])
def test_several_processes_write_the_very_same_file(run, long_text, flags):
    Path("long.txt").write_bytes(long_text.encode() + b"\xff" * ("--exact" in flags))
    line = f"train long.txt wiki.txt long.txt --merges 300 {flags} -o -"
    alone = run(line)
    assert (alone.status, alone.data[:1]) == (0, b"{")
    assert run(f"{line} --jobs 3").data == alone.data


@pytest.mark.parametrize(
    "format", sorted(formats.FORMATS.keys() - {"bert-vocab", "sentencepiece", "subword-nmt"})
)
def test_training_straight_into_any_format(run, format):
    split = "gpt2" if format == "gpt2" else "none"
    assert run(f"train wiki.txt --merges 3 --split {split} --format {format} -o out/").status == 0
    assert run(f"encode out wiki.txt --split {split}").text == "258 100 258 97 99\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o wiki.txt wiki.txt", "would overwrite the corpus"),
        ("-o missing/out.json", "no folder 'missing'"),
        ("-o ''", "output is empty"),
        ("-o - --verbose", "--verbose needs standard output"),
        ("-o - --format gpt2", "two files"),
        ("-o out.json --format vocabulary-json", "cannot hold this tokenizer"),
        ("-o out.json - missing.txt", "Cannot read 'missing.txt'"),
        ("-o out.json --special '<s>' --special '<s>'", "given twice"),
        ("-o out.json --special ' '", "blank"),
        ("-o out.json --pattern '('", "not a valid regular expression"),
        ("-o out.json --word-counts --exact", "Leave out --exact"),
    ],
)
def test_a_mistake_shows_before_the_corpus_is_read(run, arguments, message, folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    status, _, errors = run(
        f"train --merges 1 {arguments}", b"%PDF-1.7, which reading would refuse"
    )
    assert status == 1
    assert message in errors
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_training_does_not_wait_on_a_keyboard(run):
    assert "Name files or folders" in run("train --merges 1 -o out", terminal=["stdin"]).errors
