"""The limit on repeats. `regex` writes out a repeat's least count as it compiles a pattern, so
(a{9999}){9999} would fill memory before any text is read."""

from collections.abc import Iterable

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting.patterns.dialects import PYTHON
from bpe.splitting.patterns.lexer import Lexeme, lex


def check_repeats(pattern: str) -> None:
    # With the flag V1, anywhere in the pattern, sets nest and so end at another bracket.
    dialects = [PYTHON, PYTHON._replace(nests_sets=True)] if "V" in pattern else [PYTHON]
    if any(_is_too_long(lex(pattern, dialect)) for dialect in dialects):
        raise BpeError(
            f"The pattern {quoted(pattern)} asks for more than "
            f"{limits.PATTERN_UNROLLED_LENGTH:,} repeats. Use smaller counts, and nest fewer."
        )


def _is_too_long(lexemes: Iterable[Lexeme]) -> bool:
    sizes = [0]  # of each open group, written out
    last = 0  # the size of what a repeat would apply to
    for kind, text, *_ in lexemes:
        if kind in ("comment", "flags"):
            continue  # a repeat after one of these applies to what came before it
        if kind == "open":
            sizes.append(0)
        elif kind == "repeat":
            sizes[-1] += last * (_copies(text) - 1)
            last = 0  # a second repeat only makes the first lazy or possessive
        else:
            last = sizes.pop() if kind == "close" and len(sizes) > 1 else 1
            sizes[-1] += last
        if sizes[-1] > limits.PATTERN_UNROLLED_LENGTH:
            return True
    return False


def _copies(repeat: str) -> int:
    """X{3} is written out as XXX, X{3,5} as XXXX{0,2}, and X+ as XX*."""
    if repeat in "?*+":
        return 2 if repeat == "+" else 1
    least, comma, _ = repeat.strip("{}").partition(",")
    return max(int(least.lstrip("0")[:12] or 0) + bool(comma), 1)
