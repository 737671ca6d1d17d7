"""A class's downloaded answers to lessons, marked again by `bpe grade`."""

import csv
import json
from pathlib import Path

import pytest
from planted import PAST_END, edited

from bpe import cli, grading
from bpe.display.spreadsheet import to_csv
from bpe.site.lesson_values import read_lessons, values_of
from bpe.site.lessons import OUR_LESSONS
from bpe.teaching.assignments.answers import to_compute
from bpe.teaching.assignments.reading import read_file
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.hand_ins.platforms import Student

HEADER = ["name", "lesson", "step", "title", "kind", "status", "answer", "tries", "saw answer"]
RIGHT = {"Pick": '"=·cat", with 4 bytes', "Count": "2,000", "Merge": "· + b"}


def hand_in(path, answers, status="right"):
    rows = [["Ann", "Cats", "1", title, "", status, text, "1", "no"] for title, text in answers]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(to_csv([HEADER, *rows]))


def grade(*work):
    assert cli.main(["grade", "work", *work, "-o", "marks.csv"]) == 0
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    return {row["submission"]: row for row in rows}


def test_answers_are_marked_again_whatever_their_status_says():
    hand_in("work/ann/a.csv", [*RIGHT.items(), ("Why", "=1+1,\nI think")], status="wrong")
    hand_in("work/bo/a.csv", [("Pick", "cat"), ("Count", "2000"), ("Gone", "1")])
    hand_in("work/cy/a.csv", [("Pick", "cat"), ("Pick", RIGHT["Pick"])])
    Path("work/di").mkdir()
    Path("work/di/a.csv").write_text("a,b\n1,2\n")
    rows = grade("--lesson", "cats.md")
    assert {name: row["points"] for name, row in rows.items()} == {
        "ann": "3",
        "bo": "1",
        "cy": "0",
        "di": "0",
    }
    assert [rows["bo"][title] for title in RIGHT] == ["fail", "pass", "not written"]
    assert "Why: “=1+1, I think”" in rows["ann"]["notes"]
    assert "calls a wrong answer to “Pick” right" in rows["bo"]["notes"]
    assert "no longer has the question “Gone”" in rows["bo"]["notes"]
    assert "is not a file from" in rows["di"]["notes"]


def test_a_spreadsheet_is_kept_from_spelling_the_choice_true_in_its_own_way():
    assert to_csv([["Ann", "True", "True story"]]).endswith(b"Ann,'True,True story\r\n")


def test_version_1_shares_a_lessons_points_among_its_questions():
    assert read_file(Path("lessons.md"))[1]["rules"]["points"] == {"cats.md": 5, "merges": None}
    hand_in("work/cats-ann-answers.csv", RIGHT.items())
    hand_in("work/cats-bo-answers (1).csv", [*RIGHT.items()][:2])
    assert [row["points"] for row in grade("--assignment", "lessons.md").values()] == ["5", "3.33"]


TASKS = """# Cats
## Task
~~~page
corpus-text: cat cat cow
train-merges: 2
~~~
### Question
~~~answer
task: tokens() == 1 and characters() == 3
~~~
## Code
### Question
~~~answer
lab: scratch/merge
~~~
"""


def page(text, **training):
    return {"settings": {"text": text, **training}, "chat": [], "sameTokenizer": not training}


@pytest.mark.parametrize(
    ("title", "work", "points", "is_checked"),
    [
        ("Task", page("cat"), 1, True),
        ("Task", page("cow"), 0, True),
        ("Task", page("cow", **{"corpus-text": "cow", "train-merges": "2"}), 1, True),
        ("Task", page("cat", **{"corpus-text": "cow", "train-merges": "2"}), 0, True),
        ("Task", page("cow", tokenizer="hf:some/model"), 0, False),
        ("Task", page("cow", tokenizer="cats.md"), 0, False),
        ("Task", page("cow", **{"corpus-text": "cow", "pattern": "."}), 0, False),
        ("Task", page("cow", merges="x"), 0, False),
        ("Task", [], 0, False),
        ("Code", {"a.py": edited("scratch")}, 1, True),
        ("Code", {"a.py": edited("scratch", *PAST_END)}, 0, True),
        ("Code", {"a.py": 1}, 0, False),
    ],
)
def test_a_task_and_a_stage_are_marked_from_their_work(title, work, points, is_checked):
    Path("cats.md").write_text(TASKS)
    Path("a.md").write_text("---\nassignment-format: 1\nlessons: cats\n---\n# A")
    row = ["", "Cats", "1", title, "", "right", "done", "1", "no", json.dumps(work)]
    Path("a.csv").write_bytes(to_csv([[*HEADER, "work"], row]))
    mark = grading.check("a.csv", assignment="a.md", isolated=False)
    assert (mark["points"], mark["out_of"]) == (points, 2)
    assert ("not checked" not in [stage["status"] for stage in mark["stages"]]) == is_checked


def test_a_file_without_the_column_work_gets_no_points_and_no_grade(capsys):
    Path("cats.md").write_text(TASKS)
    claims = [("Task", "text: cat"), ("Code", "passed")]
    hand_in("work/ann_12_501_answers.csv", claims)
    hand_in("work/bo_34_502_answers.csv", claims, status="wrong")
    row = grade("--lesson", "cats.md")["ann"]
    assert (row["Task"], row["Code"], row["points"]) == ("not checked", "not checked", "0")
    assert "calls “Task” right" in row["first failure"]
    export = "Student,ID,Section,BPE (7)\nPoints Possible,,,20\nAnn,12,A,\nBo,34,A,"
    Path("export.csv").write_text(export)
    line = "grade work --lesson cats.md --gradebook export.csv -o filled.csv"
    assert cli.main(line.split()) == 0
    assert Path("filled.csv").read_text() == export + "0.00"
    assert "enter the mark: 'Ann' gets 0.00 to 20.00." in capsys.readouterr().err


@pytest.mark.slow
def test_the_command_has_the_answers_to_all_our_lessons():
    ids = [path.stem.partition("-")[2] for path in OUR_LESSONS]
    rules = read_lessons({"kind": "lessons", "points": dict.fromkeys(ids)}, Path())
    asked = to_compute(rules, Submission(Student(""), []))
    fixed = (each for each in asked if each and not each["formulas"][0]["isLive"])
    values = [value for each in fixed for value in values_of(each)]
    assert len(values) > len(ids)
    assert [value for value in values if "error" in value] == []
