"""What the site ships of the catalogue gives, in the browser, the ids that the package gives."""

import json
from pathlib import Path

import pytest
from network import out_of_reach
from playwright.sync_api import expect

from bpe.catalogue.entries import ENTRIES

FIXTURES = Path(__file__).parents[1] / "fixtures"
LEARNERS = FIXTURES / "learners"
# tests/formats/test_catalogue_tokenizers.py holds the package to the same ids.
KNOWN = json.loads((FIXTURES / "catalogue-ids.json").read_bytes())


@pytest.mark.slow
def test_each_entry_gives_the_packages_ids(visit, site_dir):
    shown = {}
    for entry in ENTRIES:
        if (site_dir / f"tokenizers/{entry.name}.txt").exists():
            app = visit(tokenizer=entry.name, text=KNOWN["text"])
            expect(app["counted-by"]).to_have_text(f"by {entry.title}")
            shown[entry.name] = app.settle().ids()
    assert shown == {name: KNOWN["ids"][name] for name in shown}
    if missing := [entry.name for entry in ENTRIES if entry.name not in shown]:
        out_of_reach(f"the build could not download {missing}")


def test_learners_files_open_and_a_missing_split_is_asked_for(visit):
    app = visit(text="a the")
    students = list((LEARNERS / "student-id-to-text").iterdir())
    assert app.open_files("tokenizer-file", students).ids() == [97, 258]
    app.open_files("tokenizer-file", LEARNERS / "mini-tekken.json")
    assert app.encode("hi!") == [356, 133]
    app.open_files("tokenizer-file", LEARNERS / "two-digit-split.tiktoken")
    assert app.tokenizer_name() == "mini-tekken.json"
    assert "12 | 34 | 5" in app.page.get_by_role("button", name="nanochat").inner_text()
    app.page.get_by_role("button", name="nanochat (the likeliest)").click()
    app.settle()
    assert not app["guessed-split"].is_visible()
    assert app.encode("pay 1234") == [263, 32, 259, 260]
