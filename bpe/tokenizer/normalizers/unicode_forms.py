"""Unicode's normalization forms."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from bpe.memo import Memo
from bpe.splitting import tokenizers_tables, unicode
from bpe.tokenizer.normalizers import Normalizer
from bpe.utf8 import Span

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

# What may be combining marks. The last two are letters, but decompose into marks.
_LONG_RUN = re.compile(r"(?:[^\w\s\x00-\x7f]|[\uff9e\uff9f]){32,}+")


def normalize(form: Form, text: str) -> str:
    """`unicodedata.normalize` sorts marks in quadratic time, so long runs are sorted for it."""
    if not text.isascii() and _LONG_RUN.search(text[::8]):
        text = _LONG_RUN.sub(lambda run: _sorted("NFKD" if "K" in form else "NFD", run[0]), text)
    return unicodedata.normalize(form, text)


def _sorted(form: Form, run: str) -> str:
    parts = "".join(unicodedata.normalize(form, character) for character in run)
    groups = groupby(parts, lambda part: bool(unicodedata.combining(part)))
    return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)


@dataclass(frozen=True)
class UnicodeForm(Normalizer):
    stored_name = "unicode-form"
    is_local = True
    form: Form

    def apply(self, text: str) -> str:
        return normalize(self.form, text)

    def align(self, text: str) -> list[Span]:
        if self.apply(text) == text:
            return [(at, at + 1) for at in range(len(text))]
        starts = [0]  # of the shortest runs that normalize on their own
        for at in range(1, len(text)):
            alone = self.apply(text[at])
            if not unicodedata.combining(alone[0]):
                run = text[starts[-1] : at]
                if self.apply(run + text[at]) == self.apply(run) + alone:
                    starts.append(at)
        runs = pairwise([*starts, len(text)])
        return [(start, end) for start, end in runs for _ in self.apply(text[start:end])]

    @property
    def description(self) -> str:
        return f"Normalize to Unicode's {self.form}"

    def notes(self) -> Iterator[str]:
        form = self.form
        yield f"This tokenizer normalizes text ({form}), so decoding gives the normalized text."


NFC = UnicodeForm("NFC")


class OldUnicodeForm(UnicodeForm):
    """The form as tokenizers 0.x has it, which is as in Unicode 9.

    A newer character stays as it is, and nothing moves past it: NFKC keeps "㋿", of 2019.
    """

    stored_name = "unicode-9-form"

    def apply(self, text: str) -> str:
        normal = normalize(self.form, text)
        if normal == text or not (new := "".join(filter(_is_new.__getitem__, set(text)))):
            return normal
        return re.sub(f"[^{new}]+", lambda run: normalize(self.form, run[0]), text)

    def leading(self, text: str, count: int) -> int:
        """Hugging Face sorts and joins the marks, and then hands out the places in turn."""
        end = count + 2  # Hangul joins three letters
        while end < len(text) and _combining_class(_DECOMPOSE[self.form].apply(text[end])[0]):
            end += 1
        taken = 0
        parts = self._weighted(text[:end])
        for place, (_, weight) in enumerate(parts):
            if taken + bool(weight) > count or not count:
                return place
            taken += weight
        return len(parts)

    def _weighted(self, text: str) -> list[tuple[str, int]]:
        """Each character of the result, with how many of the input's it takes the place of."""
        decompose = _DECOMPOSE[self.form].apply
        parts = [(part, int(not at)) for whole in text for at, part in enumerate(decompose(whole))]
        result: list[tuple[str, int]] = []
        starter = 0
        for _, run in groupby(parts, lambda part: bool(_combining_class(part[0]))):
            for part, weight in sorted(run, key=lambda part: _combining_class(part[0])):
                rank = _combining_class(part)
                is_free = starter == len(result) - 1 or (
                    result and _combining_class(result[-1][0]) < rank
                )
                if is_free and len(joined := self.apply(result[starter][0] + part)) == 1:
                    result[starter] = joined, result[starter][1] + weight
                else:
                    starter = starter if rank else len(result)
                    result.append((part, weight))
        return result


_DECOMPOSE = {
    **dict.fromkeys(("NFC", "NFD"), OldUnicodeForm("NFD")),
    **dict.fromkeys(("NFKC", "NFKD"), OldUnicodeForm("NFKD")),
}

# The table ends at Unicode 16, and Python's may be newer.
_is_new = Memo(
    lambda character: (
        unicode.contains(unicode.parse_ranges(tokenizers_tables.NOT_NORMALIZED), character)
        or unicode.category(character) == "Cn"
    )
)


def _combining_class(character: str) -> int:
    return 0 if _is_new[character] else unicodedata.combining(character)
