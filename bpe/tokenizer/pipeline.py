"""The one walk from text to ids, and the way back. Encoding, offsets and Trace all take it."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from functools import cached_property
from itertools import chain, groupby, islice
from operator import index
from typing import NamedTuple, SupportsIndex

from bpe.errors import BpeError, quoted
from bpe.memo import Memo
from bpe.models import ChunkExplanation
from bpe.splitting.unicode import WHITESPACE_CHARACTERS
from bpe.tokenizer.chunk_cache import ChunkCache
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.long_chunks import can_pause, ids_in_slices, is_long
from bpe.tokenizer.segments import Segment, Segmenter, Special
from bpe.utf8 import Span

_BATCH = 4096
_LONG_SLICE = 8  # for a caller that does not pause
_END = -1  # of a text, among ids


class Token(NamedTuple):
    """`text[start:end]` are the code points that the token covers, in whole or in part."""

    id: int
    start: int
    end: int


class ExplainedChunk(NamedTuple):
    text: str  # as the model gets it
    explanation: ChunkExplanation | None  # None for an added token, which no model sees
    tokens: list[Token]  # with their offsets in the input


class _Batch(NamedTuple):
    """Some chunks of a segment. An added token has none."""

    segment: Segment
    chunks: Sequence[str] = ()
    # If they were asked for: where each starts in the segment, or the span of each character.
    places: Sequence[int | list[Span]] = ()


class Pipeline:
    """Runs a definition. Text must have been admitted by `bpe.utf8.as_text`."""

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self._cache = ChunkCache(definition.model.encode_many)

    @cached_property
    def segmenter(self) -> Segmenter:
        return Segmenter(self.definition.added, self.definition.normalizer)

    @cached_property
    def tokens(self) -> Mapping[int, bytes]:
        """The model's tokens and the added ones."""
        added = {token.id: token.text.encode() for token in self.definition.added}
        return {**self.definition.model.tokens, **added}

    @cached_property
    def id_limit(self) -> int:
        return max(self.tokens, default=-1) + 1

    def encode(self, text: str, special: Special) -> Iterator[list[int]]:
        """The ids of `text`, some thousands at a time, without the template."""
        return self._slices(self._batches(text, special))

    def encode_with_pauses(self, text: str, special: Special) -> Iterator[list[int]]:
        """As `encode`, but a long chunk comes in slices too, if the model allows it."""
        model = self.definition.model
        if not (is_long(text) and can_pause(model)):
            yield from self.encode(text, special)
            return
        for batch in self._batches(text, special):
            if isinstance(batch, int):
                yield [batch]
                continue
            for are_long, chunks in groupby(batch, is_long):
                if are_long:
                    for chunk in chunks:
                        yield from ids_in_slices(model, chunk)
                else:
                    yield from self._slices(iter([list(chunks)]))

    def encode_whole(self, text: str, special: Special) -> list[int]:
        """The same ids in one list, without copying them there."""
        return self._whole(self._batches(text, special))

    def encode_packed(self, parts: Iterable[str | int], special: Special) -> bytearray:
        """Texts, each encoded alone, and ids between them, as the bytes of an `array("I")`."""
        ids, batches = bytearray(), self._batches_of_parts(parts, special)
        while self._packed_cache.add_slice(ids, batches, _LONG_SLICE):
            pass
        return ids

    def encode_each(self, texts: list[str], special: Special) -> list[list[int]]:
        parts = (part for text in texts for part in (text, _END))
        ids = self._whole(self._batches_of_parts(parts, special))
        end = -1
        return [ids[end + 1 : (end := ids.index(_END, end + 1))] for _ in texts]

    def wrap(self, ids: Iterable[int]) -> list[int]:
        """`ids` within the template."""
        post_processor = self.definition.post_processor
        return [*post_processor.prefix, *ids, *post_processor.suffix]

    def locate(self, text: str, special: Special) -> list[Token]:
        """The tokens of `text`, each with all that it covers."""
        return [token for chunk in self.explain(text, special) for token in chunk.tokens]

    def trimmed(self, text: str, tokens: list[Token]) -> list[Token]:
        """`tokens` without the spaces at their ends, if the post-processor asks for that."""
        if (trim := self.definition.post_processor.trim_offsets) == "none":
            return tokens
        added = {token.id for token in self.definition.added}
        spell, trimmed = self.definition.model.spell, list[Token]()
        for id, start, end in tokens:
            covered = text[start:end]
            before, after = _spaces_at_ends(covered if id in added else spell(id))
            if trim == "except-first" and before == 1 and not (trimmed and start):
                before = 0
            # A space that a step added covers nothing, so there is nothing to take off for it.
            start += min(before, _spaces_at_ends(covered)[0])
            trimmed.append(Token(id, start, max(start, end - after)))
        return trimmed

    def explain(self, text: str, special: Special) -> Iterator[ExplainedChunk]:
        """The same ids as `encode`, a chunk at a time, with how and where each arose."""
        explanations = Memo(self.definition.model.explain)
        is_unchanged = not self.definition.normalizer
        source, origins = (-1, -1), list[Span]()
        for segment, chunks, places in self._walk(text, special, aligned=True):
            if segment.token and not segment.token.normalized:
                yield ExplainedChunk(segment.text, None, [Token(segment.token.id, *segment.source)])
                continue
            if segment.source != source:
                source, origins = segment.source, []
            offset = source[0] + segment.start
            if segment.token:
                origins = origins or self._origins(text, source)
                whole = _in_input(origins, segment, 0, len(segment.text))
                yield ExplainedChunk(segment.text, None, [Token(segment.token.id, *whole)])
            for chunk, place in zip(chunks, places, strict=True):
                found = explanations[chunk]
                spans = zip(found.ids, found.spans, strict=True)
                if is_unchanged and isinstance(place, int) and place >= 0:
                    at = offset + place  # the common case, and twice as fast
                    tokens = [Token(id, at + start, at + end) for id, (start, end) in spans]
                else:
                    origins = origins or self._origins(text, source)
                    tokens = [
                        Token(id, *_in_input(origins, segment, *_in_segment(place, *span)))
                        for id, span in spans
                    ]
                yield ExplainedChunk(chunk, found, tokens)

    def decode(self, ids: Iterable[int], *, skip_special: bool = False) -> Iterable[bytes]:
        """The UTF-8 of the text, lazily. What it gives may end inside a character."""
        tokens, decoder = self.look_up(ids, skip_special=skip_special), self.definition.decoder
        if normal := self._normalized_tokens:
            tokens = (normal.get(token, token) for token in tokens)
        return decoder.stream(tokens) if decoder else tokens

    def look_up(self, ids: Iterable[int], *, skip_special: bool = False) -> Iterable[bytes]:
        """The token of each id, with its marks."""
        if isinstance(ids, Sized) and not skip_special:
            with suppress(KeyError, TypeError):  # the slower way says what is wrong
                return [*map(self.tokens.__getitem__, map(index, ids))]
        return self._look_up_lazily(ids, skip_special)

    def _look_up_lazily(self, ids: Iterable[int], skip_special: bool) -> Iterator[bytes]:
        tokens, skipped = self.tokens, self._special_ids if skip_special else ()
        if not isinstance(ids, Iterable):
            raise BpeError(f"Give ids as a list of whole numbers, not as {quoted(ids)}.")
        for id in ids:
            if type(id) is not int:
                id = _whole_number(id)
            if id not in skipped:
                if (token := tokens.get(id)) is None:
                    raise self._unknown_id(id)
                yield token

    def _whole(self, batches: Iterator[Sequence[str] | int]) -> list[int]:
        ids: list[int] = []
        while self._cache.add_slice(ids, batches, _LONG_SLICE):
            pass
        return ids

    def _slices(self, batches: Iterator[Sequence[str] | int]) -> Iterator[list[int]]:
        has_more = True
        while has_more:
            ids: list[int] = []
            has_more = self._cache.add_slice(ids, batches)
            yield ids

    def _batches(self, text: str, special: Special) -> Iterator[Sequence[str] | int]:
        if text and self.segmenter.leaves_whole(text, special):  # the walk is slow on a short text
            yield from self.definition.splitter.batches(text)
            return
        for segment, chunks, _ in self._walk(text, special, aligned=False):
            yield segment.token.id if segment.token else chunks

    def _batches_of_parts(
        self, parts: Iterable[str | int], special: Special
    ) -> Iterator[Sequence[str] | int]:
        return chain.from_iterable(
            (part,) if isinstance(part, int) else self._batches(part, special) for part in parts
        )

    def _walk(self, text: str, special: Special, *, aligned: bool) -> Iterator[_Batch]:
        splitter, normalizer = self.definition.splitter, self.definition.normalizer
        leading = None  # how many normalized characters come from the input's first
        for segment in self.segmenter.segments(text, special):
            offset = segment.source[0] + segment.start
            if not segment.source[0] and normalizer and splitter.reads_start:
                if leading is None:
                    leading = normalizer.leading(text[: segment.source[1]], 1)
                offset += 1 - leading  # so that exactly those lie at 0 or before
            if segment.token:
                yield _Batch(segment)
            elif aligned and splitter.rewrites:
                for spans, chunk in splitter.aligned(segment.text, offset):
                    spans = [(start - offset, end - offset) for start, end in spans]
                    yield _Batch(segment, [chunk], [spans])
            elif aligned:
                located = splitter.located(segment.text, offset)
                while batch := list(islice(located, _BATCH)):
                    chunks = [chunk for _, chunk in batch]
                    yield _Batch(segment, chunks, [start - offset for start, _ in batch])
            else:
                for chunks in splitter.batches(segment.text, offset):
                    yield _Batch(segment, chunks)

    def _origins(self, text: str, source: Span) -> list[Span]:
        """For each code point of the normalized source, the code points of `text` that made it."""
        (start, end), normalizer = source, self.definition.normalizer
        if not normalizer:
            return list(zip(range(start, end), range(start + 1, end + 1), strict=True))
        return [(start + first, start + last) for first, last in normalizer.align(text[start:end])]

    @cached_property
    def _packed_cache(self) -> ChunkCache:
        """For a whole corpus, which has more chunks than a text. Bytes join faster than ids."""
        encode_many = self.definition.model.encode_many
        return ChunkCache(encode_many, lambda ids: array("I", ids).tobytes(), size=3)

    @cached_property
    def _normalized_tokens(self) -> dict[bytes, bytes]:
        """As in Hugging Face, an added token that is found in normalized text decodes as that."""
        texts = (token.text for token in self.definition.added if token.normalized)
        pairs = ((text, self.segmenter.normalize(text)) for text in texts)
        return {text.encode(): normal.encode() for text, normal in pairs if normal != text}

    @cached_property
    def _special_ids(self) -> frozenset[int]:
        return frozenset(token.id for token in self.definition.added if token.special)

    def _unknown_id(self, id: int) -> BpeError:
        place = "falls in a gap between its ids" if 0 <= id < self.id_limit else "is out of range"
        return BpeError(
            f"This tokenizer has no token with the id {quoted(id)}: it {place} "
            f"(0 to {self.id_limit - 1}). Check that the ids came from the same tokenizer."
        )


def _spaces_at_ends(token: str) -> tuple[int, int]:
    spaces = WHITESPACE_CHARACTERS + "Ġ"  # byte-level tokens spell a space so
    return len(token) - len(token.lstrip(spaces)), len(token) - len(token.rstrip(spaces))


def _whole_number(id: SupportsIndex) -> int:
    try:
        return index(id)
    except TypeError as error:
        raise BpeError(f"Give ids as a list of whole numbers: {error}.") from None


def _in_segment(place: int | list[Span], start: int, end: int) -> Span:
    """Where a span of a chunk lies in its segment."""
    if isinstance(place, int):
        return place + start, place + end
    first = place[start][0] if start < len(place) else place[-1][1]
    return first, place[end - 1][1] if end > start else first


def _in_input(origins: Sequence[Span], segment: Segment, start: int, end: int) -> Span:
    """Where a span of the segment lies in the input. What a stage added to it covers nothing."""
    if start >= len(segment.text):
        last = origins[segment.start + len(segment.text) - 1][1]
        return last, last
    first = origins[segment.start + max(start, 0)][0]
    return first, origins[segment.start + end - 1][1] if end > max(start, 0) else first
