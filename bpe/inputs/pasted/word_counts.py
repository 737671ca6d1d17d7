"""A corpus stated as words and their counts."""

import re
from collections.abc import Callable, Iterator

from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import STRING, collection_body, numbered_lines, string_text, tidy
from bpe.inputs.pasted.numbers import parse_size, whole_number
from bpe.inputs.pasted.word_count_tables import EITHER_ORDER, table_entries

Entry = tuple[str, str]  # a word, and its count as written
Note = Callable[[str], object]

_PAIR = (
    rf"""\s*+[(\[]?+\s*+({STRING}|[^\s:,'"]++)\s*+[:,]\s*+"""
    r"""["']?+(-?[\d_.]++)["']?+\s*+[)\]]?+\s*+(?:,\s*+|\Z)"""
)
_PHRASE = rf"({STRING}|\S+?)(?:\s*+[:=×*]\s*+|\s++x\s*+|\s++)(-?\d(?:[\d_.]|,\d{{3}}\b)*+)x?"
_NEXT_PHRASE = r"(?:\s*+[,;]\s*+|\Z)"
_WORD_HEADING, _COUNT_HEADING = "(?:word|token)s?", "(?:count|freq|frequency)s?"


def parse_word_counts(text: str, note: Note = str) -> dict[str, int]:
    """Words and counts from lines, a table, or Python or JSON. A repeated word adds up.

    `note` hears which column was taken for the words, if both hold only numbers.

    >>> parse_word_counts("low x5, lower x2") == parse_word_counts("{'low': 5, 'lower': 2}")
    True
    """
    text = tidy(text)
    counts: dict[str, int] = {}
    for word, count in _entries(text, note):
        try:
            counts[word] = counts.get(word, 0) + parse_size(count)
        except BpeError as error:
            raise BpeError(f"The count of {quoted(word)}: {error}") from None
    if not counts:
        raise BpeError('There are no word counts. Give a word and its count on each line: "low 5".')
    return counts


def _entries(text: str, note: Note) -> list[Entry]:
    body = collection_body(text)
    if body is None and re.match(rf"\s*+\(\s*+{STRING}\s*+,", text):
        body = text  # pairs without their list, as the Hugging Face course prints them
    if body is not None:
        return list(_in_collection(body))
    try:
        return _from_uniq(text) or _in_lines(numbered_lines(text), note)
    except BpeError:
        if entries := table_entries(text, note):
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


def _from_uniq(text: str) -> list[Entry]:
    """`uniq -c` pads its counts to 7 columns, or to 4 on a Mac. It counts blank lines too."""
    lines = [re.fullmatch(r"( *+)(\d++)(?: (.*))?", line) for line in text.split("\n") if line]
    found = list(filter(None, lines))
    widths = {line.end(2) for line in found if line[1]}
    if len(found) < len(lines) or widths not in ({4}, {7}):
        return []
    if min(line.end(2) for line in found[1:] or found) < min(widths):  # pasting trims the first
        return []
    return [(line[3].strip(), line[2]) for line in found if line[3] and line[3].strip()]


def _in_lines(lines: list[tuple[int, str]], note: Note) -> list[Entry]:
    """One order of the columns holds for every line, so "3 2024" above "2 cat" is 2024, thrice."""
    heading = lines[0][1] if lines else ""
    if re.fullmatch(f"(?i){_WORD_HEADING} +{_COUNT_HEADING}", heading):
        return list(_words_first(lines[1:]))
    if re.fullmatch(f"(?i){_COUNT_HEADING} +{_WORD_HEADING}", heading):
        return list(map(_count_first, lines[1:]))
    cells = [line.split() for _, line in lines if "\t" not in line]
    counts_first = [row for row in cells if len(row) == 2 and whole_number(row[0]) is not None]
    try:
        entries = list(_words_first(lines))
    except BpeError:
        if len(counts_first) * 2 <= len(lines):
            raise
        return list(map(_count_first, lines))
    if lines and sum(whole_number(word) is not None for _, word in counts_first) == len(lines):
        note(EITHER_ORDER)
    return entries


def _count_first(numbered: tuple[int, str]) -> Entry:
    number, line = numbered
    count, *words = line.split()
    if len(words) != 1 or whole_number(count) is None:
        raise BpeError(
            f"Line {number:,}, {quoted(line)}, is not a count and its word, as the other lines "
            'are. Write "5 low".'
        )
    return words[0], count


def _words_first(lines: list[tuple[int, str]]) -> Iterator[Entry]:
    """Lines such as `low 5`, `low: 5` and `low x5, lower x2`."""
    phrase = re.compile(_PHRASE + _NEXT_PHRASE)
    for index, (number, line) in enumerate(lines):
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
