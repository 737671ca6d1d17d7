"""The layout that minbpe's and tinyBPE's files share: header, pattern, special tokens, merges."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats import capabilities
from bpe.formats.file_text import NUMBER, FileText
from bpe.formats.format import CannotHold, Reading
from bpe.formats.minbpe import sequential_ids
from bpe.splitting import AddedToken, Splitter, named
from bpe.splitting.patterns import foreign
from bpe.tokenizer.definition import Definition

Lines = Iterator[re.Match[str]]

_COUNT = "[0-9]{1,20}"


def read(file: FileText, header: str, *, states_ids: bool) -> Reading:
    lines = file.lines()
    if (first := next(lines))[0].rstrip() not in (header, f"{header}.0"):
        raise BpeError(
            f"The file has a newer or unknown format version ({quoted(first[0])}); this program "
            f"reads {quoted(header)}. Update bpe-playground."
        )
    # Editors add and drop blank lines, so an empty pattern is known by the count coming early.
    ahead = list(islice(lines, 2))
    pattern = ""
    if len(ahead) == 2 and re.fullmatch(_COUNT, ahead[1][0].rstrip()):
        pattern = _pattern(file, ahead.pop(0), first)
    lines = chain(ahead, lines)
    added = _special_tokens(file, lines)
    vocabulary = sequential_ids.read_vocabulary(_merges(file, lines, states_ids))
    return Reading(Definition(vocabulary, Splitter.choose(pattern=pattern), added))


def _pattern(file: FileText, line: re.Match[str], header: re.Match[str]) -> str:
    """Outer spaces are part of a pattern, unless an editor gave the header line the same."""
    if line[0].rstrip() in named.NAME_OF_PATTERN:
        return line[0].rstrip()
    indent, header_indent = (
        file.text[file.text.rfind("\n", 0, found.start()) + 1 : found.start()]
        for found in (line, header)
    )
    padding = header[0][len(header[0].rstrip()) :]
    return foreign.from_findall(indent.removeprefix(header_indent) + line[0].removesuffix(padding))


def _special_tokens(file: FileText, lines: Lines) -> tuple[AddedToken, ...]:
    cut_short = BpeError("The file ends before its special tokens do. Check that it is whole.")
    if not (line := next(lines, None)):
        raise cut_short
    count = int(file.parse_line(line, _COUNT, "the number of special tokens")[0])
    parsed = [
        file.parse_line(line, rf"(.*\S)[ \t]++{NUMBER}", "a special token and its id")
        for line in islice(lines, min(count, limits.ADDED_TOKENS + 1))
    ]
    if len(parsed) < count <= limits.ADDED_TOKENS:
        raise cut_short
    if count > limits.ADDED_TOKENS:
        raise BpeError(
            f"The file announces {count:,} special tokens; the limit is {limits.ADDED_TOKENS:,}. "
            "Use fewer."
        )
    return tuple(AddedToken(special[1], int(special[2])) for special in parsed)


def _merges(file: FileText, lines: Lines, states_ids: bool) -> Iterator[tuple[int, int, int]]:
    count, expected = (3, "three ids") if states_ids else (2, "two ids")
    pattern = r"\s+".join([NUMBER] * count)
    for id, line in enumerate(lines, start=256):
        ids = file.parse_line(line, pattern, expected)
        yield int(ids[1]), int(ids[2]), int(ids[3]) if states_ids else id


def check(definition: Definition, *, inner_spaces: bool = False) -> None:
    """The originals save a special token with a space inside but cannot load it; we can."""
    foreign.for_findall(sequential_ids.check(definition))
    for token in definition.added:
        if not re.fullmatch(r"\S++(?: ++\S++)*+" if inner_spaces else r"\S+", token.text):
            raise CannotHold(f"its special token {quoted(token.text)} holds whitespace")


def write(definition: Definition, header: str, pattern: str, merges: Iterable[str]) -> str:
    specials = [f"{text} {id}" for text, id in _longest_first(definition).items()]
    return "\n".join([header, pattern, str(len(specials)), *specials, *merges, ""])


def _longest_first(definition: Definition) -> dict[str, int]:
    """Where two start alike the originals take the first listed, so the longer must lead."""
    added = list(definition.added)
    if capabilities.nested_specials(definition.added):
        added.sort(key=lambda token: -len(token.text))
    return {token.text: token.id for token in added}
