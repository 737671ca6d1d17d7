"""Writes bpe/training/script_table.py from the pinned `fonttools` package."""

import sys
import textwrap
from itertools import groupby
from pathlib import Path

from fontTools.unicodedata import script  # type: ignore[import-untyped]

TARGET = Path(__file__).parent.parent / "bpe" / "training" / "script_table.py"
UNASSIGNED = "Zzzz"

TEMPLATE = '''\
"""The script of each character. Written by tools/generate_script_table.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
Each entry is a script and the first code point (hex) of a run that lasts until the next entry.
An unassigned code point counts with the run before it.
"""

RUNS = """
{runs}
"""
'''


def table_source() -> str:
    assigned = (code for code in range(sys.maxunicode + 1) if script(chr(code)) != UNASSIGNED)
    runs = groupby(assigned, lambda code: script(chr(code)))
    entries = " ".join(f"{name}{next(codes):x}" for name, codes in runs)
    return TEMPLATE.format(runs=textwrap.fill(entries, 100))


if __name__ == "__main__":
    TARGET.write_text(table_source(), encoding="utf-8")
