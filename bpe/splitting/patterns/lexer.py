r"""Cuts a regular expression into lexemes, for both translators and for the limit on repeats.

`(?i:[^a]\d{2})` is: open `(?i:`, set `[^`, literal `a`, set-end `]`, class `\d`, repeat `{2}` and
close `)`. Any text can be cut: whether it is a valid pattern is for an engine to say.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bpe.splitting.patterns.dialects import PYTHON, Dialect

# What the flag x hides. The `regex` package skips it even inside a count or a list of flags.
_SPACING = r"\s++|\#[^\n]*+"
_CLASS = r"\\(?:[sSdDwWh]|[pP](?:\{[\w &.=:/^-]*\}|\w))"
_ESCAPE = r"\\(?:N\{[\w -]*\}|x\{[0-9a-fA-F]+\}|x\w\w|u\w{4}|U\w{8}|.)"
_FLAGS = r"\(\?~(?:[a-zA-Z01]~)*+(?:-~(?:[a-zA-Z]~)++)?"
# Each kind of lexeme, in the order that they are tried. A ~ stands where spacing may come.
_OUTSIDE_SETS = {
    "comment": r"\(\?\#(?:\\.|[^\\)])*+\)",
    "extension": r"\(\?(?:[+-]?\d+|R|(?:&|P>)\w+)\)|\(\*\w+\)"
    r"|\{[\d<=]*[eids](?=[<},])[\w<=,+]*\}?",
    "reference": r"\(\?P=\w+\)",
    "flags": rf"{_FLAGS}\)",
    "open": rf"{_FLAGS}:|\(\?(?:P?<\w+>|[>|]|<?[=!]|\(\w+\)|(?=\())|\(",
    "close": r"\)",
    "bar": r"\|",
    "repeat": r"[?*+]|\{~(?=,?~[0-9])(?:[0-9]~)*+,?~(?:[0-9]~)*+\}",
    "anchor": r"[$^]|\\[AZzbB]",
    "set": r"\[\^?",
    "dot": r"\.",
}
_CHARACTERS = {"class": _CLASS, "escape": _ESCAPE, "literal": "."}


class Lexeme(NamedTuple):
    kind: str  # a key above, or in a set: "posix", "operator" or "set-end"
    text: str
    start: int
    flags: frozenset[str]  # those in force here


def lex(pattern: str, dialect: Dialect = PYTHON) -> Iterator[Lexeme]:
    nests = dialect.nests_sets
    scopes: list[frozenset[str]] = [frozenset()]  # the flags of each open group
    position, open_sets, kind = 0, 0, ""
    while position < len(pattern):
        flags = scopes[-1]
        rules = _in_set(nests, kind == "set") if open_sets else _outside_sets("x" in flags, dialect)
        found = rules.match(pattern, position)
        assert found, "any character is a literal"
        kind, text = str(found.lastgroup).replace("_", "-"), found[0]
        if "x" in flags and kind in ("repeat", "flags", "open"):
            text = re.sub(_SPACING, "", text)
        yield Lexeme(kind, text, position, flags)
        position = found.end()
        open_sets += (kind == "set") - (kind == "set-end")
        if kind in ("open", "flags"):
            on, off = switches(text)
            if kind == "flags":
                scopes.pop()
            scopes.append(flags.union(on).difference(off))
        elif kind == "close" and len(scopes) > 1:
            scopes.pop()


def switches(opening: str) -> tuple[str, str]:
    """The flags that an opening turns on and off: "i" and "sx" for `(?i-sx:`."""
    found = re.fullmatch(r"\(\?(\w*)-?(\w*)[:)]", opening)
    return (found[1], found[2]) if found else ("", "")


@cache
def _outside_sets(is_verbose: bool, dialect: Dialect) -> re.Pattern[str]:
    inner = f"(?:{_SPACING})*+" if is_verbose and dialect.spaces_counts else ""
    rules = {kind: rule.replace("~", inner) for kind, rule in _OUTSIDE_SETS.items()}
    if is_verbose:
        rules["comment"] += f"|{_SPACING}"
    return _first_of(rules)


@cache
def _in_set(nests: bool, is_first: bool) -> re.Pattern[str]:
    rules = {"posix": r"\[:\^?[\w &.=:/-]+?:\]"}
    if nests:
        rules |= {"set": _OUTSIDE_SETS["set"], "operator": "&&|--|~~"}
    if not is_first:  # as in []a], where the first ] is a member
        rules["set_end"] = r"\]"
    return _first_of(rules)


def _first_of(rules: dict[str, str]) -> re.Pattern[str]:
    named = (f"(?P<{kind}>{rule})" for kind, rule in (rules | _CHARACTERS).items())
    return re.compile("|".join(named), re.DOTALL)
