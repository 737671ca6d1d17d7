"""Where in the input each token came from."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple
from unicodedata import combining

from bpe.splitting import Splitter
from bpe.tokenizer.encoder import first_parts
from bpe.tokenizer.stretches import Stretch, StretchCutter
from bpe.tokenizer.vocabulary import Vocabulary
from bpe.utf8 import as_bytes

Span = tuple[int, int]


class Token(NamedTuple):
    """`text[start:end]` are the code points that the token covers, in whole or in part."""

    id: int
    start: int
    end: int


def locate(
    text: str,
    stretches: Iterator[Stretch],
    cutter: StretchCutter,
    splitter: Splitter,
    vocabulary: Vocabulary,
) -> Iterator[Token]:
    source: Span | None = None
    origins: Sequence[Span] = ()
    for stretch in stretches:
        if stretch.source != source:
            source = stretch.source
            origins = _origins(text, source, cutter.normalize)
        if stretch.token and not stretch.token.normalized:
            yield Token(stretch.token.id, *source)
            continue
        if stretch.token:
            found = [Token(stretch.token.id, 0, len(stretch.text))]
        else:
            found = list(_tokens_in(stretch.text, splitter, vocabulary))
        for id, start, end in found:
            # A space that the splitter added lies before the stretch, and covers nothing.
            first = origins[stretch.start + max(start, 0)][0]
            yield Token(id, first, origins[stretch.start + end - 1][1] if end > 0 else first)


def _tokens_in(text: str, splitter: Splitter, vocabulary: Vocabulary) -> Iterator[Token]:
    known: dict[str, list[Token]] = {}
    for offset, chunk in splitter.pieces(text):
        if chunk not in known:
            known[chunk] = _chunk_tokens(chunk, vocabulary)
        yield from (Token(id, offset + start, offset + end) for id, start, end in known[chunk])


def _chunk_tokens(chunk: str, vocabulary: Vocabulary) -> list[Token]:
    data = as_bytes(chunk)
    if vocabulary.whole_chunks and data in vocabulary.ids:
        return [Token(vocabulary.ids[data], 0, len(chunk))]
    character_at = [index for index, character in enumerate(chunk) for _ in as_bytes(character)]
    parts, offsets = first_parts(vocabulary, data)
    starts = vocabulary.tables.merger.merge_in_place(parts)
    return [
        Token(
            vocabulary.tables.id_of_part[parts[start]],
            character_at[offsets[start]],
            character_at[offsets[stop - 1]] + 1,
        )
        for start, stop in zip(starts, [*starts[1:], len(parts)], strict=False)
    ]


def _origins(text: str, source: Span, normalize: Callable[[str], str]) -> list[Span]:
    """For each code point of the normalized source, the code points of `text` that made it."""
    start, end = source
    if normalize(text[start:end]) == text[start:end]:
        return list(zip(range(start, end), range(start + 1, end + 1), strict=True))
    groups: list[str] = []  # the shortest runs that normalize on their own
    for character in text[start:end]:
        if groups and _interact(groups[-1], character, normalize):
            groups[-1] += character
        else:
            groups.append(character)
    starts = accumulate(map(len, groups), initial=start)
    return [
        (first, first + len(group))
        for first, group in zip(starts, groups, strict=False)
        for _ in normalize(group)
    ]


def _interact(group: str, character: str, normalize: Callable[[str], str]) -> bool:
    alone = normalize(character)
    return bool(combining(alone[0])) or normalize(group + character) != normalize(group) + alone
