"""Writes the character tables of Hugging Face's tokenizers, by trying every character in it.

The library takes its tables from several versions of Unicode, none of them Python's.
"""

import sys
import textwrap
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

import tokenizers
import unicodedata2  # type: ignore[import-not-found]
from tokenizers import normalizers, pre_tokenizers

FOLDER = Path(__file__).parent.parent / "bpe" / "splitting"
CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1) if not 0xD800 <= code <= 0xDFFF]
HEADER = f'''\
"""{{}} in tokenizers {tokenizers.__version__}.

Written by tools/generate_tokenizers_tables.py. Code points are in hex.
Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
"""
'''


def table(name: str, comment: str, entries: Iterable[str]) -> str:
    return f'\n# {comment}\n{name} = """\n{textwrap.fill(" ".join(entries), 100)}\n"""\n'


def ranges(belongs: Callable[[str], object]) -> Iterable[str]:
    codes = [ord(character) for character in CHARACTERS if belongs(character)]
    for _, group in groupby(enumerate(codes), lambda entry: entry[1] - entry[0]):
        run = [code for _, code in group]
        yield f"{run[0]:x}:{run[-1]:x}" if run[1:] else f"{run[0]:x}"


def character_tables() -> str:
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
        HEADER.format("Classes of characters")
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
    )


def script_table() -> str:
    split = pre_tokenizers.UnicodeScripts().pre_tokenize_str
    examples: list[str] = []  # one character of each script

    def script(character: str) -> int:
        if not split(character):
            return 0
        for number, example in enumerate(examples, start=1):
            if len(split(example + character)) == 1:
                return number
        examples.append(character)
        return len(examples)

    runs = (f"{ord(next(run)):x}:{number:x}" for number, run in groupby(CHARACTERS, script))
    comment = "The first code point of each run, and a number for its script. 0 is no script."
    return HEADER.format("Scripts") + table("SCRIPTS", comment, runs)


if __name__ == "__main__":
    if sys.version_info[:2] != (3, 11):
        sys.exit("Run this with Python 3.11, the oldest that the package supports.")
    (FOLDER / "tokenizers_tables.py").write_text(character_tables(), encoding="utf-8")
    (FOLDER / "script_table.py").write_text(script_table(), encoding="utf-8")
