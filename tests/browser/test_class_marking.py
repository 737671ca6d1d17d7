"""Marking a class in the page, from the course site's download to its gradebook."""

import io
import zipfile

from planted import PAST_END, SOLUTIONS, edited
from playground_page import upload
from playwright.sync_api import expect

from bpe.cli import main

RIGHT = SOLUTIONS["scratch_plain"]
WRONG = edited("scratch", *PAST_END)
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
TRANSFER = """files => {
  const transfer = new DataTransfer();
  for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
  return transfer;
}"""
EXPORT = """\
Student,ID,Section,Quiz (11),BPE (12)
    Points Possible,,,5.00,20.00
"Doe, Jane",12,A,4.00,{}
"Lee, Min",34,A,,{}
"Poe, Ed",56,A,,
"""


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_download_and_an_export_give_what_the_command_gives(visit, tmp_path):
    download = zipped(
        {
            "doejane_12_501_bpe.py.txt": f"# Zoë's répétition\n{WRONG}".encode("cp1252"),
            "leemin_LATE_34_502_hw.zip": zipped({"hw/bpe.py": RIGHT, "hw/report.pdf": "%PDF-"}),
            "new_78_503_hw.zip": b"PK, and no more",
        }
    )
    app = visit(view="lab").press("Mark a class")
    files = [upload("submissions.zip", download), upload("export.csv", EXPORT.format("", ""))]
    dropped = [[each["name"], list(each["buffer"])] for each in files]
    target = app.window.get_by_text("Drop your students'")
    target.dispatch_event("drop", {"dataTransfer": app.page.evaluate_handle(TRANSFER, dropped)})
    expect(app.window.get_by_text("Found 3 students, from Canvas.")).to_be_visible()
    app.button("Stop").click()
    expect(app.window.get_by_text("stopped after")).to_be_visible()
    expect(app.button("Download the marks")).to_have_count(0)
    assert [row[0] for row in app.table("Marks")] == ["doejane", "leemin", "new"]

    app.press("Mark the rest").choose("Column", "BPE (12)")
    app.view("Encode").view("Lab")  # the column stays chosen
    expect(app.region("The class")).to_contain_text("1 × Your merge reads one place past the end")
    expect(app.region("Gradebook")).to_contain_text("enter their marks yourself: 'new' gets 0.00")
    filled = app.save(app.button("Download the filled gradebook"), tmp_path)
    assert filled.read_text() == EXPORT.format("8.00", "20.00")
    app.page.reload()
    expect(app.settle().region("Gradebook")).to_contain_text("export.csv")

    (own := tmp_path / "command").mkdir()
    (own / "a.zip").write_bytes(download)
    outputs = {"-o": "marks.csv", "--summary": "summary.html", "--feedback": "feedback.zip"}
    flags = [part for flag, name in outputs.items() for part in (flag, str(own / name))]
    assert main(["grade", str(own / "a.zip"), "--lab", "scratch", *flags]) == 0
    for button in ("Download the marks", "Summary of the class"):
        saved = app.save(app.button(button), tmp_path)
        assert saved.read_bytes() == (own / saved.name).read_bytes()
    saved = app.save(app.button("Feedback for each student"), tmp_path)
    with zipfile.ZipFile(saved) as pages, zipfile.ZipFile(own / saved.name) as expected:
        assert list(map(pages.read, expected.namelist())) == list(
            map(expected.read, expected.namelist())
        )


def test_a_doubtful_folder_is_asked_about(visit, page, tmp_path):
    app = visit(view="homework", corpus="wikipedia")
    page.get_by_text("For instructors: mark a whole class").click()
    lists = dict.fromkeys(["ann.txt", "late/bo.txt", "late/cy.txt"], "97 97")
    app.open_files("lab-class-files", upload("class.zip", zipped(lists)))
    expect(page.get_by_role("alert")).to_contain_text("That gives 2 students: 'ann.txt', 'late'.")
    assert [row[0] for row in app.press("Several students").table("Marks")] == list(lists)
    assert page.evaluate(ASKS_BEFORE_LEAVING)
    app.save(app.button("Download the marks"), tmp_path)
    assert not page.evaluate(ASKS_BEFORE_LEAVING)


def test_the_editor_opens_a_zip_of_several_files_and_keeps_them(visit, page):
    helpers, _, rest = WRONG.partition("def train")
    files = {"hw/main.py": f"from helpers import *\ndef train{rest}", "hw/helpers.py": helpers}
    app = visit(view="lab").open_files("lab-file", upload("hw.zip", zipped(files)))
    app.choose("File", "hw/main.py").press("Run")
    expect(app["lab-result"]).to_have_text("2 of 5 stages pass.")
    app.press("Line 13 of hw/helpers.py, in merge")
    expect(page.locator(".cm-fault")).to_contain_text("if ids[i] == pair[0]")
    app.write_code(RIGHT.partition("def train")[0]).settle().page.reload()
    expect(app.settle().press("Run")["lab-result"]).to_have_text("All 5 stages pass.")
