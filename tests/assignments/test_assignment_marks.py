"""The points that `bpe check`, `bpe grade` and `bpe.grading` give by an assignment."""

import csv
import json
from pathlib import Path

import pytest
from judging import short_inputs  # noqa: F401
from planted import PAST_END, edited

from bpe import BpeError, cli, grading

OTHER_TIES = edited("scratch", "max(counts, key", "max(sorted(counts), key")
IN_PLACE = edited("scratch", "    return merged", "    ids[:] = merged\n    return merged")
ANNS = "w e\nn e\nw i\nwi d\n"


def points(code, assignment="lab.md"):
    Path("work.py").write_text(code)
    mark = grading.check("work.py", assignment=assignment, isolated=False)
    assert mark["points"] == sum(stage["points"] for stage in mark["stages"])
    return {stage["id"]: stage["points"] for stage in mark["stages"]}


def test_json_is_the_record_of_the_function(capsys):
    Path("work.py").write_text(edited("scratch", *PAST_END))
    assert cli.main(["check", "work.py", "--assignment", "lab.md", "--json", "--no-isolation"]) == 1
    printed = json.loads(capsys.readouterr().out)
    assert printed == grading.check("work.py", assignment="lab.md", isolated=False)
    assert (printed["points"], printed["out_of"]) == (1, 6.5)
    assert [stage["status"] for stage in printed["stages"]] == ["pass", "fail", "fail"]


def test_the_tie_rule_and_the_cost_of_advice_are_the_assignments():
    usual = Path("lab.md").read_text().replace("tie-break: any\nadvice: fails\n", "")
    Path("usual.md").write_text(usual)
    assert points(OTHER_TIES)["train"] == 4
    assert points(OTHER_TIES, "usual.md")["train"] == 0
    assert points(IN_PLACE)["merge"] == 0
    assert points(IN_PLACE, "usual.md")["merge"] == 1.5


def test_any_tie_rule_excuses_nothing_else():
    assert points(OTHER_TIES.replace("256 + number", "257 + number"))["train"] == 0


def test_work_that_cannot_be_read_gets_no_points():
    Path("work.ipynb").write_text("{")
    mark = grading.check("work.ipynb", lab="scratch")
    assert (mark["points"], mark["out_of"], mark["files"]) == (0, 5, [])


def test_a_notebook_may_hold_the_cell_that_checks_it():
    sources = [edited("scratch"), "from bpe.grading import check\ncheck('work.ipynb')"]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    Path("work.ipynb").write_text(json.dumps({"cells": cells}))
    mark = grading.check("work.ipynb", lab="scratch", isolated=False)
    assert (mark["points"], mark["notes"]) == (5, [])


def test_each_list_is_marked_against_its_students_own_corpus():
    Path("work").mkdir()
    for name, text in {
        "a.txt": f"# name: Ann Lee\n{ANNS}",
        "ann lee.txt": ANNS,
        "b.txt": f"Name: 20261\r\n{ANNS}",
        "c.txt": "# name: Ann Lee\nw e\nn e\nl o\nlo we\n",
        "d.txt": f"# name: Ann Lee\n{ANNS}wid e\n",
        "e.txt": "# name: Ann Lee\n",
    }.items():
        Path("work", name).write_text(text, "utf-16" if name == "b.txt" else "utf-8")
    assert cli.main(["grade", "work", "--assignment", "by-hand.md", "-o", "marks.csv"]) == 0
    rows = [*csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())]
    assert [row["points"] for row in rows] == ["10", "10", "0", "5", "7.5", "0"]
    assert rows[2]["notes"].startswith("The corpus is that of '20261'.")


def test_check_prints_the_points(capsys):
    Path("ann.txt").write_text("# name: Ann Lee\nw e\n")
    assert cli.main(["check", "ann.txt", "--assignment", "by-hand.md"]) == 1
    assert capsys.readouterr().out.endswith("Points: 2.5 of 10\n")


def test_what_is_no_assignment_is_refused():
    Path("lesson.md").write_text("# Cats\n## Look\nHere.")
    Path("wrong.md").write_text(Path("lab.md").read_text().replace("train 4", "tran 4"))
    for given, words in [
        ({}, "either a lab or an assignment"),
        ({"assignment": "lesson.md"}, "is a lesson"),
        ({"assignment": "wrong.md"}, "wrong.md:4: There is no stage 'tran'"),
    ]:
        with pytest.raises(BpeError, match=words):
            grading.check("lab.md", **given)
