"""Python sorts a run of combining marks in quadratic time, so we sort a long one for it."""

import unicodedata
from itertools import pairwise
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm, UnicodeForm, normalize

FORMS = ["NFC", "NFD", "NFKC", "NFKD"]
# Marks of several classes, characters that decompose into marks, and signs that are none.
MARKS = "\u0301\u0316\u0308\u0323\u0344\u0f73\u3099\uff9e\u093e\u200d…"


@given(st.sampled_from(FORMS), st.text("aêか ", max_size=2), st.text(MARKS, max_size=6))
def test_the_result_is_that_of_unicodedata(form, letters, marks):
    text = f"{letters}{marks * 300}{letters}{marks}"
    assert normalize(form, text) == unicodedata.normalize(form, text)


@pytest.mark.parametrize("kind", [UnicodeForm, OldUnicodeForm])
@pytest.mark.parametrize(
    ("form", "marks"), [("NFC", "\u0301\u0316"), ("NFD", "\u0f73"), ("NFKC", "\u0301\uff9e")]
)
def test_python_is_left_nothing_to_sort(kind, form, marks):
    plain, normalizer, text = unicodedata.normalize, kind(form), f"a{marks * 400} b"
    with patch("unicodedata.normalize", wraps=plain) as spy:
        assert len(normalizer.align(text)) == len(normalizer.apply(text))
    for call in spy.call_args_list:
        parts = "".join(plain("NFKD", character) for character in call.args[1])
        classes = map(unicodedata.combining, parts)
        assert not any(first > second > 0 for first, second in pairwise(classes))
