"""The page's types are those that the requests declare."""

import runpy
from pathlib import Path

GENERATOR = Path(__file__).parents[2] / "tools/generate_messages.py"


def test_the_typescript_types_are_current():
    generator = runpy.run_path(str(GENERATOR))
    committed = generator["TARGET"].read_text("utf-8")
    assert committed == generator["generate"](), "Run python tools/generate_messages.py"
