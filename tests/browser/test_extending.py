"""From a language's cost to a folder that transformers loads, on the page alone."""

import json
import shutil

from playwright.sync_api import expect
from tokenizers import Tokenizer

TAMIL = "மனிதப் பிறவியினர் சகலரும் சுதந்திரமாகவே பிறக்கின்றனர்"


def test_gpt2_learns_tamil_from_the_declaration(visit, tmp_path):
    app = visit(view="languages", language="tam", text=TAMIL).press("Teach GPT-2 this language")
    app.press("Extend again with whole words")
    held_back, english = app.table("Tokens before and after")
    before, after = (int(cell.replace(",", "")) for cell in held_back[1:3])
    assert held_back[0].startswith("Held-back text")
    assert after < before / 5
    assert english[3] == "the same"

    shutil.unpack_archive(app.save(app.button("Download the folder"), tmp_path), tmp_path)
    id_map = json.loads(app.save(app.button("Download the map of ids"), tmp_path).read_bytes())
    assert len(id_map["old_ids"]) == len(id_map["new_id"]) + 500
    app.page.get_by_text("Resize the model's embeddings").click()
    assert "def resized" in app.box("resize_embeddings.py").input_value()

    expect(app.press("See it in Languages").page.get_by_role("main")).to_contain_text("GPT-2 + ")
    expect(app.view("Steps")["decision"]).to_contain_text("becomes token 50257")
    theirs = Tokenizer.from_file(str(tmp_path / "tokenizer.json"))
    assert app.view("Encode").ids() == theirs.encode(TAMIL).ids
