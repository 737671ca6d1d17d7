"""Links to the tokenizers and corpora that a course added to its site."""

import pytest
from playground_page import Playground
from playwright.sync_api import expect

import bpe
from bpe.site import build_site

# GPT-2's split keeps the four digits together, and GPT-4's cuts after three.
DIGITS = bpe.train("1234", merges=3, split="gpt2")
WHOLE, CUT = [258], [257, 52]


@pytest.mark.filterwarnings("ignore:.*stores no split")
def test_their_split_and_their_old_ids_count(page, serve_folder, tmp_path):
    DIGITS.save(tmp_path / "pair", format="gpt2")
    (tmp_path / "pair/tokenizer_config.json").unlink()  # which confirms the split
    DIGITS.save(tmp_path / "Словарь.json")
    for name in ("Лекция", "Семинар"):
        (tmp_path / f"{name}.txt").write_text(name, "utf-8")
    build_site(
        tmp_path / "site",
        tokenizers=[tmp_path / name for name in ("pair", "Словарь.json")],
        corpora=[tmp_path / "Лекция.txt", tmp_path / "Семинар.txt"],
    )
    address, app = serve_folder(tmp_path / "site"), Playground(page)

    def follow(fragment: str) -> Playground:
        page.goto(f"{address}#text=1234&{fragment}")
        return app.settle()

    assert follow("tokenizer=pair").ids() == WHOLE
    expect(app.region("Tokenizer in use")).to_contain_text("was assumed")
    assert app.choose("This file stores no split", "gpt4").ids() == CUT
    expect(app.menu("Tokenizer")).to_have_value("pair")
    page.goto(app.share_link())
    assert app.settle().ids() == CUT
    assert follow("tokenizer=pair&split=gpt4").ids() == CUT

    # The first release gave these ids, and ignored the split of a file that stores its own.
    assert follow("tokenizer=course&split=gpt4&corpus=course-2").ids() == WHOLE
    assert app.tokenizer_name() == "Словарь"
    expect(app.menu("Corpus").locator("option:checked")).to_have_text("Семинар")
