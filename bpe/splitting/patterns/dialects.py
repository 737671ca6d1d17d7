"""The regex engines that tokenizers run on, and where they read the same pattern differently."""

from typing import NamedTuple

from bpe.errors import BpeError, quoted


class Untranslatable(BpeError):
    def __init__(self, construct: str) -> None:
        self.clause = f"pattern uses {quoted(construct, 40)}, which regex engines read differently"
        super().__init__(f"The split {self.clause}. Write the pattern without it.")


class Dialect(NamedTuple):
    dollar: str  # what $ means without the flag m
    capital_z: str  # what \Z means
    word_in_set: str  # what \w means between brackets
    word: str  # and outside them
    nests_sets: bool = True  # [a[b]] is a union, and && an intersection
    always_multiline: bool = False
    stacks_counts: bool = False  # X{1,3}+ repeats X{1,3}, rather than being possessive
    is_ruby: bool = False  # X{2}? is optional, and the flag m lets a dot match a newline
    spaces_counts: bool = False  # with the flag x, X{1, 3} is a count and (? i) a flag


END = r"(?![\s\S])"
LINE_END = r"(?![^\n])"
_END_OF_LAST_LINE = rf"(?=\n?{END})"
_WORD = r"\p{L}\p{M}\p{Nd}\p{Nl}\p{Pc}Ⓐ-ⓩ🄰-🅉🅐-🅩🅰-🆉"
_WORD_WITH_JOINERS = rf"{_WORD}\u200c\u200d"

PYTHON = Dialect(
    _END_OF_LAST_LINE,
    END,
    _WORD_WITH_JOINERS,
    _WORD_WITH_JOINERS,
    nests_sets=False,
    spaces_counts=True,
)
FANCY_REGEX = Dialect(END, rf"(?=\n*{END})", _WORD_WITH_JOINERS, _WORD_WITH_JOINERS)
# As tokenizers 1.0 imitates it.
ONIGURUMA_IMITATED = Dialect(
    LINE_END, _END_OF_LAST_LINE, _WORD, f"{_WORD}²³¹¼-¾", always_multiline=True, stacks_counts=True
)
ONIGURUMA = ONIGURUMA_IMITATED._replace(is_ruby=True)
