"""`bpe convert`, `bpe inspect`, `bpe curve` and `bpe diff`."""

import re
from pathlib import Path

import pytest

import bpe
from bpe import formats


def table(result):
    return [re.split(r" {2,}", line.strip()) for line in result.text.splitlines()]


@pytest.fixture
def plain():
    bpe.train("aaabdaaabac", merges=3, split="none").save("plain.json")


@pytest.mark.usefixtures("plain")
@pytest.mark.parametrize(
    "format", sorted(formats.FORMATS.keys() - {"bert-vocab", "sentencepiece", "subword-nmt"})
)
def test_converting_there_and_back_keeps_the_ids(run, format):
    split = "gpt2" if format == "gpt2" else "none"
    bpe.train("aaabdaaabac", merges=3, split=split).save("plain.json")
    assert run(f"convert plain.json --format {format} there/").status == 0
    assert run(f"convert there --split {split} -o back.json").status == 0
    assert bpe.load("back.json").encode("aaabdaaabac") == [258, 100, 258, 97, 99]
    assert run("diff there wiki.txt --split none").status == 0


@pytest.mark.usefixtures("plain")
@pytest.mark.parametrize(
    ("target", "format"),
    [
        ("a.tiktoken", "tiktoken"),
        ("a.model", "minbpe"),
        ("a.tbpe", "tinybpe"),
        ("a.merges", "minbpe-hs"),
        ("tokenizer.json", "huggingface"),
        ("a.json", "bpe"),
        ("a.model --format huggingface", "huggingface"),
    ],
)
def test_the_name_chooses_the_format_unless_one_is_given(run, target, format):
    assert f"(format: {format})" in run(f"convert plain.json {target}").errors
    assert ["format", format] in table(run(f"inspect {target.split()[0]} --split none"))


@pytest.mark.parametrize(
    "line",
    [
        "train wiki.txt --merges 1",
        "convert w.json",
        "extend w.json wiki.txt --tokens 1",
        "prune w.json wiki.txt --vocab-size 257",
    ],
)
def test_every_command_chooses_the_format_by_one_rule(run, line):
    for output, format in {"a/": "bpe", "b": "bpe", "tokenizer.json": "huggingface"}.items():
        assert f"(format: {format})" in run(f"{line} -o {output}").errors
    assert run(f"{line} -o model --format huggingface").status == 0
    assert Path("model/tokenizer_config.json").exists()


def test_a_name_of_two_formats_gives_the_reason_of_each(run):
    errors = run("train wiki.txt --model unigram --vocab-size 300 -o a.model").errors
    assert "minbpe format cannot" in errors
    assert "SentencePiece format cannot" in errors


def test_converting_in_a_pipe(run, folder):
    theirs = run("convert w.json - --format huggingface").data
    assert run("encode - --special allow --text 'aaab<t>'", theirs).text == "258 260\n"
    assert sorted(path.name for path in folder.iterdir()) == ["w.json", "wiki.txt"]


def test_what_a_format_leaves_out_is_said_and_what_it_would_change_is_refused(run):
    assert "special tokens" in run("convert w.json w.tiktoken").errors
    status, _, errors = run("convert w.json out.json --format vocabulary-json")
    assert (status, Path("out.json").exists()) == (1, False)
    assert "cannot hold this tokenizer" in errors


def test_inspecting(run):
    assert table(run("inspect w.json"))[:-1] == [
        ["format", "bpe"],
        ["vocabulary size", "259"],
        ["merges", "3"],
        ["split", "none"],
        ["tie rule", "first"],
        ["template", "259 TEXT"],
        ["longest token", "258 'aaab' (4 bytes)"],
        ["special tokens", "2"],
        ["259 '<s>'"],
        ["260 '<t>'"],
    ]
    vocabulary = run("inspect w.json --vocab").text.splitlines()
    assert vocabulary[255:] == [
        "255\tb'\\xff'",
        "256\t'aa'",
        "257\t'aaa'",
        "258\t'aaab'",
        "259\t'<s>'",
        "260\t'<t>'",
    ]
    assert run("inspect w.json --merges").text.startswith("(97, 97) -> 256\t'a' + 'a'\tcount 4\n")


def test_the_curve_of_the_corpus(run):
    assert table(run("curve wiki.txt --merges 0,1,3 --split none")) == [
        ["merges", "vocabulary size", "tokens", "bytes per token", "round trip", "longest token"],
        ["0", "256", "11", "1.00", "ok", "-"],
        ["1", "257", "9", "1.22", "ok", "'aa'"],
        ["3", "259", "5", "2.20", "ok", "'aaab'"],
    ]


@pytest.mark.parametrize("flag", ["--sample", "--sample-file"])
def test_each_row_of_a_curve_is_what_training_to_it_gives(run, moby_dick, flag):
    corpus, sample = moby_dick[:8000], "Call me Ishmael, 猫."
    Path("sample.txt").write_text(sample, "utf-8")
    line = f"curve - {flag} '{sample if flag == '--sample' else 'sample.txt'}' --split none"
    rows = table(run(f"{line} --merges 0,10,40,100", corpus.encode()))[1:]
    assert [int(row[2]) for row in rows] == [
        len(bpe.train(corpus, merges=merges, split="none").encode(sample))
        for merges in (0, 10, 40, 100)
    ]


