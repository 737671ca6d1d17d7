"""What docs/architecture.md promises of the code's shape."""

import ast
import re
from pathlib import Path

from bpe.display.palette import FILLS

ROOT = Path(__file__).parents[1]
LOWEST_FIRST = [
    *["errors", "limits", "utf8", "memo", "work", "reference"],
    *["splitting", "tokenizer", "training", "display", "inputs", "formats"],
    *["compat", "analysis", "playground", "site", "cli"],
]


def imported_parts(path: Path) -> set[str]:
    """The parts of `bpe` that a module imports as it loads."""
    names = []
    for node in ast.parse(path.read_text("utf-8")).body:
        if isinstance(node, ast.ImportFrom):
            names += (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
    return {name.split(".")[1] for name in names if name.startswith("bpe.")} & set(LOWEST_FIRST)


def test_imports_point_one_way():
    modules = [path for path in (ROOT / "bpe").rglob("*.py") if not path.match("bpe/__*__.py")]
    upward = [
        (str(path.relative_to(ROOT)), part)
        for path in modules
        for own in [path.relative_to(ROOT / "bpe").parts[0].removesuffix(".py")]
        for part in imported_parts(path)
        if LOWEST_FIRST.index(part) > LOWEST_FIRST.index(own)
    ]
    assert len(modules) > len(LOWEST_FIRST)
    assert upward == []


def test_the_page_and_the_exports_colour_tokens_alike():
    sheet = (ROOT / "web/src/styles/theme.css").read_text("utf-8")
    assert tuple(re.findall(r"--fill: light-dark\((#\w+)", sheet)) == FILLS
