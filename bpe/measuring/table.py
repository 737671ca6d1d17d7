"""The measures of several tokenizers on several texts, for the command and the page."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bpe.display.spreadsheet import to_csv
from bpe.measuring.measures import Evaluation


class _Column(NamedTuple):
    heading: str
    format: str
    meaning: str = ""


_COLUMNS = {
    "bytes": _Column("Bytes", ","),
    "tokens": _Column("Tokens", ","),
    "bytes_per_token": _Column(
        "Bytes/token",
        ".2f",
        "It is higher if the tokenizer makes the text shorter, but it cannot compare two scripts.",
    ),
    "fertility": _Column(
        "Fertility",
        ".2f",
        "It is the number of tokens for each word. A script without spaces, like Thai, has none.",
    ),
    "lost": _Column(
        "Lost", ".1%", "It is the share of the characters that are dropped or become unknown."
    ),
    "changed": _Column(
        "Changed", ".1%", "It is the share of the characters that become others, as é becomes e."
    ),
    "unknown": _Column(
        "Unknown", ".1%", "It is the share of the tokens that are the unknown token."
    ),
    "vocabulary_used": _Column(
        "Vocabulary used",
        ".1%",
        "It is the share of all ids that occur, which grows with the length of the text.",
    ),
    "renyi": _Column(
        "Rényi",
        ".3f",
        "This efficiency is 1 if the ids that occur are equally common, and less if a few prevail.",
    ),
    "premium": _Column(
        "Premium", ".2f", "It is the number of tokens for each token of the first text."
    ),
}


class MeasureTable(NamedTuple):
    """The names of the tokenizers, and each text's name with an evaluation for each of those."""

    tokenizers: Sequence[str]
    texts: Sequence[tuple[str, Sequence[Evaluation]]]
    is_parallel: bool = False  # the texts translate the first one
    trained: Collection[tuple[int, int]] = ()  # the places of a text and a tokenizer that saw it

    def cells(self) -> list[list[str]]:
        """The headings, then a row for each text and tokenizer."""
        rows = [["Text", "Tokenizer", *(_COLUMNS[name].heading for name in self._measures)]]
        for names, found in self._rows():
            rows.append([*names, *(_cell(getattr(found, name), name) for name in self._measures)])
        return rows

    def meanings(self) -> list[tuple[str, str]]:
        """The heading of each measure, and a sentence that explains it."""
        columns = (_COLUMNS[name] for name in self._measures)
        return [(column.heading, column.meaning) for column in columns if column.meaning]

    def csv(self) -> bytes:
        """With all digits, under the names of the attributes."""
        rows: list[list[str | float]] = [["text", "tokenizer", *self._measures]]
        for names, found in self._rows():
            values = (getattr(found, name) for name in self._measures)
            rows.append([*names, *("" if value is None else value for value in values)])
        return to_csv(rows)

    @property
    def _measures(self) -> list[str]:
        return [name for name in _COLUMNS if self.is_parallel or name != "premium"]

    def _rows(self) -> Iterator[tuple[tuple[str, str], Evaluation]]:
        for place, (text, row) in enumerate(self.texts):
            for at, tokenizer in enumerate(self.tokenizers):
                name = text + " (training text)" * ((place, at) in self.trained)
                yield (name, tokenizer), row[at].against(self.texts[0][1][at])


def _cell(value: float | None, measure: str) -> str:
    if value is None:
        return "-"
    written = format(value, _COLUMNS[measure].format)
    return "<0.1%" if value and written == "0.0%" else written
