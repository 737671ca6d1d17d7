"""What `bpe grade` makes of a class's marks: gradebooks, feedback and the summary."""

import re
import zipfile
from pathlib import Path

import pytest
from planted import PAST_END, SOLUTIONS, edited

from bpe import BpeError, cli
from bpe.teaching.gradebooks.gradebook import Gradebook
from bpe.teaching.hand_ins.files import in_memory
from bpe.teaching.hand_ins.platforms import Student
from bpe.teaching.marks import owner

CANVAS = """\ufeff\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),"BPE, part 1 (12)",Final Score\r
,,,,,,Manual Posting\r
    Points Possible,,,,,5.00,20.00,(read only)\r
"Doe, Jane",12,0034,jd,A,4.00,{},80.00\r
"Doe, Jane",34,0012,"jd2",A,,{},\r
"Poe, ""Ed"" =1",56,,ep,A,,,\r
"""
MOODLE = """\
ID,"Vollständiger Name",Matrikelnummer,Abteilung,Status,Bewertung,Bestwertung,\
"Bewertung kann geändert werden","Zuletzt geändert (Bewertung)","Feedback als Kommentar"
Teilnehmer/in11,"Zoë O'Neil",,7,Abgegeben,{},"10,00",Ja,-,"Zwei
Zeilen, ""zitiert"" "
Teilnehmer/in12,"Bo Li",,7,"Keine Abgabe",,"10,00",Ja,-,
"""


def mark(name, platform, id, points):
    stages = [{"points": points, "out_of": 3, "status": "fail", "failures": []}]
    student = owner(Student(name, platform, id))
    about = {"student": student, "files": ["a.py"], "notes": []}
    return about | {"stages": stages, "points": points, "out_of": 3}


def filled(text, *marks, column=None):
    gradebook = Gradebook(in_memory("export.csv", text.encode()))
    data, _, notes = gradebook.fill([mark(*each) for each in marks], gradebook.choose(column))
    return data.decode(), "\n".join(notes)


@pytest.mark.parametrize("column", ["BPE, part 1 (12)", "bpe, part 1", "12"])
def test_canvas_changes_only_in_the_cells_of_matched_ids(column):
    marks = [("doejane", "Canvas", "34", 3), ("doejane", "Canvas", "12", 2)]
    marks += [("Poe, Ed", None, "", 3), ("poeed", "Moodle", "56", 1), ("new", "Canvas", "9", 0)]
    text, notes = filled(CANVAS.format("", ""), *marks, column=column)
    assert text == CANVAS.format("13.33", "20.00")
    assert "yourself: 'Poe, Ed' gets 20.00, 'poeed' gets 6.67, 'new' gets 0.00." in notes
    assert """stay as they were: 'Poe, "Ed" =1'.""" in notes


def test_an_excused_student_stays_excused_and_a_replaced_mark_is_told():
    marks = [("a", "Canvas", "12", 0), ("b", "Canvas", "34", 3)]
    text, notes = filled(CANVAS.format("EX", "7.50"), *marks, column="12")
    assert text == CANVAS.format("EX", "20.00")
    assert "kept: 'Doe, Jane' has 'EX'" in notes
    assert "had 7.50 and gets 20.00" in notes


def test_canvas_with_semicolons_decimal_commas_and_names_apart():
    export = "LastName;FirstName;ID;Section;BPE (1)\n Points Possible;;;;1.500,00\nDoe;Jo;5;A;"
    assert filled(export, ("doejo", "Canvas", "5", 1))[0] == export + "500,00"


@pytest.mark.parametrize("name", ["Zoë ONeil", "Zoe\u0308 O'Neil", "Teilnehmerin"])
def test_moodle_in_another_language(name):
    text, notes = filled(MOODLE.format(""), (name, "Moodle", "11", 2), ("Team", "Moodle", "12", 3))
    assert text == MOODLE.format('"6,67"')
    assert "yourself: 'Team' gets 10.00" in notes


@pytest.mark.parametrize("marker", ["", "Dr Wu,"])
def test_each_member_of_a_moodle_team_gets_its_mark(marker):
    teams = ["R&D_1", "R&D_2", "R&D_1", "1.1", "11"]

    def worksheet(*grades):
        rows = (
            f"Participant {at},Name {at},Submitted,{team},{marker}{grade},6.00,Yes,-"
            for at, (team, grade) in enumerate(zip(teams, grades, strict=True), 1)
        )
        return "\n".join([f"ID,Name,Status,Group,{marker and 'Marker,'}Grade,Max,Open,Date", *rows])

    marks = [("RD 1", "Moodle", "2", 3), ("RD 2", "Moodle", "1", 1), ("11", "Moodle", "7", 2)]
    text, notes = filled(worksheet(*[""] * 5), *marks)
    assert text == worksheet("6.00", "2.00", "6.00", "", "")
    assert "yourself: '11' gets 4.00" in notes


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        (CANVAS, None, r"several columns.*--column: 'Quiz \(11\)', 'BPE, part 1 \(12\)'\."),
        (CANVAS, "Final Score", "no column called"),
        (CANVAS, "Quiz", "No submission has the id"),
        (MOODLE.replace("10,00", "gut\nschlecht").format(""), None, "no column with a maximum"),
        ("First name,Last name,ID number,BPE\nJo,Doe,11,-\n", None, "is neither"),
        ("", None, "is neither"),
    ],
)
def test_what_cannot_be_filled_in_is_refused(text, column, words):
    with pytest.raises(BpeError, match=words):
        filled(text, ("Jo Doe", "Moodle", "12", 3), column=column)


