"""The pieces that training starts from, each with a weight. All characters are among them."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping

from bpe.models.scored import SPACE_MARK
from bpe.training.unigram.rounds import LONGEST_PIECE, Pausing, batches, gathered

Rule = Callable[[str], bool]

_MOST_REPEATED = 1_000_000
_AT_ONCE = 4000


def repeated(
    words: Mapping[str, int], allows: Rule, line_ends: Container[str] | None = None
) -> Pausing[dict[str, int]]:
    """The strings that occur twice, and not always before the same character. Alphabetical.

    SentencePiece looks only at the next byte, and for it a word is followed by ▁ unless it is
    among `line_ends`. So it misses some common words. Give `line_ends` to miss them too.
    """
    tails, done = defaultdict[str, int](int), 0
    for word, times in words.items():
        text = word if line_ends is None or word in line_ends else word + SPACE_MARK
        for start in range(len(word)):
            tails[text[start : start + LONGEST_PIECE + 1]] += times
            if (done := done + 1) % _AT_ONCE == 0:
                yield
    seeds, stems, live = dict[str, int](), dict[str, int](), list(tails.items())
    for length in range(1, LONGEST_PIECE + 2):
        counts, longer = defaultdict[str, int](int), list[tuple[str, int]]()
        for batch in batches(live):
            for tail, times in batch:
                counts[tail[:length]] += times
            yield
        if length > 2:
            yield from _drop_continued(stems, counts, by_bytes=line_ends is not None)
        seeds |= yield from gathered(
            (stem, times * len(stem)) for stem, times in stems.items() if length < 4 or allows(stem)
        )
        stems = yield from gathered(
            (piece, times)
            for piece, times in counts.items()
            if length == 1 or (times > 1 and (length > 2 or allows(piece)))
        )
        for batch in batches(live):
            longer += [item for item in batch if item[0][length:] and item[0][:length] in stems]
            yield
        live = longer
    least = min(sorted(seeds.values())[-_MOST_REPEATED:], default=0)
    kept = (piece for piece in sorted(seeds) if seeds[piece] >= least or len(piece) == 1)
    return (yield from gathered((piece, seeds[piece]) for piece in kept))


def _drop_continued(
    stems: dict[str, int], longer: Mapping[str, int], *, by_bytes: bool
) -> Pausing[None]:
    counts = defaultdict[object, int](int)
    for batch in batches(longer.items()):
        for piece, times in batch:
            stem = piece[:-1]
            counts[key := (stem, piece[-1].encode()[0]) if by_bytes else piece] += times
            if counts[key] == stems[stem]:
                del stems[stem]
        yield


def commonest(
    words: Mapping[str, int], allows: Rule, size: int, *, strict: bool
) -> Pausing[dict[str, int]]:
    """The commonest strings, and the first wins a tie. A `strict` one is inside a longer word."""
    counts, inner = defaultdict[str, int](int), set[str]()
    places = ((word, start) for word in words for start in range(len(word)))
    for batch in batches(places):
        for word, start in batch:
            for end in range(start + 1, min(start + LONGEST_PIECE, len(word)) + 1):
                counts[piece := word[start:end]] += words[word]
                if not strict or piece != word:
                    inner.add(piece)
        yield
    seeds = {piece: times for piece, times in counts.items() if len(piece) == 1}
    for pieces in batches(sorted(counts, key=counts.__getitem__, reverse=True)):
        for piece in pieces:
            if len(seeds) < size and piece in inner and allows(piece):
                seeds[piece] = counts[piece]
        yield
    return seeds
