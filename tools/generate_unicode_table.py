"""Writes bpe/splitting/unicode_table.py from the pinned `unicodedata2` package."""

import sys
import textwrap
from itertools import groupby
from pathlib import Path

import unicodedata2  # type: ignore[import-not-found]

TARGET = Path(__file__).parent.parent / "bpe" / "splitting" / "unicode_table.py"

TEMPLATE = '''\
"""General categories of Unicode {version}. Written by tools/generate_unicode_table.py.

Derived from the Unicode Character Database, © Unicode, Inc., under the Unicode License v3.
Each entry is a category and the first code point (hex) of a run that lasts until the next entry.
"""

RUNS = """
{runs}
"""
'''


def table_source() -> str:
    runs = groupby(range(sys.maxunicode + 1), lambda code: unicodedata2.category(chr(code)))
    entries = " ".join(f"{category}{next(codes):x}" for category, codes in runs)
    return TEMPLATE.format(version=unicodedata2.unidata_version, runs=textwrap.fill(entries, 100))


if __name__ == "__main__":
    TARGET.write_text(table_source(), encoding="utf-8")
