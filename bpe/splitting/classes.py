"""Pre-tokenizers that cut wherever the class of the characters changes."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import ClassVar

from bpe.memo import Memo
from bpe.splitting import astral, tokenizers_tables, unicode
from bpe.splitting.pre_tokenizers import Behavior, Chunk, Cutting, PreTokenizer
from bpe.utf8 import Span


class _Words(PreTokenizer):
    """Its chunks are the matches of `pattern`, in which two neighbours alone decide each cut."""

    pattern: ClassVar[str]

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        found = _compiled_for(self.pattern, text).finditer(text)
        return ((start + match.start(), match[0]) for match in found)

    def split_all(self, texts: list[str]) -> list[str]:
        text = " ".join(texts)
        return _compiled_for(self.pattern, text).findall(text)

    def always_cuts(self, text: str, at: int) -> bool:
        return not _compiled_for(self.pattern, pair := text[at - 1 : at + 1]).fullmatch(pair)

    def notes(self) -> Iterator[str]:
        yield "This tokenizer drops whitespace, so decoding cannot restore the spacing."


class WhitespaceSplit(_Words):
    """The text "It's  5€!" gives "It's" and "5€!"."""

    stored_name = "whitespace"
    split_name = "words"
    description = "Cut at whitespace, and drop it"
    pattern: ClassVar[str] = "[^{space}]+"


class BertSplit(_Words):
    """The text "It's  5€!?" gives "It", "'", "s", "5€", "!" and "?"."""

    stored_name = "bert"
    split_name = "bert"
    description = "Cut at whitespace and around each punctuation mark"
    pattern: ClassVar[str] = "[^{space}{punctuation}]+|[^{space}]"


class WordsAndSymbols(_Words):
    """Hugging Face's Whitespace: "It's  5€!?" gives "It", "'", "s", "5" and "€!?"."""

    stored_name = "words-and-symbols"
    description = "Cut at whitespace, and between words and other signs"
    pattern: ClassVar[str] = "[{word}]+|[^{word}{space}]+"


@dataclass(frozen=True)
class Punctuation(Cutting):
    """Cuts at each punctuation mark."""

    stored_name = "punctuation"
    description = "Cut at punctuation"
    behavior: Behavior = "isolated"

    def matches(self, text: str) -> Iterator[Span]:
        return map(re.Match.span, _compiled_for("[{punctuation}]", text).finditer(text))

    def ignores_cut(self, text: str, at: int) -> bool:
        return not any(self.matches(text[at - 1 : at + 1]))


def _compiled_for(pattern: str, text: str) -> re.Pattern[str]:
    return _compiled(pattern, sys.maxunicode if astral.has_astral(text) else 0xFFFF)


@cache
def _compiled(pattern: str, ceiling: int) -> re.Pattern[str]:
    classes = {
        "space": unicode.WHITESPACE,
        "punctuation": unicode.parse_ranges(tokenizers_tables.PUNCTUATION),
        "word": unicode.word_ranges() if "{word}" in pattern else (),
    }
    bodies = {name: unicode.class_body(ranges, ceiling) for name, ranges in classes.items()}
    return re.compile(pattern.format_map(bodies))


class Scripts(PreTokenizer):
    """Hugging Face's UnicodeScripts: "ab 猫" gives "ab " and "猫".

    A space has no script. It stays with the text before it, and is dropped if there is none.
    """

    stored_name = "scripts"
    description = "Cut where the script changes"

    def apply(self, start: int, text: str) -> Iterator[Chunk]:
        starts, last = [], 0
        for at, script in enumerate(map(_script_of.__getitem__, text)):
            if script not in (0, last):
                starts.append(at)
                last = script
        return ((start + at, text[at:end]) for at, end in pairwise([*starts, len(text)]))

    def always_cuts(self, text: str, at: int) -> bool:
        return len({0, _script_of[text[at - 1]], _script_of[text[at]]}) == 3

    def notes(self) -> Iterator[str]:
        yield "This tokenizer drops spaces at the start of a text."


_script_of = Memo(lambda each: int(unicode.class_in(tokenizers_tables.SCRIPTS, 2, ord(each)), 16))
