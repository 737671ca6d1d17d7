"""The program of a Gradescope package. Its setup.sh and its run_autograder both start it."""

import json
import sys
from pathlib import Path

from bpe import grading, limits
from bpe.cli.check import written
from bpe.errors import BpeError
from bpe.isolation.runtime import fetched_runtime
from bpe.teaching.hand_ins.disk import files_of_class
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.hand_ins.platforms import Student
from bpe.teaching.marks import Mark, StageMark

# By default a run has 768 MB, half a core and ten minutes. Deno and this program may take 450 MB.
_MEMORY_BYTES = 250 * limits.MB
_SECONDS = 4 * limits.LAB_SECONDS


def main(assignment: str, root: str = "") -> None:
    """The student's code runs in isolation, and only this program writes the results."""
    _, rules = grading.find_rules(None, assignment)
    if not root:  # to mark nothing downloads what the right answers need
        fetched_runtime()
        grading.mark(rules, Submission(Student(""), []))
        return
    about = Path(root, "submission_metadata.json")
    user, *_ = (json.loads(about.read_bytes()).get("users") if about.exists() else None) or [{}]
    student = Student(user.get("name") or "", id=str(user.get("sid") or ""))
    submission = Submission(student, files_of_class(Path(root, "submission")))
    mark = grading.mark(rules, submission, _SECONDS, _MEMORY_BYTES)
    Path(root, "results/results.json").write_text(json.dumps(results(mark), indent=2))


def results(mark: Mark) -> dict[str, object]:
    lines = [mark["summary"], *([written(mark["error"])] if mark["error"] else []), *mark["notes"]]
    lines += [f"Marked: {', '.join(mark['files'])}"] * bool(mark["files"])
    return {
        "score": mark["points"],
        "output": "\n".join(lines),
        "output_format": "text",
        "tests": [_test(number, stage) for number, stage in enumerate(mark["stages"], 1)],
    }


def _test(number: int, stage: StageMark) -> dict[str, object]:
    advice = (f"Advice: {written(each)}" for each in stage["advice"])
    return {
        "name": stage["title"],
        "number": str(number),
        "score": stage["points"],
        "max_score": stage["out_of"],
        "status": "passed" if stage["status"] == "pass" else "failed",
        "output": "\n".join([*map(written, stage["failures"]), *advice]),
        "output_format": "text",
        "visibility": "visible",
    }


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except BpeError as error:  # no fault of the student's, so it must not become a score of 0
        sys.exit(str(error))
