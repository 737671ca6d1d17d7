r"""Rewrites a pattern for the standard `re`, with Unicode 16 spelled out in place of `\p{L}`.

The result means the same in every Python. Whatever `re` lacks, or would silently read another way
than `regex` does, is refused by name.
"""

import re
import sys

from bpe.errors import BpeError, quoted
from bpe.splitting import unicode


class NeedsRegex(BpeError):
    """The pattern uses a construct that only the `regex` package has."""

    def __str__(self) -> str:
        return (
            f"The pattern uses {self.args[0]}, which needs the regex package, and this Python does "
            r"not have it. Keep to standard syntax and general categories such as \p{L}, or use "
            "a site built with --with-regex."
        )


_ESCAPE = r"\\(?:[pP](?:\{[^}]*\}|\w)|N\{[^}]*\}|.)"
_ITEM = re.compile(
    rf"""(?P<escape>{_ESCAPE})
    | (?P<set>\[\^?+\]?+(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\])
    | (?P<comment>\(\?\#[^)]*\))
    | (?P<flags>\(\?(?P<on>[a-zA-Z01]*)(?:-(?P<off>[a-zA-Z]+))?[:)])
    | (?P<foreign>\(\?(?:[|&]|P>|[+-]?\d+\)|\(DEFINE\)|\(\?)|\(\*\w+\)
        | \{{[\d<=]*[eids][<}},][^}}]*\}}?)
    | (?P<named>\(\?<(?![=!]))
    | .""",
    re.VERBOSE | re.DOTALL,
)
_SET_ITEM = re.compile(rf"{_ESCAPE}|\[:\^?\w+:\]|.", re.DOTALL)
_FOREIGN_ESCAPES = "GKLMRXghm"
_LONG_NAMES = {
    "letter": "L", "mark": "M", "number": "N", "punctuation": "P", "symbol": "S",
    "separator": "Z", "other": "C", "uppercaseletter": "Lu", "lowercaseletter": "Ll",
    "titlecaseletter": "Lt", "modifierletter": "Lm", "otherletter": "Lo", "decimalnumber": "Nd",
}  # fmt: skip


def translate(pattern: str, ceiling: int = sys.maxunicode) -> str:
    """`pattern` for `re`, exact on text whose code points do not pass `ceiling`."""
    output: list[str] = []
    flags = [""]  # those in force in each open group
    position = 0
    while item := _ITEM.match(pattern, position):
        text, position = item[0], item.end()
        if item["escape"]:
            text = _translate_escape(text, ceiling, flags[-1])
        elif item["set"]:
            text = _translate_set(text, ceiling, flags[-1])
        elif item["foreign"]:
            raise NeedsRegex(quoted(text))
        elif item["flags"]:
            _apply_flags(item, flags)
        elif item["named"] or text == "(":
            text = "(?P<" if item["named"] else text
            flags.append(flags[-1])
        elif text == ")" and len(flags) > 1:
            flags.pop()
        elif text == "#" and "x" in flags[-1]:
            text, position = "", (pattern + "\n").index("\n", position)
        output.append(text)
    return "".join(output)


def _apply_flags(item: re.Match[str], flags: list[str]) -> None:
    on, off, is_scoped = item["on"], item["off"] or "", item[0].endswith(":")
    if set(on + off) - set("imsxu"):
        raise NeedsRegex(quoted(item[0]))
    if not is_scoped and (item.start() or off):
        raise NeedsRegex(f"the flags {item[0]} elsewhere than at its start")
    active = "".join(set(flags[-1] + on) - set(off))
    if is_scoped:
        flags.append(active)
    else:
        flags[-1] = active


def _translate_escape(escape: str, ceiling: int, flags: str) -> str:
    if escape[1] in "bB":
        word = _translate_set(r"[\w]", ceiling, flags)
        after_word, after_other = ("!", "=") if escape[1] == "b" else ("=", "!")
        return f"(?:(?<={word})(?{after_word}{word})|(?<!{word})(?{after_other}{word}))"
    if escape[1] == "z":
        return r"\Z"
    if escape[1] in _FOREIGN_ESCAPES:
        raise NeedsRegex(escape)
    if _class_ranges(escape, flags) is None:
        return escape
    return _translate_set(f"[{escape}]", ceiling, flags)


def _translate_set(source: str, ceiling: int, flags: str) -> str:
    negation = "^" if source[1] == "^" else ""
    items = _SET_ITEM.findall(source[1 + len(negation) : -1])
    classes = [_class_ranges(item, flags) for item in items]
    literals = ""
    for index, item in enumerate(items):
        if item.startswith("[:") or item == r"\h":
            raise NeedsRegex(item)
        beside_class = any(classes[max(index - 1, 0) : index + 2])
        is_plain_dash = item == "-" and (beside_class or index in (0, len(items) - 1))
        if classes[index] is None:
            literals += "\\" + item if is_plain_dash or item in "[]^&|~" else item
    ranges = unicode.union(run for runs in classes if runs for run in runs)
    body = unicode.class_body(ranges, ceiling)
    if "i" not in flags or not body:
        return f"[{negation}{literals}{body}]"
    # Folding case would pull more into a category: the mark U+0345 folds to a Greek letter.
    exact = f"(?-i:[{negation}{body}])"
    if not literals:
        return exact
    return f"(?:(?![{literals}]){exact})" if negation else f"(?:[{literals}]|{exact})"


def _class_ranges(item: str, flags: str) -> unicode.Ranges | None:
    r"""The code points of `\s`, `\W`, `\p{Lu}` and the like, or None for any other item."""
    kind = item[1:2].lower() if item[0] == "\\" else ""
    negated = item[1:2].isupper()
    if kind == "s":
        ranges = unicode.WHITESPACE
    elif kind == "d":
        ranges = unicode.category_ranges("Nd")
    elif kind == "w":
        ranges = unicode.word_ranges()
    elif kind == "p":
        negated ^= item[2:4] == "{^"
        name = re.sub(r"[{}^ _-]", "", item[2:]).lower().removeprefix("gc=")
        name = _LONG_NAMES.get(name, name.capitalize())
        if not name or not (ranges := unicode.category_ranges(name)):
            raise NeedsRegex(item if item.isprintable() else quoted(item))
        if "i" in flags and name in ("Lu", "Ll", "Lt"):
            raise NeedsRegex(f"{item} while ignoring case")
    else:
        return None
    return unicode.complement(ranges) if negated else ranges
