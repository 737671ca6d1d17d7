"""Everything in a text that could be the two parts of a merge."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bpe.inputs.pasted.literals import STRING, string_value
from bpe.teaching.homework.lists.written import WrittenToken

ARROW = r"-+>|→|=>|⇒"
QUOTED = rf"(?<!\w){STRING}"
WORD = rf"(?:(?!{ARROW}|(?<=[-=])>)[^\s,;:+=|()\[\]{{}}`])++"
_NUMBER = r"(?<![\w./])(?<!\d[:-])\d{1,10}+(?:\.0)?+(?![\w/]|\.\d)"

# Punctuation may be a token or may stand between tokens, so there are several ways to cut a text.
# Where two fit equally well, the earlier one is taken.
_CUTS = (
    re.compile(r"(?P<text>\S++)"),
    re.compile(rf"(?P<call>\b[\w.]{{1,20}}+\()??(?P<literal>{_NUMBER}|{QUOTED})(?(call)\))"),
    re.compile(rf"`?(?P<text>{WORD})`?"),
    re.compile(
        r"(?P<text>(?<=\()(?!\(\w)\S{1,200}?(?=, \S{1,200}\))|(?<=, )\S{1,200}(?=\)(?![^\s,;:\]])))"
    ),
)
_JOINING_WORDS = {"+", "&", "and", "with"}
_JOIN = re.compile(r"[^\S\n]*+(?:[,;+|&][^\S\n]*+|and |with )?|,\s++|,? ?\w++ ?[=:] ?")
_IN_ONE_STRING = re.compile(r"(\S++) (\S++)")
_IDS_IN_ONE_STRING = re.compile(r"[(\[]?(\d{1,10}+)(?:, ?|[_+-])(\d{1,10}+)[)\]]?")
_NO_JOIN = 3


class Pair(NamedTuple):
    left: WrittenToken
    right: WrittenToken
    start: int
    end: int
    cut: int  # which of the ways to cut the text gave it
    join: str
    is_bare: bool  # as in s t, and unlike 's' 't' or 115 116
    stands_alone: bool  # rather than in a longer sequence, such as a text's tokens


def find_pairs(text: str) -> Iterator[Pair]:
    for cut, pattern in enumerate(_CUTS):
        atoms = list(pattern.finditer(text))
        is_bare = "text" in pattern.groupindex
        values = [atom["text"] if is_bare else value_of(atom["literal"]) for atom in atoms]
        joins = [_join(text, atoms, at, at + 1) for at in range(len(atoms))]
        gaps = [_NO_JOIN, *map(_looseness, joins), _NO_JOIN]
        for at, (atom, left) in enumerate(zip(atoms, values, strict=True)):
            if (join := joins[at]) is not None and type(left) is type(values[at + 1]):
                before, own, after, later, *_ = *gaps[at : at + 4], _NO_JOIN
                is_alone = before > own <= after and (after, later) != (own, own)
                end = atoms[at + 1].end()
                yield Pair(left, values[at + 1], atom.start(), end, cut, join, is_bare, is_alone)
                if values[at + 1] in _JOINING_WORDS and (join := _join(text, atoms, at, at + 2)):
                    end = atoms[at + 2].end()
                    yield Pair(left, values[at + 2], atom.start(), end, cut, join, is_bare, True)
            if not is_bare and isinstance(left, str):
                both = _IDS_IN_ONE_STRING.fullmatch(left) or _IN_ONE_STRING.fullmatch(left)
                if both:
                    yield Pair(both[1], both[2], *atom.span(), cut, "string", False, True)


def value_of(literal: str) -> WrittenToken:
    return int(literal.removesuffix(".0")) if literal[0].isdecimal() else string_value(literal)


def _join(text: str, atoms: list[re.Match[str]], first: int, second: int) -> str | None:
    """What joins two atoms. None if they are no pair."""
    found = second < len(atoms) and _JOIN.fullmatch(text, atoms[first].end(), atoms[second].start())
    return re.sub(r"\s++", " ", found[0]) if found and found[0] else None


def _looseness(join: str | None) -> int:
    """The tighter join makes the pair, in `a b, c d` as in `a,b c,d`."""
    if join is None:
        return _NO_JOIN
    return 0 if join == "," or "+" in join else 1 if join == " " else 2
