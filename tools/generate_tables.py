"""Writes the package's tables of characters: `python tools/generate_tables.py bpe/PATH...`."""

import sys
import textwrap
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import regex
import tokenizers
import unicodedata2  # type: ignore[import-not-found]
from fontTools.unicodedata import script  # type: ignore[import-untyped]
from tokenizers import normalizers, pre_tokenizers

CODE_POINTS = "".join(map(chr, range(sys.maxunicode + 1)))
CHARACTERS = CODE_POINTS[:0xD800] + CODE_POINTS[0xE000:]
HEADER = '''\
"""{}. Written by tools/generate_tables.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
"""
'''

# The letters that bpe/splitting/graphemes.py explains. The first that fits a character is its own.
GRAPHEME_CLASSES = {
    "r": "GCB=CR",
    "n": "GCB=LF",
    "c": "GCB=Control",
    "p": "GCB=Prepend",
    "z": "GCB=ZWJ",
    "l": "InCB=Linker",
    "x": "InCB=Extend",
    "e": "GCB=Extend",
    "s": "GCB=SpacingMark",
    "R": "GCB=Regional_Indicator",
    "L": "GCB=L",
    "V": "GCB=V",
    "T": "GCB=T",
    "C": "InCB=Consonant",
    "P": "Extended_Pictographic",
}


def table(name: str, comment: str, entries: Iterable[str]) -> str:
    return f'\n# {comment}\n{name} = """\n{textwrap.fill(" ".join(entries), 100)}\n"""\n'


def ranges(belongs: Callable[[str], object]) -> Iterable[str]:
    codes = [ord(character) for character in CHARACTERS if belongs(character)]
    for _, group in groupby(enumerate(codes), lambda entry: entry[1] - entry[0]):
        run = [code for _, code in group]
        yield f"{run[0]:x}:{run[-1]:x}" if run[1:] else f"{run[0]:x}"


def run_entries(class_of: Callable[[str], str], characters: Iterable[str]) -> Iterable[str]:
    return (f"{name}{ord(next(run)):x}" for name, run in groupby(characters, class_of))


def runs(title: str, class_of: Callable[[str], str], characters: Iterable[str]) -> str:
    comment = "Each entry is a class and the first code point (hex) of a run, up to the next entry."
    return HEADER.format(title) + table("RUNS", comment, run_entries(class_of, characters))


def categories() -> str:
    title = f"General categories of Unicode {unicodedata2.unidata_version}"
    return runs(title, unicodedata2.category, CODE_POINTS)


def scripts() -> str:
    """An unassigned code point counts with the run before it."""
    assigned = (character for character in CODE_POINTS if script(character) != "Zzzz")
    return runs("The script of each assigned character", script, assigned)


def graphemes() -> str:
    """Run it with regex 2025.11.3, which knows Unicode 17, as tokenizers does for clusters."""
    classes = dict.fromkeys(CODE_POINTS, "o")
    for letter, name in reversed(GRAPHEME_CLASSES.items()):
        classes |= dict.fromkeys(regex.findall(rf"\p{{{name}}}", CODE_POINTS), letter)
    classes |= dict.fromkeys(CODE_POINTS[0xAC00:0xD7A4], "H")  # Hangul syllables
    return runs("Grapheme cluster classes of Unicode 17", classes.__getitem__, CODE_POINTS)


def tokenizers_classes() -> str:
    """The library takes its tables from several versions of Unicode, none of them Python's."""
    if sys.version_info[:2] != (3, 11):
        sys.exit("Run this with Python 3.11, the oldest that the package supports.")
    clean = normalizers.BertNormalizer(True, False, False, False).normalize_str
    unaccented = normalizers.BertNormalizer(False, False, True, False).normalize_str
    unmarked = normalizers.StripAccents().normalize_str
    lower = normalizers.Lowercase().normalize_str
    nfc, nfkd = normalizers.NFC().normalize_str, normalizers.NFKD().normalize_str
    split = pre_tokenizers.Punctuation().pre_tokenize_str
    uncomposed = {
        parts[-1]
        for parts in (unicodedata2.normalize("NFD", character) for character in CHARACTERS)
        if parts[1:] and nfc(parts) == parts != unicodedata2.normalize("NFC", parts)
    }

    def is_unknown(character: str) -> bool:
        # Between the marks of the highest and the lowest class, any other mark is moved.
        text = f"\u0345{character}\u0334"
        is_inert = nfkd(text) == text
        return is_inert and (
            character in uncomposed or unicodedata2.normalize("NFKD", text) != text
        )

    return (
        HEADER.format(f"Classes of characters in tokenizers {tokenizers.__version__}")
        + table("CONTROLS", "What BERT's normalizer drops.", ranges(lambda c: not clean(c)))
        + table("PUNCTUATION", "With ASCII's symbols.", ranges(lambda c: split(f"a{c}")[1:]))
        + table("ACCENTS", "What BERT strips as accents.", ranges(lambda c: not unaccented(c)))
        + table("MARKS", "What StripAccents drops.", ranges(lambda c: not unmarked(c)))
        + table("NOT_NORMALIZED", "Too new for its normalization forms.", ranges(is_unknown))
        + table(
            "NEW_CAPITALS",
            "Capitals that Python 3.11 does not know, each with its small letter.",
            (f"{ord(c):x}:{ord(lower(c)):x}" for c in CHARACTERS if lower(c) != c.lower()),
        )
        + tokenizers_scripts()
    )


def tokenizers_scripts() -> str:
    split = pre_tokenizers.UnicodeScripts().pre_tokenize_str
    examples: list[str] = []  # one character of each script

    def number_of(character: str) -> str:
        if not split(character):
            return "00"
        for number, example in enumerate(examples, start=1):
            if len(split(example + character)) == 1:
                return f"{number:02x}"
        examples.append(character)
        return f"{len(examples):02x}"

    comment = "Runs of scripts. The library names none, so each has a number. 00 is no script."
    return table("SCRIPTS", comment, run_entries(number_of, CHARACTERS))


TABLES = {
    "bpe/splitting/unicode_table.py": categories,
    "bpe/splitting/grapheme_table.py": graphemes,
    "bpe/splitting/tokenizers_tables.py": tokenizers_classes,
    "bpe/training/script_table.py": scripts,
}

if __name__ == "__main__":
    for path in sys.argv[1:]:
        Path(path).write_text(TABLES[path](), encoding="utf-8")
