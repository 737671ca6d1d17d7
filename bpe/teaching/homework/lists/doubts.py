"""No verdict may rest on a reading that leaves out something which could be a merge."""

import re
from collections import Counter

from bpe.errors import BpeError, quoted
from bpe.teaching.homework.lists.pairs import QUOTED, WORD
from bpe.teaching.homework.lists.records import WrittenPair
from bpe.teaching.homework.lists.shapes import COMMENT, shape_of
from bpe.teaching.homework.lists.written import SkippedLine

_MOST_FACTS = 5  # after a pair; more are something like the text after the merge


def refuse_other_merges(
    records: list[WrittenPair], skipped: list[SkippedLine], lines_with_pairs: set[int]
) -> None:
    """A skipped line may be a damaged merge, unless a log prints such lines again and again."""
    label = shape_of(records[-1].before).rstrip("([' ")
    is_labelled = bool(re.search(r"\w.*[0:]", label))
    doubtful = [
        line
        for line in skipped
        if (is_labelled and shape_of(line.text).startswith(label))
        or (line.line in lines_with_pairs and not is_prose(line.text))
    ]
    is_part_of_log = re.search(r"\w", label) and len(doubtful) > 1
    if doubtful and not is_part_of_log:
        line, text = doubtful[0]
        raise doubt(
            f"Line {line:,}, {quoted(text)}, is unlike the merge on line {records[0].line:,}."
        )


def refuse_overfull_records(records: list[WrittenPair]) -> None:
    """If most pairs are followed by the same number of things, one with more may hide a merge."""
    uncommented = (re.sub(r"\s(?:#|//) .*|dtype=.*\)", "", record.after) for record in records)
    things = [re.findall(WORD, re.sub(QUOTED, "0", after)) for after in uncommented]
    usual, times = Counter(sorted(map(len, things))).most_common(1)[0]
    if len(records) == 1:
        usual = min(usual, 1)
    if 2 * times < len(records) or usual > _MOST_FACTS:
        return
    for record, found in zip(records, things, strict=True):
        extra = " ".join(found[usual:])
        if re.search(r"\w", extra) and not is_prose(extra):
            rest = record.after.lstrip(")]},; ")
            raise doubt(f"Line {record.line:,} has {quoted(rest)} after its merge.")


def is_prose(text: str) -> bool:
    plain = shape_of(text)
    is_named = re.search(r"\b[A-Z][a-z]++\b|[^\W\d]{3} ?[:=]|count|freq|times", plain)
    return bool(COMMENT.match(text) or is_named or len(re.findall(r"[^\W\d_]{3,}", plain)) > 1)


def doubt(fault: str) -> BpeError:
    return BpeError(f'{fault} Write every merge in the same way, and put "# " before a remark.')
