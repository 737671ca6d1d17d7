"""The page's Python has newer Unicode tables and no `regex`, and still gives the library's ids."""

from playground_page import upload
from playwright.sync_api import expect
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers

TEXT = "ΟΔΟΣ Café  ㋿ ﬁ \U0001e030 \u1c89\ua7ce a\u1abf\u0334 12\u2e43x 猫"


def test_a_file_of_many_stages(visit):
    theirs = Tokenizer(models.WordPiece())
    theirs.normalizer = normalizers.Sequence(
        [normalizers.NFKC(), normalizers.BertNormalizer(), normalizers.Replace(Regex(r"\d+"), "0")]
    )
    theirs.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    theirs.decoder = decoders.WordPiece()
    letters = sorted(set(TEXT + theirs.normalizer.normalize_str(TEXT)))
    keys = ["[UNK]", *letters, *(f"##{letter}" for letter in letters)]
    theirs.model = models.WordPiece({key: id for id, key in enumerate(keys)}, unk_token="[UNK]")
    app = visit(text=TEXT)
    app.open_files("tokenizer-file", upload("many.json", theirs.to_str()))
    expect(app.region("Tokenizer in use")).to_contain_text("many")
    assert app.ids() == theirs.encode(TEXT).ids
