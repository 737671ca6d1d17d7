"""Respells a pattern of any dialect so that every engine reads it as its own dialect does.

The result has no flags and no capturing groups. What has no such spelling is refused by name.
"""

import re
from typing import NamedTuple

from bpe.splitting.patterns import characters
from bpe.splitting.patterns.characters import Cursor, OneOf
from bpe.splitting.patterns.dialects import END, LINE_END, PYTHON, Dialect, Untranslatable
from bpe.splitting.patterns.lexer import switches

# Every engine reads these alike, and most real patterns have one.
_CONTRACTIONS = ("(?i:'s|'t|'re|'ve|'m|'ll|'d)", "(?i:[sdmt]|ll|ve|re)")
_MOST_FOLDED = 256
_HIGHEST_COUNT = 1000


class Fragment(NamedTuple):
    text: str
    may_be_empty: bool = False
    is_plain: bool = False  # one character, with no group: all that any look-behind can hold


class Respelled(NamedTuple):
    text: str
    may_be_empty: bool
    is_atomic: bool  # one atomic group, so an empty match is never retried as a longer one
    had_captures_or_flags: bool


def respell(pattern: str, dialect: Dialect) -> Respelled:
    reader = _Reader(pattern, dialect)
    if flags := reader.take("flags"):
        reader.check_flags(flags[0])
    branches = reader.take_branches(0)
    if not reader.take("end"):
        raise reader.stuck()
    whole = _joined(branches)
    is_atomic = [len(branch) for branch in branches] == [1] and whole.text.startswith("(?>")
    return Respelled(
        whole.text,
        whole.may_be_empty,
        is_atomic and whole.text.endswith(")"),
        reader.has_captures or bool(flags),
    )


def _joined(branches: list[list[Fragment]]) -> Fragment:
    return Fragment(
        "|".join("".join(part.text for part in branch) for branch in branches),
        any(all(part.may_be_empty for part in branch) for branch in branches),
    )


class _Reader(Cursor):
    has_captures = False
    folded = 0

    def check_flags(self, opening: str) -> None:
        on, off = switches(opening)
        if set(on + off) - set("imx" if self.dialect.is_ruby else "imsxu") or "u" in off:
            raise Untranslatable(f"(?{on}{'-' * bool(off)}{off})")

    def take_branches(self, depth: int) -> list[list[Fragment]]:
        self.check_depth(depth)
        branches: list[list[Fragment]] = [[]]
        self._skip_comments()
        while self.ahead.kind not in ("close", "end"):
            if self.take("bar"):
                branches.append([])
            else:
                part = self._take_group(depth) or self._take_anchor() or self._take_character(depth)
                branches[-1].append(self._take_repeats(part))
            self._skip_comments()
        return branches

    def _skip_comments(self) -> None:
        while self.take("comment"):
            pass

    def _take_group(self, depth: int) -> Fragment | None:
        for contraction in _CONTRACTIONS:
            if self.is_at(re.escape(contraction)):
                while not self.take("close"):
                    self.take(self.ahead.kind)
                return Fragment(contraction)
        if self.take("open", r"\(|\(\?P?<\w+>"):
            self.has_captures, opening = True, "(?:"
        elif scoped := self.take("open", ".*:"):
            self.check_flags(scoped[0])
            opening = "(?:"
        elif other := self.take("open", r"\(\?(?:>|<?[=!])"):
            opening = other[0]
        else:
            return None
        branches = self.take_branches(depth + 1)
        if not self.take("close"):
            raise self.stuck()
        if opening.startswith("(?<"):
            return _look_behind(opening, branches)
        body = _joined(branches)
        return Fragment(f"{opening}{body.text})", body.may_be_empty or opening[-1] in "=!")

    def _take_anchor(self) -> Fragment | None:
        flags = self.ahead.flags
        if not (anchor := self.take("anchor")):
            return None
        dialect, word = self.dialect, f"[{self.dialect.word}]"
        line_start = r"(?<![^\n])" if "m" in flags else r"\A"
        meanings = {
            "^": r"(?:\A|(?<=\n)(?=[\s\S]))" if dialect.always_multiline else line_start,
            "$": LINE_END if "m" in flags else dialect.dollar,
            r"\A": r"\A",
            r"\Z": dialect.capital_z,
            r"\z": END,
            r"\b": f"(?:(?<={word})(?!{word})|(?<!{word})(?={word}))",
            r"\B": f"(?:(?<={word})(?={word})|(?<!{word})(?!{word}))",
        }
        return Fragment(meanings[anchor[0]], may_be_empty=True)

    def _take_character(self, depth: int) -> Fragment:
        flags = self.ahead.flags
        if self.take("dot"):
            matches_newline = ("m" if self.dialect.is_ruby else "s") in flags
            return Fragment(r"[\s\S]" if matches_newline else ".", is_plain=True)
        if self.is_at(r"\{[\d,<=]*[eids<},]"):  # a count to some engines, and plain text to others
            raise self.stuck()
        if self.dialect.is_ruby and (bare := characters.take_class(self, in_set=False)):
            return Fragment(bare.text, is_plain=True)  # outside brackets, (?i) leaves a class alone
        one = characters.take_set(self, depth) or characters.take_class(self, in_set=False)
        if not one:
            literal = characters.take_literal(self)
            one = OneOf(characters.escaped(literal), characters.escaped(literal, in_set=True))
        if "i" in flags:
            self.folded += 1 + 15 * one.text.lower().count("\\p")  # a category takes far longer
            if self.folded > _MOST_FOLDED:
                raise Untranslatable("(?i) on a long run of text")
            one = characters.in_any_case(one, self.dialect)
        return Fragment(one.text, is_plain=not one.text.startswith("("))

    def _take_repeats(self, part: Fragment) -> Fragment:
        is_repeated = False
        self._skip_comments()
        while repeat := self.take("repeat", r"[?*+]|\{([0-9]{0,9})(,?)([0-9]{0,9})(?<!\d{10})\}"):
            highest = max(int(repeat[1] or 0), int(repeat[3] or 0))
            if highest > _HIGHEST_COUNT or (is_repeated and self.dialect == PYTHON):
                raise Untranslatable(repeat[0])
            if part.may_be_empty:  # engines disagree on when an empty round ends the loop
                raise Untranslatable(part.text + repeat[0])
            text = f"(?:{part.text})" if is_repeated else part.text
            if repeat[0] in "?*+":
                suffix = self.take("repeat", "[?+]")
                part = Fragment(text + repeat[0] + (suffix[0] if suffix else ""), repeat[0] != "+")
            else:
                part = self._counted(text, int(repeat[1] or 0), repeat[2] + repeat[3])
            is_repeated = True
        return part

    def _counted(self, text: str, least: int, upper: str) -> Fragment:
        text += f"{{{least}{upper}}}"
        if (upper or not self.dialect.is_ruby) and self.take("repeat", r"\?"):
            text += "?" * bool(upper)
        elif not self.dialect.stacks_counts and self.take("repeat", r"\+"):
            text = f"(?>{text})"
        return Fragment(text, least == 0)


def _look_behind(opening: str, branches: list[list[Fragment]]) -> Fragment:
    """One for each alternative, since not every engine allows several lengths in one."""
    if not all(branch and all(part.is_plain for part in branch) for branch in branches):
        raise Untranslatable(f"{opening}{_joined(branches).text})")
    looks = [f"{opening}{_joined([branch]).text})" for branch in branches]
    text = ("|" if opening == "(?<=" else "").join(looks)
    return Fragment(text if len(looks) == 1 else f"(?:{text})", may_be_empty=True)
