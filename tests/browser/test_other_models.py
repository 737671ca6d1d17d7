"""Trace, Vocabulary and Encode explain WordPiece, Unigram, unknown text and byte fallback."""

import math

from playground_page import upload
from playwright.sync_api import expect
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors

COUNTS = {
    "h": 15,
    "u": 36,
    "g": 20,
    "hu": 15,
    "ug": 20,
    "p": 17,
    "pu": 17,
    "n": 16,
    "un": 16,
    "b": 4,
    "bu": 4,
    "s": 5,
    "hug": 15,
}


def unigram_file():
    pieces = [(text, math.log(count / 210)) for text, count in COUNTS.items()]
    tokenizer = Tokenizer(models.Unigram([("<unk>", 0.0), *pieces], 0))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.decoder = decoders.Fuse()
    return upload("unigram.json", tokenizer.to_str())


def bert_file():
    tokens = ["[UNK]", "[CLS]", "[SEP]", "cafe", "hug", "##s", "b", "##u"]
    tokenizer = Tokenizer(models.WordPiece({text: id for id, text in enumerate(tokens)}))
    tokenizer.normalizer = normalizers.Sequence([normalizers.NFC(), normalizers.BertNormalizer()])
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.decoder = decoders.WordPiece()
    return upload("bert.json", tokenizer.to_str())


def test_wordpiece_with_a_normalizer_and_a_template(visit):
    app = visit(text="Café hugs  bum").open_files("tokenizer-file", bert_file())
    assert app.ids() == [3, 4, 5, 0]
    assert app["losses"].locator("ins").all_text_contents() == ["cafe", "[UNK]"]
    app.view("Trace")
    expect(app.region("Normalizing")).to_contain_text("The text stays as it was")
    expect(app.region("Normalizing").locator("del")).to_have_text("Café")
    _, hugs, bum = app.window.locator(".ladder").all_text_contents()
    assert hugs == "longesthugslongest##sids4 5"
    assert "longest##umNo token fits at 'm', so the word is unknown." in bum
    expect(app.region("The template")).to_have_text("[CLS] … [SEP]")
    expect(app.view("Size & cost").window.get_by_text("has no merges")).to_be_visible()


def test_unigram_shows_its_lattice_and_its_scores(visit):
    app = visit(text="unhug").open_files("tokenizer-file", unigram_file())
    expect(app["losses"]).to_have_count(0)
    lattice = app.view("Trace").window.locator(".lattice")
    assert lattice.locator(".winning .chip").all_text_contents() == ["un", "hug"]
    assert lattice.locator(".edge").count() == 9
    expect(lattice).to_contain_text("scores −2.57 −2.64 = −5.21")
    rows = app.view("Vocabulary").region("Tokens").get_by_role("button")
    expect(rows.nth(0)).to_contain_text("unknown")
    expect(rows.nth(1)).to_contain_text("−2.64")


def test_trace_names_unknown_characters_and_byte_fallback(visit):
    app = visit(like="hf-course", text="mug", view="trace")
    expect(app.window.locator(".ladder")).to_contain_text("lacks 'm', so the unknown token stands")
    app = visit(like="sentencepiece", text="é", view="trace")
    expect(app.window.locator(".ladder")).to_contain_text("<0xC3><0xA9>")
    expect(app.window.locator(".ladder")).to_contain_text("lacks 'é', so it falls back to bytes")
