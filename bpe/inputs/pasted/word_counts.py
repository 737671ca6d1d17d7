"""A corpus stated as words and their counts."""

import re
from collections.abc import Iterator

from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import STRING, collection_body, numbered_lines, string_text, tidy
from bpe.inputs.pasted.numbers import parse_size, whole_number
from bpe.inputs.pasted.word_count_tables import table_entries

Entry = tuple[str, str]  # a word, and its count as written

_PAIR = (
    rf"""\s*+[(\[]?+\s*+({STRING}|[^\s:,'"]++)\s*+[:,]\s*+"""
    r"""["']?+(-?[\d_.]++)["']?+\s*+[)\]]?+\s*+(?:,\s*+|\Z)"""
)
_PHRASE = rf"({STRING}|\S+?)(?:\s*+[:=×*]\s*+|\s++x\s*+|\s++)(-?\d(?:[\d_.]|,\d{{3}}\b)*+)x?"
_NEXT_PHRASE = r"(?:\s*+[,;]\s*+|\Z)"


def parse_word_counts(text: str) -> dict[str, int]:
    """Words and counts from lines, a table, or Python or JSON. A repeated word adds up.

    >>> parse_word_counts("low x5, lower x2") == parse_word_counts("{'low': 5, 'lower': 2}")
    True
    """
    text = tidy(text)
    counts: dict[str, int] = {}
    for word, count in _entries(text):
        try:
            counts[word] = counts.get(word, 0) + parse_size(count)
        except BpeError as error:
            raise BpeError(f"The count of {quoted(word)}: {error}") from None
    if not counts:
        raise BpeError('There are no word counts. Give a word and its count on each line: "low 5".')
    return counts


def _entries(text: str) -> list[Entry]:
    body = collection_body(text)
    if body is None and re.match(rf"\s*+\(\s*+{STRING}\s*+,", text):
        body = text  # pairs without their list, as the Hugging Face course prints them
    if body is not None:
        return list(_in_collection(body))
    try:
        return list(_in_phrases(text))
    except BpeError:
        if entries := table_entries(text):
            return entries
        raise


def _in_collection(body: str) -> Iterator[Entry]:
    body, position, pair = body.strip(), 0, re.compile(_PAIR)
    while position < len(body):
        if not (found := pair.match(body, position)):
            raise BpeError(
                f"Cannot read the word counts from {quoted(body[position:], 40)} on. "
                "Give them as {'low': 5, 'lower': 2}."
            )
        yield _word(found[1]), found[2]
        position = found.end()


def _in_phrases(text: str) -> Iterator[Entry]:
    """Lines such as `low 5`, `low: 5`, `low x5, lower x2` and, as from `uniq -c`, `5 low`."""
    phrase = re.compile(_PHRASE + _NEXT_PHRASE)
    for index, (number, line) in enumerate(numbered_lines(text)):
        cells = line.split(" ")
        if len(cells) == 2 and whole_number(cells[0]) is not None and not phrase.match(line):
            yield cells[1], cells[0]
            continue
        if index == 0 and re.fullmatch(r"(?i)(word|token)s? +(count|freq|frequency)s?", line):
            continue
        position = 0
        while position < len(line):
            found = phrase.match(line, position)
            # "low, 5" opens a table, but further down it is a word with its comma.
            if not found or "\t" in line or (index == 0 and re.search(r".[,;|]\Z", found[1])):
                raise BpeError(
                    f'Line {number:,}, {quoted(line)}, is not a word and its count. Write "low 5".'
                )
            yield _word(found[1]), found[2]
            position = found.end()


def _word(written: str) -> str:
    return string_text(written) if re.fullmatch(STRING, written) else written
