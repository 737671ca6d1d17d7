"""Merges that a student works out by hand: their corpus, the right answer, and the mark."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from bpe.errors import BpeError, quoted
from bpe.inputs import decode_document
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.teaching.assignments.rules import ByHandRules
from bpe.teaching.hand_ins.files import File, in_memory, unpacked
from bpe.teaching.hand_ins.grouping import Submission
from bpe.teaching.homework.marks import is_merge_list, mark_list
from bpe.teaching.marks import Mark, rounded
from bpe.training.conventions import CONVENTIONS
from bpe.training.held_corpus import HeldCorpus
from bpe.training.options import TIE_RULES
from bpe.training.settings import Settings, settings_for
from bpe.training.word_marks import WORD_MARKS
from bpe.work import Work, finish

CORPORA = ("corpus-text", "word-counts", "words")
OPTIONS = ("like", "split", "tie-break", "alphabet", "word-marks", "min-count")
OWN_COUNTS = range(2, 10)

_NAME_LINE = re.compile(r"(?im)^[ \t#]*name[ \t]*:[ \t]*(\S[^\r\n]*)")


class RightMerge(NamedTuple):
    left: bytes
    right: bytes
    frequency: int


def settings_of(rules: ByHandRules) -> Settings:
    given = rules["training"]
    options: dict[str, Any] = {name.replace("-", "_"): given.get(name) for name in OPTIONS}
    options["min_count"] = options["min_count"] and int(options["min_count"])
    return settings_for(None, None, rules["merges"], options)


def corpus_of(rules: ByHandRules, student: str) -> str | dict[str, int]:
    """Work that was handed in is marked against this, so its result must never change."""
    given = rules["training"]
    if "corpus-text" in given:
        return given["corpus-text"]
    if "word-counts" in given:
        return parse_word_counts(given["word-counts"])
    name = " ".join(unicodedata.normalize("NFKC", student).casefold().split())
    drawn = sorted(
        (sha256(f"{name}\n{word}".encode(errors="replace")).digest(), word)
        for word in set(given["words"].split())
    )
    return {
        word: OWN_COUNTS[digest[-1] % len(OWN_COUNTS)]
        for digest, word in drawn[: rules["ownWords"]]
    }


def right_merges(rules: ByHandRules, student: str) -> list[RightMerge]:
    settings = settings_of(rules)
    trainer = settings.merge_trainer(finish(HeldCorpus(corpus_of(rules, student)).count(settings)))
    return [
        RightMerge(trainer.tokens[step.pair[0]], trainer.tokens[step.pair[1]], step.frequency)
        for step in trainer.train()
        if step
    ]


def task_in_words(rules: ByHandRules) -> str:
    """All that a student must know beside the corpus."""
    settings, given = settings_of(rules), rules["training"]
    marks = " and ".join(map(str, WORD_MARKS[settings.word_marks].on_symbols.values()))
    method = (
        f"Start from {'bytes' if settings.alphabet == 'bytes' else 'characters'}, and use the "
        f"split “{settings.splitter.name}”."
    ) + f" Mark words with {marks}, by the rule “{settings.word_marks}”." * bool(marks)
    if given.keys() & OPTIONS == {"like"}:
        course = CONVENTIONS[given["like"]]
        method = f"Use the method “{course.title}”. {course.summary}"
    sentences = [
        f"Work out the first {rules['merges']} merges." if rules["merges"] > 1 else "Merge once.",
        method,
        f"In a tie, take {TIE_RULES[settings.tie_break].meaning}.",
        f"Stop if no pair occurs {settings.min_count} times." * (settings.min_count > 1),
    ]
    return " ".join(filter(None, sentences))


def mark_by_hand(rules: ByHandRules, submission: Submission) -> Work[Mark]:
    """Each merge before the first wrong one earns its share of the points."""
    files, named = _without_names(submission)
    student = submission.student
    names = named[:1] or [*filter(None, [student.id]), PurePosixPath(student.name).stem]
    marks = []
    for name in names if rules["ownWords"] else [""]:
        corpus = HeldCorpus(corpus_of(rules, name))
        mark = yield from mark_list(submission._replace(files=files), corpus, settings_of(rules))
        mark["name_in_file"] = named[0] if named else ""
        if name:
            reason = "" if named else ", since the file has no line “# name:”"
            mark["notes"].insert(0, f"The corpus is that of {quoted(name, 100)}{reason}.")
        (stage,) = mark["stages"]
        wanted = len(right_merges(rules, name)) or 1
        share = 1 if stage["status"] == "pass" else min(mark["right"], wanted - 1) / wanted
        mark["points"] = stage["points"] = rounded(rules["points"] * share)
        mark["out_of"] = stage["out_of"] = rounded(rules["points"])
        marks.append(mark)
    return max(marks, key=lambda mark: mark["points"])


def _without_names(submission: Submission) -> tuple[list[File], list[str]]:
    names: list[str] = []

    def files() -> Iterator[File]:
        for file in unpacked(submission.files):
            with suppress(BpeError):  # the mark will say so
                data = file.contents() if is_merge_list(file.path) else b""
                text = decode_document(data, file.path)
                if found := _NAME_LINE.search(text):
                    names.append(found[1].strip())
                    file = in_memory(file.path, _NAME_LINE.sub("", text).encode())
            yield file

    return list(files()), names
