"""Writes bpe/splitting/grapheme_table.py from the Unicode properties that `regex` knows.

Run it with regex 2025.11.3, which knows Unicode 17, as tokenizers does for grapheme clusters.
"""

import sys
import textwrap
from itertools import groupby
from pathlib import Path

import regex

TARGET = Path(__file__).parent.parent / "bpe" / "splitting" / "grapheme_table.py"

# The letters that bpe/splitting/graphemes.py explains. The first that fits a character is its own.
PROPERTIES = {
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

TEMPLATE = '''\
"""Grapheme cluster classes of Unicode 17. Written by tools/generate_grapheme_table.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
Each entry is a class and the first code point (hex) of a run that lasts until the next entry.
"""

RUNS = """
{runs}
"""
'''


def table_source() -> str:
    classes = ["o"] * (sys.maxunicode + 1)
    everything = "".join(map(chr, range(len(classes))))
    for letter, name in reversed(PROPERTIES.items()):
        for run in regex.finditer(rf"\p{{{name}}}+", everything):
            classes[run.start() : run.end()] = letter * len(run[0])
    classes[0xAC00:0xD7A4] = "H" * (0xD7A4 - 0xAC00)  # Hangul syllables
    runs = groupby(range(len(classes)), classes.__getitem__)
    entries = " ".join(f"{letter}{next(codes):x}" for letter, codes in runs)
    return TEMPLATE.format(runs=textwrap.fill(entries, 100))


if __name__ == "__main__":
    TARGET.write_text(table_source(), encoding="utf-8")
