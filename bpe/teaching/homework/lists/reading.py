"""From pasted text, or a program's pairs, to a list of merges."""

import re
from collections.abc import Iterable, Mapping

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import numbered_lines, tidy
from bpe.teaching.homework.lists.doubts import refuse_other_merges, refuse_overfull_records
from bpe.teaching.homework.lists.pairs import find_pairs
from bpe.teaching.homework.lists.records import cut_records
from bpe.teaching.homework.lists.shapes import Lines, best_chain
from bpe.teaching.homework.lists.table import read_table
from bpe.teaching.homework.lists.written import (
    EXAMPLES,
    MergeList,
    SkippedLine,
    WrittenMerge,
    WrittenToken,
)


def read_list(text: str) -> MergeList:
    r"""
    >>> [merge[:2] for merge in read_list("My merges\n1. s+t\n2. e+st").merges]
    [('s', 't'), ('e', 'st')]
    """
    if len(text) > limits.MERGE_LIST_CHARACTERS:
        raise BpeError(
            f"The list is longer than the limit of {limits.MERGE_LIST_CHARACTERS:,} characters. "
            "Give its first merges, or the tokenizer's file."
        )
    text = tidy(text)
    found = read_table(text) or _in_best_shape(Lines(text))
    if not found or not found.merges:
        raise BpeError(f"There are no merges. {EXAMPLES}")
    return found


def read_pairs(pairs: Iterable[tuple[WrittenToken, WrittenToken]]) -> MergeList:
    """The merges that a program holds: a list of pairs, or `{pair: id}`."""
    ids = pairs if isinstance(pairs, Mapping) else {}
    merges = []
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        match pair:
            case [int() | str() | bytes() as left, int() | str() | bytes() as right]:
                id = ids.get((left, right))
                merges.append(WrittenMerge(left, right, beside=id if isinstance(id, int) else None))
            case _:
                raise BpeError(
                    f"{quoted(pair)} is not a merge. Give a tokenizer, or pairs such as (115, 116) "
                    "or (b's', b't')."
                )
    return MergeList(merges)


def _in_best_shape(lines: Lines) -> MergeList | None:
    pairs = list(find_pairs(lines.text))
    if not (chain := best_chain(lines, pairs)):
        return None
    records = list(cut_records(lines, chain))
    taken = {lines.number(at) for pair in chain for at in (pair.start, pair.end)}
    skipped = [SkippedLine(*line) for line in numbered_lines(lines.text) if line[0] not in taken]
    known = {(str(pair.left), str(pair.right)) for pair in chain}
    repeating = {lines.number(p.start) for p in pairs if (str(p.left), str(p.right)) in known}
    with_pairs = {lines.number(pair.start) for pair in pairs if pair.stands_alone}
    refuse_other_merges(records, skipped, with_pairs - repeating)
    refuse_overfull_records(records)
    total = re.search(r"\d(?:/| of )(\d{1,7})\b", records[-1].before)
    return MergeList(
        [record.written(lines.text) for record in records],
        tuple(line for line in skipped if line.text.strip("[]{}(),")),
        int(total[1]) if total else None,
    )