def test_from_a_download_to_the_gradebook_the_feedback_and_the_summary(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    wrong = edited("scratch", *PAST_END)
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.writestr("doejane_12_501_<i>jane.py", wrong)
        archive.writestr("doejane_LATE_34_502_bpe.py", SOLUTIONS["scratch_plain"])
        archive.writestr("new_78_503_new.py", wrong)
    Path("export.csv").write_bytes(CANVAS.format("", "").encode())
    line = "grade submissions.zip --lab scratch --no-isolation --gradebook export.csv -o filled.csv"
    line += " --marks marks.csv --feedback pages.zip --summary class.html"
    assert cli.main(line.split()) == 1
    assert sorted(path.name for path in Path().iterdir()) == ["export.csv", "submissions.zip"]
    assert cli.main([*line.split(), "--column", "12"]) == 0
    assert Path("filled.csv").read_bytes().decode() == CANVAS.format("8.00", "20.00")
    assert "enter their marks yourself: 'new' gets 8.00" in capsys.readouterr().err
    assert len(Path("marks.csv").read_text("utf-8").splitlines()) == 4

    with zipfile.ZipFile("pages.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    starts = ["doejane_12_501", "doejane_LATE_34_502", "new_78_503"]
    assert list(pages) == [f"{start}_feedback.html" for start in starts]
    own = pages["doejane_12_501_feedback.html"]
    for words in (
        "2 of 5 points",
        "one place past the end",
        "merge([97], (97, 97), 256)",
        "&lt;i&gt;",
    ):
        assert words in own
    assert not re.search("<i>|new.py", own)

    summary = Path("class.html").read_text("utf-8")
    assert "<td>Count the pairs<td>3 of 3<tr><td>Merge one pair<td>1 of 3" in summary
    assert re.findall(r"<b>(\d) of 3.*?</b> (.*?)</p>", summary) == [
        ("2", "Your merge reads one place past the end of the list.")
    ]
    assert not re.search(r"jane|new\.py", summary)


def test_unread_work_gets_no_grade_and_a_copied_file_is_pointed_out(tmp_path, capsys):
    (assignment := tmp_path / "a.md").write_text(
        "---\nassignment-format: 1\nmerges: 1\nword-counts: aaa 1\n---\n# A"
    )
    (work := tmp_path / "work").mkdir()
    (work / "ann_12_501_merges.txt").write_text("# name: Ann Lee\na a")
    (work / "bo_34_502_merges.txt").write_text("# name: ann  lee\na a")
    (work / "ed_56_503_merges.jpg").write_bytes(b"\xff\xd8\xff")
    (export := tmp_path / "export.csv").write_bytes(CANVAS.format("", "").encode())
    line = [work, "--assignment", assignment, "--gradebook", export, "--column", "12"]
    assert cli.main(["grade", *map(str, line), "-o", str(tmp_path / "filled.csv")]) == 0
    assert (tmp_path / "filled.csv").read_bytes() == CANVAS.format("20.00", "20.00").encode()
    notes = capsys.readouterr().err
    assert "may be a copy: 'ann' and 'bo'." in notes
    assert "Look at those, and enter the mark: 'Poe" in notes


def test_points_that_a_missing_package_cost_are_pointed_out(tmp_path, capsys):
    source = "import absent_package\ndef get_pairs(ids):\n    return absent_package.count(ids)"
    (tmp_path / "doejane_12_501_bpe.py").write_text(source)
    (export := tmp_path / "export.csv").write_text(CANVAS.format("", ""), "utf-8", newline="")
    line = ["grade", str(tmp_path), "--lab", "scratch", "--no-isolation", "--column", "12"]
    assert cli.main([*line, "--gradebook", str(export)]) == 0
    assert "so check their work: 'Doe, Jane'." in capsys.readouterr().err


def test_a_doubtful_folder_stops_the_command_until_it_is_told(tmp_path, capsys):
    (tmp_path / "late").mkdir()
    for name in ("ann.py", "late/bo.py", "late/cy.py"):
        (tmp_path / name).write_text("")
    line = ["grade", str(tmp_path), "--lab", "scratch", "--no-isolation"]
    assert cli.main(line) == 1
    assert "--folder-holds one gives 2 students: 'ann.py', 'late'" in capsys.readouterr().err
    assert cli.main([*line, "--folder-holds", "several"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 4
