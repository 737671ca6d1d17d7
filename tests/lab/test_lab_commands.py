"""`bpe check` and `bpe grade`, on files as students and course sites make them."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from judging import short_inputs  # noqa: F401
from planted import PAST_END, SOLUTIONS, edited

import bpe
from bpe import cli
from bpe.display.spreadsheet import to_csv

RIGHT = SOLUTIONS["scratch_plain"]
WRONG = edited("scratch", *PAST_END)
HELPERS, _, REST = RIGHT.partition("def train")


def main(arguments):
    """Without isolation, which starts sooner and has tests of its own."""
    return cli.main([*arguments, "--no-isolation"])


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# def x("}, *code]})


def grade(folder="work"):
    Path("marks.csv").unlink(missing_ok=True)
    assert main(["grade", folder, "--lab", "scratch", "-o", "marks.csv", "--jobs", "2"]) == 0
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["submission"]: row for row in csv.DictReader(file)}


def test_check_reports_a_failure_and_its_status_says_so(capsys):
    write({"wrong.py": "print('\\x1b[2Jhi')\n" + WRONG})
    assert main(["check", "wrong.py", "--lab", "scratch"]) == 1
    assert capsys.readouterr().out.startswith(
        """\
Printed:  \\x1b[2Jhi
1. Count the pairs  pass
2. Merge one pair   fail
   Your merge reads one place past the end of the list.
   Input:    merge([97], (97, 97), 256)
   Expected: [97]
             [a]
   wrong.py, line 14, in merge
       if ids[i] == pair[0] and ids[i + 1] == pair[1]:
   IndexError: list index out of range
"""
    )


@pytest.mark.parametrize(
    "files",
    [
        {"my work.py": ("# é\n" + RIGHT).replace("\n", "\r\n").encode("utf-8-sig")},
        {"a.py": RIGHT.encode("utf-16")},
        {"a.py": f"from bpe import get_pairs, merge\ndef train{REST}", "bpe.py": HELPERS},
        {"a.ipynb": notebook("%pip install x\n!ls", "%%bash\nls -l", "a b c", f"%%time\n{RIGHT}")},
    ],
    ids=["windows", "utf-16", "two files", "notebook"],
)
def test_check_takes_files_as_they_are_saved(files, capsys):
    write(files)
    assert main(["check", next(iter(files)), "--lab", "scratch"]) == 0
    output = capsys.readouterr().out
    assert output.endswith("All 5 stages pass.\n")
    assert "imports `bpe`" not in output


def test_grade_gives_each_loose_file_and_folder_a_row(capsys):
    write(
        {
            "work/=1+1.py": WRONG,
            "work/Zoë.ipynb": notebook(HELPERS, f"def train{REST}"),
            "work/binary.py": bytes(range(256)),
            "work/borrowed.py": "from bpe.reference import merge",
            "work/exits.py": "import os\nos._exit(0)",
            "work/half.ipynb": notebook(RIGHT)[:100],
            "work/team/code/main.py": f"from .helpers import *\ndef train{REST}",
            "work/team/code/helpers.py": HELPERS,
            "work/team/.ipynb_checkpoints/main.py": WRONG,
            "work/__MACOSX/._a.py": "x",
            "work/notes.txt": "x",
            "work/README.md": "x",
        }
    )
    rows = grade()
    assert {name: row["stages passed"] for name, row in rows.items()} == {
        "'=1+1.py": "2",
        "binary.py": "0",
        "borrowed.py": "0",
        "exits.py": "0",
        "half.ipynb": "0",
        "notes.txt": "0",
        "team": "5",
        "Zoë.ipynb": "5",
    }
    wrong = rows["'=1+1.py"]
    assert (wrong["pairs"], wrong["merge"], rows["team"]["first failure"]) == ("pass", "fail", "")
    assert wrong["first failure"].startswith("Merge one pair: Your merge reads one place past")
    assert "imports `bpe`" in rows["borrowed.py"]["notes"]
    assert "not a whole Jupyter notebook" in rows["half.ipynb"]["first failure"]
    assert rows["notes.txt"]["other files"] == "notes.txt"
    assert "Skipped as no student's work: 'README.md'." in capsys.readouterr().err


def test_grade_reads_a_canvas_download():
    files = {
        "doejane_1234_500001_main-1.py": f"from helpers import *\ndef train{REST}",
        "doejane_1234_500002_helpers.py": HELPERS,
        "doejane_2345_500003_bpe.py": WRONG,
        "lee_min_LATE_3456_500004_hw_1.zip": zipped({"hw/bpe.py": RIGHT, "../up.py": "x = 1"}),
        "poe_4567_500005_report.pdf": "%PDF",
    }
    write({"submissions.zip": zipped(files)})
    assert main(["grade", "submissions.zip", "--lab", "scratch", "-o", "marks.csv"]) == 0
    rows = list(csv.reader(Path("marks.csv").read_text("utf-8").splitlines()))[1:]
    assert [(name, id, points) for name, id, *_, points in rows] == [
        *(("doejane", "1234", "5"), ("doejane", "2345", "2")),
        *(("lee_min", "3456", "5"), ("poe", "4567", "0")),
    ]
    assert (rows[2][-4], rows[3][-5]) == (
        "It was handed in late.",
        "There is no .py file and no notebook.",
    )


def test_grade_reads_a_moodle_download():
    write(
        {
            "work/Week 1/Jane Doe_11_assignsubmission_file_/bpe.py": RIGHT,
            "work/Week 1/Jane Doe_11_assignsubmission_onlinetext_/onlinetext.html": "Hello",
            "work/Week 1/李明_12_assignsubmission_file_work.py": WRONG,
            "work/Week 1/Al_13_assignsubmission_file/a.zip": zipped({"a.py": " " * 21_000_000}),
        }
    )
    rows = grade()
    marks = {name: (row["id"], row["stages passed"]) for name, row in rows.items()}
    assert marks == {"Al": ("13", "0"), "Jane Doe": ("11", "5"), "李明": ("12", "2")}
    assert "larger than 20 MB" in rows["Al"]["first failure"]


def test_names_stay_text_in_a_spreadsheet():
    names = ["=A1", "+1", "-x", "@a", "\t=b", "007", "1-2", "1e5", "a;=b", "a\r\n=c", "Ann 2"]
    written = to_csv([[name, "5"] for name in names]).decode("utf-8-sig").splitlines()
    assert [row.removesuffix(",5") for row in written] == [
        *("'=A1", "'+1", "'-x", "'@a", "' =b", "'007", "'1-2", "'1e5", "a;'=b", "a  =c", "Ann 2")
    ]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("check none.py --lab scratch", "Cannot read 'none.py'"),
        ("check work/empty --lab scratch", "no .py file"),
        ("grade work --corpus work/a.py", "how many merges"),
        ("grade work/a.py --lab scratch", "use bpe check"),
        ("grade work/empty --lab scratch", "nothing to mark"),
        ("grade work --lab scratch -o work/a.py", "would overwrite"),
        ("grade work --lab scratch --split gpt2", "has its own settings"),
        ("grade work --lab scratch -o no/marks.csv", "no folder"),
    ],
)
def test_a_wrong_path_gets_a_way_forward_and_replaces_nothing(line, words, capsys):
    write({"work/a.py": RIGHT, "work/empty/notes.txt": ""})
    assert main(line.split()) == 1
    assert words in capsys.readouterr().err
    assert Path("work/a.py").read_text() == RIGHT


def test_grade_marks_lists_of_merges_against_a_corpus():
    right = bpe.train("aaabdaaabac", merges=3, split="none")
    write(
        {
            "work/corpus.txt": "aaabdaaabac",
            "work/ann.txt": "My merges\n97 97\n256 97\n257 98",
            "work/bo/merges.txt": "[(97, 97), (97, 98), (256, 257)]",
            "work/bo/report.pdf": "%PDF",
            "work/cy.txt": "a a",
            "work/di/notes.txt": "I ran out of time.",
        }
    )
    right.save("work/ed.json")
    line = "grade work --corpus work/corpus.txt --merges 3 --split none -o work/marks.csv"
    assert main(line.split()) == 0
    edited = Path("work/marks.csv").read_bytes().replace(b"ed.json", b"ed (late)")
    Path("edited.csv").write_bytes(edited)
    assert main([*line.split()[:-1], "edited.csv"]) == 1
    assert Path("edited.csv").read_bytes() == edited
    _, *rows = csv.reader(Path("work/marks.csv").read_text("utf-8").splitlines())
    assert [(row[0], *row[3:5]) for row in rows] == [
        *(("ann.txt", "pass", "3"), ("bo", "fail", "1"), ("cy.txt", "fail", "1")),
        *(("di", "fail", "0"), ("ed.json", "pass", "3")),
    ]
    assert "'My merges'" in rows[0][6]
    assert "Expected [aa] + [a], got [a] + [b]." in rows[1][5]
    assert "the tie rule lowest-ids, 3 of 3 merges agree" in rows[1][5]
    assert "1 of 3 is too few" in rows[2][5]


def test_names_that_only_look_like_those_of_canvas_stay_apart_in_a_zipped_folder():
    names = ["hw_2026_0115_ann.py", "hw_2026_0115_bo.py"]
    write({"class.zip": zipped({f"class/{name}": "" for name in names})})
    assert list(grade("class.zip")) == names


def test_lists_share_a_mistake_only_if_it_has_the_same_place_and_cause():
    write({"corpus.txt": "aaabdaaabac", "work/a": "a b", "work/b": "a b\nd a", "work/c": "x y"})
    line = "grade work --corpus corpus.txt --merges 3 --split none -o m.csv --summary s.html"
    assert main(line.split()) == 0
    counts = re.findall(r"<b>(\d) of 3, in", Path("s.html").read_text("utf-8"))
    assert counts == ["2", "1"]
