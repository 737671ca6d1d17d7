"""Python sorts a run of combining marks in quadratic time, so we sort a long one for it."""

import unicodedata
from itertools import pairwise
from unittest.mock import patch

import pytest
from seeded import chances

from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm, UnicodeForm, normalize

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]
# Marks of several classes, characters that decompose into marks, and signs that are none.
MARKS = "\u0301\u0316\u0308\u0323\u0344\u0f73\u3099\uff9e\u093e\u200d…"


def test_the_result_is_that_of_unicodedata():
    for chance in chances(60):
        form, letters, marks = chance.choice(FORMS), chance.text("aêか ", 2), chance.text(MARKS, 6)
        text = f"{letters}{marks * 300}{letters}{marks}"
        assert normalize(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("kind", [UnicodeForm, OldUnicodeForm])
@pytest.mark.parametrize(
    ("form", "marks"), [("NFC", "\u0301\u0316"), ("NFD", "\u0f73"), ("NFKC", "\u0301\uff9e")]
)
def test_python_is_left_nothing_to_sort(kind, form, marks):
    plain, normalizer, text = unicodedata.normalize, kind(form), f"a{marks * 400} b"
    given = set()
    with patch("unicodedata.normalize", lambda form, text: given.add(text) or plain(form, text)):
        assert len(normalizer.align(text)) == len(normalizer.apply(text))
    assert given
    for each in given:
        parts = "".join(plain("NFKD", character) for character in each)
        classes = map(unicodedata.combining, parts)
        assert not any(first > second > 0 for first, second in pairwise(classes))
