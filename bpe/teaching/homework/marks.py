"""Marks a student's list of merges against a corpus, with the verdicts of Homework."""

from collections.abc import Sequence

from bpe.display import label
from bpe.errors import BpeError, quoted
from bpe.teaching.hand_ins.files import File, unpacked
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.homework import Marking, advice, headline, mark
from bpe.teaching.homework.lists.lookup import ReadPair
from bpe.teaching.homework.lists.written import MergeList
from bpe.teaching.homework.submission import read_submission
from bpe.teaching.marks import Comment, Mark, StageMark, owner
from bpe.training.held_corpus import HeldCorpus
from bpe.training.settings import Settings
from bpe.work import Work

_NO_LISTS = (".py", ".ipynb", ".pdf", ".doc", ".docx", ".html", ".png", ".jpg", ".jpeg")
_MOST_TRIED = 10


def is_merge_list(path: str) -> bool:
    """Whether it may be one. Lists and tokenizer files have all sorts of names."""
    return not path.lower().endswith(_NO_LISTS)


def mark_list(submission: Submission, corpus: HeldCorpus, settings: Settings) -> Work[Mark]:
    """Marks the best list among the files. Files that cannot be read get a mark too."""
    files = list(unpacked(submission.files))

    def marked(names: list[str], right: int, failure: Comment | None, notes: list[str]) -> Mark:
        stage: StageMark = {
            "id": "result",
            "title": "The merges",
            "status": "fail" if failure else "pass",
            "points": int(not failure),
            "out_of": 1,
            "failures": [failure] if failure else [],
            "advice": [],
        }
        return {
            "student": owner(submission.student),
            "files": names,
            "other_files": [file.path for file in files if file.path not in names],
            "points": stage["points"],
            "out_of": 1,
            "stages": [stage],
            "right": right,
            "summary": "The list is not right yet." if failure else "The list is right.",
            "first_failure": failure["sentence"] if failure else "",
            "error": None,
            "notes": notes,
            "printed": "",
        }

    try:
        lists = _read([file for file in files if is_merge_list(file.path)])
    except BpeError as error:
        return marked([], 0, {"sentence": str(error), "mistake": "", "evidence": ""}, [])
    marks = []
    for names, theirs in lists:
        marking = yield from mark(corpus, theirs, settings)
        notes = [f"There are {len(lists)} lists. The best was marked."] * (len(lists) > 1)
        if marking.skipped:
            line, text = marking.skipped[0]
            notes.append(
                f"Skipped as no merge: {len(marking.skipped):,}, from line {line}, {quoted(text)}."
            )
        right = min(marking.total, marking.expected or 0)
        if fault := marking.mismatch or marking.slip:
            right = fault.number - 1
        if marking.outcome == "right":
            return marked(names, right, None, [*notes, *filter(None, [advice(marking)])])
        mistake = f"{headline(marking)} {advice(marking) or ''}".strip()  # its place and its cause
        failure = Comment(sentence=_failure(marking), mistake=mistake, evidence="")
        marks.append(marked(names, right, failure, notes))
    return max(marks, key=lambda each: each["right"])


def _read(files: Sequence[File]) -> list[tuple[list[str], MergeList]]:
    """The files as one tokenizer if they are that, or else each that holds merges."""
    error = BpeError("There is no file that could hold merges.")
    lists = []
    for chosen in [files] * (1 < len(files) <= _MOST_TRIED) + [[file] for file in files]:
        try:
            theirs = read_submission([(file.path, file.contents()) for file in chosen])
        except BpeError as unreadable:
            error = unreadable
            continue
        lists.append(([file.path for file in chosen], theirs))
        if len(chosen) > 1 or len(lists) == _MOST_TRIED:
            break
    if not lists:
        raise error
    return lists


def _failure(marking: Marking) -> str:
    parts = [headline(marking)]
    if mismatch := marking.mismatch:
        ours = _pair(mismatch.ours) if mismatch.ours else "no pair"
        parts.append(f"Expected {ours}, got {_pair(mismatch.theirs)}.")
    parts.append(advice(marking) or "")
    if other := marking.other_settings:
        settings = f"the split {other.split} and the tie rule {other.tie_break}"
        if other.needs_convention:
            settings = f"the convention {other.convention}"
        parts.append(f"With {settings}, {other.matched:,} of {marking.total:,} merges agree.")
    return " ".join(filter(None, parts))


def _pair(pair: ReadPair) -> str:
    return " + ".join(f"id {p}" if isinstance(p, int) else f"[{label(p)}]" for p in pair)