def test_a_curve_says_when_pairs_run_out_and_refuses_a_files_name_as_its_sample(run):
    assert "after 7 of 500 merges" in run("curve wiki.txt --merges 500").errors
    status, _, errors = run("curve wiki.txt --sample wiki.txt")
    assert (status, "--sample-file" in errors) == (1, True)


def test_a_curve_says_when_it_measured_the_training_text(run):
    assert "of the training text" in run("curve wiki.txt --merges 1").errors
    assert run("curve wiki.txt --merges 1 --sample abc").errors == ""


def test_a_curve_encodes_each_document_alone(run):
    assert table(run("curve - --merges 1", b"id,text\n1,aba\n2,bab\n3,a\n4,b\n"))[1][2] == "6"


def test_homework_that_agrees(run):
    result = run("diff w.json wiki.txt")
    assert (result.status, result.text) == (0, "All 3 merges agree with ours.\n")


def test_homework_with_another_tie_rule(run):
    result = run("diff - wiki.txt --split none", b"[(97, 97), (97, 98), (256, 257)]")
    assert result.status == 1
    assert result.text.splitlines() == [
        "Merge 2 of 3 is the first that differs.",
        "  ours:   'aa' + 'a', count 2",
        "  theirs: 'a' + 'b', count 2",
        "With --split none --tie-break lowest-ids, all 3 merges agree.",
    ]


def test_homework_that_nothing_explains(run):
    assert run("diff - wiki.txt", b"a c").text.splitlines()[2:] == [
        "  theirs: 'a' + 'c', count 1",
        "No other tie rule or named split explains it.",
    ]


def test_homework_on_word_counts(run):
    Path("words.txt").write_text("low x5, lower x2, widest x3, newest x6")
    result = run("diff - words.txt --word-counts --split whitespace", b"s t\ne st\no w\nl ow")
    assert "--split whitespace --tie-break greatest-bytes, all 4" in result.text


@pytest.mark.parametrize(
    "listing", ["train wiki.txt --merges 3 -v -o x", "inspect w.json --merges"]
)
def test_our_own_listings_are_lists_of_merges(run, listing):
    assert run("diff - wiki.txt", run(listing).data).text == "All 3 merges agree with ours.\n"


def test_a_second_tokenizer_in_place_of_the_corpus_is_pointed_out(run):
    assert "looks like a tokenizer" in run("diff w.json w.json").errors


@pytest.mark.parametrize(
    ("merges", "flags", "status", "words"),
    [
        (b"97 97", "--merges 3", 1, "right so far, but 1 of 3"),
        (b"97 97", "--vocab-size 259", 1, "right so far, but 1 of 3"),
        (b"merge 1/3: (97, 97) -> 256", "", 1, "right so far, but 1 of 3"),
        (b"a a, aa a, aaa b", "--merges 2", 1, "right so far, but 3 of 2"),
        (b"a a, aa a, aaa b", "--merges 99 --min-count 2", 0, "All 3 merges agree"),
        (b"97 97\n257 98", "", 1, "Merge 2 of 3 is the first that differs: it is missing"),
        (b"(97, 97); (1, 2); (3, 4)", "", 1, "Merge 2 of 3 is the first that differs."),
        (b"97 97\n300 1", "", 1, "theirs: unknown id 300"),
    ],
)
def test_homework_passes_only_if_it_is_whole(run, merges, flags, status, words):
    result = run(f"diff - wiki.txt --split none {flags}", merges)
    assert result.status == status
    assert words in result.text


def test_the_reading_of_homework_is_shown(run):
    merges = b"My merges\n(97, 97) (256, 97)"
    assert run("diff - wiki.txt", merges).errors.splitlines() == [
        "bpe: note: Read 2 merges: 'a' + 'a', 'aa' + 'a'.",
        "bpe: note: Skipped on line 1, as no merge: 'My merges'.",
        "bpe: note: To check that the list is complete, give --merges or --vocab-size.",
    ]
    assert table(run("diff - wiki.txt --verbose", merges))[:4] == [
        ["line", "read as", "written"],
        ["1", "(skipped)", "My merges"],
        ["2", "'a' + 'a'", "(97, 97)"],
        ["2", "'aa' + 'a'", "(256, 97)"],
    ]


def test_a_glob_that_names_the_merges_again_does_not_make_them_corpus(run):
    assert run("diff w.json w.json wiki.txt").status == 0


@pytest.mark.parametrize("line", ["curve corpus --merges 1", "diff w.json corpus"])
def test_the_notes_on_a_large_folder_are_abridged(run, line):
    Path("corpus").mkdir()
    Path("corpus/text").write_bytes(b"aaabdaaabac")
    for number in range(25):
        Path(f"corpus/{number}.jpg").write_bytes(b"\xff\xd8\xff\xe0")
    assert "15 more files were changed or skipped" in run(line).errors
