"""Groups pairs by the shape in which they stand, and weighs each group as a chain of merges."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bpe.errors import BpeError
from bpe.inputs.pasted.numbers import whole_number
from bpe.teaching.homework.lists.pairs import QUOTED, Pair
from bpe.teaching.homework.lists.written import WrittenToken

COMMENT = re.compile(r"\s*+(?:(?:#|//|>>>|\$) |#version)")
_SYMBOL = re.compile(r"(?s)(?:##)?.?(?:</w>)?|<0x[0-9A-F]{2}>")
_FIRST_NEW_ID = 256
NEAR = 200  # characters: what stands further from a pair says nothing about it


class Lines:
    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *(end.end() for end in re.finditer("\n", text)), len(text) + 1]

    def number(self, position: int) -> int:
        return bisect(self.starts, position)

    def start(self, position: int) -> int:
        return self.starts[self.number(position) - 1]

    def end(self, position: int) -> int:
        return self.starts[self.number(position)] - 1


class _Chain(NamedTuple):
    evidence: int  # tokens that it makes and then uses, results that agree, and its numbering
    sound: int  # distinct pairs whose parts are symbols, or were made by an earlier pair
    size: tuple[int, int]  # in pairs, and in characters
    pairs: list[Pair]


def best_chain(lines: Lines, pairs: Iterable[Pair]) -> list[Pair]:
    chains = [chain for group in _by_shape(lines, pairs) if (chain := _weighed(lines, group))]
    if not (best := max(chains, key=lambda chain: chain[:3], default=None)):
        return []
    taken, rivals = set[int](), []
    for chain in chains:
        places = {lines.number(pair.start) for pair in chain.pairs}
        if all(a[:2] == b[:2] for a, b in zip(best.pairs, chain.pairs, strict=False)):
            taken |= places if len(chain.pairs) == len(best.pairs) else set()
        elif chain.evidence == best.evidence and chain.sound > 1 and chain.pairs[0].stands_alone:
            rivals.append(places)
    for places in rivals:
        if not places & taken:
            first, second = sorted([min(taken), min(places)])
            raise BpeError(
                f"There seem to be two lists of merges, from line {first:,} and from line "
                f"{second:,}. Give only the one to check."
            )
    return best.pairs


def shape_of(text: str) -> str:
    """
    >>> shape_of("Step  12: 'ab' =")
    "Step 0: '' ="
    """
    return " ".join(re.sub(r"\d++", "0", re.sub(QUOTED, "''", text)).split())


def _by_shape(lines: Lines, pairs: Iterable[Pair]) -> list[list[Pair]]:
    """A log has a pair after the same words on each line. A collection has them after one name."""
    in_logs: dict[object, list[Pair]] = defaultdict(list)
    in_collections: dict[object, list[Pair]] = defaultdict(list)
    names: dict[object, tuple[int, str]] = {}
    for pair in pairs:
        start = lines.start(pair.start)
        before = lines.text[max(start, pair.start - NEAR) : pair.start]
        kind = pair.cut, pair.join.strip(), type(pair.left)
        if pair.start - start < NEAR:
            words = before.split(" ")
            shape = shape_of(" ".join("''" if word in _joined(pair) else word for word in words))
            in_logs[kind, shape].append(pair)
        if pair.stands_alone:
            line, name = names.get(kind, (-1, ""))
            if line != start and (word := re.search(r"[^\W\d]{3,}+(?![\w.]*\()", shape_of(before))):
                name = word[0]
            names[kind] = start, name
            group = in_collections[kind, name]
            if not group or group[-1].end <= pair.start:
                group.append(pair)
    repeated = (group for group in in_logs.values() if len(group) > 1)
    return sorted([*repeated, *in_collections.values()], key=lambda group: group[0].cut)


def _weighed(lines: Lines, group: Sequence[Pair]) -> _Chain | None:
    """None for words that only happen to stand side by side."""
    made: set[WrittenToken] = set()
    used: set[WrittenToken] = set()
    pairs: list[Pair] = []
    sound: set[tuple[WrittenToken, WrittenToken]] = set()
    agreeing = numbered = 0
    group = _with_ids(group)
    for pair, stop in zip(group, [*(p.start for p in group[1:]), len(lines.text)], strict=True):
        unmade = [part for part in pair[:2] if part not in made and not _is_symbol(part)]
        word = str(pair.right).removesuffix(".")
        if unmade == [f"{word}."] and pair.is_bare and (word in made or _is_symbol(word)):
            pair, unmade = pair._replace(right=word), []  # the end of a sentence
        if unmade and _is_words(lines, pair, unmade):
            continue
        before = _numbers(lines.text[max(lines.start(pair.start), pair.start - 20) : pair.start])
        after = lines.text[pair.end : min(stop, lines.end(pair.end), pair.end + NEAR)]
        results, id = _joined(pair), _FIRST_NEW_ID + len(pairs)
        if not unmade:
            sound.add(pair[:2])
            used |= made & {pair.left, pair.right}
            agreeing += _numbers(after)[:1] == [id] or any(str(r) in after for r in results)
            numbered += len(pairs) in before or len(pairs) + 1 in before
        if isinstance(pair.left, int):
            results = {id, *(n for n in before + _numbers(after) if n >= _FIRST_NEW_ID)}
        made |= results
        pairs.append(pair)
    if not pairs or (not sound and isinstance(pairs[0].left, str)):
        return None
    repeated = len(pairs) - len({pair[:2] for pair in pairs})
    evidence = max(len(used) + agreeing + numbered - repeated, 0) if len(pairs) > 1 else 0
    size = len(pairs), sum(pair.end - pair.start for pair in pairs)
    return _Chain(evidence, len(sound), size, pairs)


def _with_ids(group: Sequence[Pair]) -> Sequence[Pair]:
    """A first merge joins single symbols, so "115" in it is an id that was put in quotes."""
    parts = [str(part) for pair in group for part in pair[:2]]
    if group[0].is_bare or len(parts[0] + parts[1]) == 2 or None in map(whole_number, parts):
        return group
    return [pair._replace(left=int(pair.left), right=int(pair.right)) for pair in group]


def _is_words(lines: Lines, pair: Pair, unmade: list[WrittenToken]) -> bool:
    """Whether this is a title or a comment, in the shape of a merge such as `s t`."""
    if COMMENT.match(lines.text, lines.start(pair.start)):
        return True
    left, right = str(pair.left), str(pair.right)
    is_name = left[0:1].isalpha() and not left[0].islower() and left[0] not in "ĠĊ"
    return pair.is_bare and is_name and left in unmade and (right in unmade or right.isdecimal())


def _is_symbol(part: WrittenToken) -> bool:
    if isinstance(part, int):
        return part < _FIRST_NEW_ID
    return bool(_SYMBOL.fullmatch(part if isinstance(part, str) else part.decode("latin-1")))


def _joined(pair: Pair) -> set[WrittenToken]:
    match pair[:2]:
        case str() as left, str() as right:
            return {left + right, left + right.removeprefix("##")}
        case bytes() as left_bytes, bytes() as right_bytes:
            return {left_bytes + right_bytes}
    return set()


def _numbers(text: str) -> list[int]:
    return list(map(int, re.findall(r"(?<!\d)\d{1,10}+(?!\d)", text)))
