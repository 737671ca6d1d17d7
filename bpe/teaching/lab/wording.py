"""Findings as plain text, for a terminal, a sheet or a page of feedback."""

from collections.abc import Iterator

from bpe.display import plain
from bpe.teaching.lab.answers import LabValue
from bpe.teaching.lab.report import CodeError, Finding, one_line
from bpe.teaching.marks import Comment


def comment(finding: Finding) -> Comment:
    evidence = "\n".join(_evidence(finding))
    return {"sentence": finding.sentence, "mistake": finding.mistake, "evidence": evidence}


def in_words(finding: Finding) -> str:
    parts = [finding.sentence] if finding.mistake or finding.edge or not finding.error else []
    if finding.error:
        parts.append(one_line(finding.error))
    if finding.example:
        parts.append(f"Input: {' / '.join(finding.example.code.splitlines())}.")
    if finding.example and finding.got:
        parts.append(f"Expected {finding.example.expected.text}, got {finding.got.text}.")
    return " ".join(parts)


def _evidence(finding: Finding) -> Iterator[str]:
    if finding.example:
        yield from labelled("Input", finding.example.code)
        yield from labelled("Expected", _drawn(finding.example.expected))
    if finding.got:
        yield from labelled("Got", _drawn(finding.got))
    if finding.error:
        yield from _traceback(finding.error)
    if finding.printed:
        yield from labelled("Printed", finding.printed)


def labelled(heading: str, text: str) -> Iterator[str]:
    for number, line in enumerate(text.rstrip("\n").split("\n")):
        yield f"{'' if number else heading + ':':10}{line}"


def _drawn(shown: LabValue) -> str:
    rows = (
        "".join(f"[{plain(token.text)}]" for token in row.tokens) + f" {row.note}".rstrip()
        for row in shown.rows
    )
    return f"{shown.text}\n{'  '.join(rows)}"


def _traceback(error: CodeError) -> Iterator[str]:
    for line in error.lines:
        yield f"{line.file}, line {line.number}{line.function and ', in '}{line.function}"
        yield f"    {line.source}"
    if error.exception:
        yield error.exception
