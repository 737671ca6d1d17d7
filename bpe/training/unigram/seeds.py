"""The pieces that training starts from, each with a weight. All characters are among them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

from bpe.models.scored import SPACE_MARK
from bpe.training.unigram.rounds import LONGEST_PIECE, Pausing, batches, gathered, shared_length

Rule = Callable[[str], bool]

_MOST_REPEATED = 1_000_000
_AT_ONCE = 4000


def repeated(
    words: Mapping[str, int], allows: Rule, line_ends: Counter[str] | None = None
) -> Pausing[dict[str, int]]:
    """The strings that occur twice, and not always before the same character. Alphabetical.

    SentencePiece looks only at the next byte, which after a word is ▁ or the line's end. So it
    misses some common words. To miss them too, say in `line_ends` how often each ends a line.
    """
    tails = yield from _tails(words, line_ends)
    seeds, done = dict[str, int](), 0
    stack = [("", 0, list(tails))]  # a string, its count, and the tails that start with it
    while stack:
        stem, times, group = stack.pop()
        if len(stem) > 1:  # skip as far as the tails go on alike
            stem = group[0][: shared_length(min(group), max(group))]
            if len(stem) > LONGEST_PIECE or not allows(stem):
                continue
        longer, length = defaultdict[str, list[str]](list), len(stem) + 1
        for tail in group:
            longer[tail[:length]].append(tail)
            if (done := done + 1) % _AT_ONCE == 0:
                yield
        longer.pop(stem, None)
        followers = defaultdict[object, int](int)
        for piece, found in longer.items():
            count = sum(map(tails.__getitem__, found))
            followers[piece if line_ends is None else piece[-1].encode()[0]] += count
            if count > 1 or not stem:
                stack.append((piece, count, found))
        if len(stem) == 1 or (stem and times not in followers.values()):
            seeds[stem] = times * len(stem)
    least = min(sorted(seeds.values())[-_MOST_REPEATED:], default=0)
    kept = (piece for piece in sorted(seeds) if seeds[piece] >= least or len(piece) == 1)
    return (yield from gathered((piece, seeds[piece]) for piece in kept))


def _tails(words: Mapping[str, int], line_ends: Counter[str] | None) -> Pausing[dict[str, int]]:
    """What follows each place in a word, up to one character more than a piece can hold."""
    tails, done = defaultdict[str, int](int), 0
    for word, times in words.items():
        texts = {word: times}
        if line_ends is not None:
            texts = {word + SPACE_MARK: times - line_ends[word], word + "\0": line_ends[word]}
        for text, count in texts.items():
            for start in range(len(word) if count else 0):
                tails[text[start : start + LONGEST_PIECE + 1]] += count
                if (done := done + 1) % _AT_ONCE == 0:
                    yield
    return tails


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
