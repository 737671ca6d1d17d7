"""Tokens as running text: what is drawn together, where lines may break, and in what order."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import TypedDict

from bpe.display.clusters import Cluster, CutCluster, grouped, starts_word
from bpe.display.direction import Direction, Order, has_right_to_left
from bpe.display.labels import visible_spelling, visible_token
from bpe.display.token_texts import text_lookup
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.utf8 import as_text


class Layout(TypedDict):
    """A line may break before the clusters at `wordStarts`, and must after those at `lineEnds`.

    A space must stand before those at `gaps`: the tokenizer dropped it, and the words would join.
    Without an `order`, all of them run from left to right.
    """

    clusters: list[Cluster]
    wordStarts: list[int]
    lineEnds: list[int]
    gaps: list[int]
    order: Order | None


def lay_out(tokenizer: Tokenizer, ids: Sequence[int], opening: Direction | None = None) -> Layout:
    """Give the direction of the `opening` paragraph if it began before these tokens."""
    found = list(clusters_of(tokenizer, ids))
    clusters, texts = [cluster for cluster, _ in found], [text for _, text in found]
    # Only such a text is worth decoding cluster by cluster.
    has_order = opening == "rtl" or has_right_to_left(as_text(b"".join(texts)))
    word_starts = list(compress(count(1), map(starts_word, texts, texts[1:])))
    return Layout(
        clusters=clusters,
        wordStarts=word_starts,
        lineEnds=[at for at, text in enumerate(texts) if text[-1:] == b"\n"],
        gaps=[at for at in word_starts if _touch(*clusters[at - 1 : at + 1])] if has_order else [],
        order=reading_order(list(map(as_text, texts)), opening) if has_order else None,
    )


def reading_order(texts: Sequence[str], opening: Direction | None = None) -> Order | None:
    """How to arrange a box for each of `texts`, or None if they all run from left to right.

    Give the direction of the `opening` paragraph if it began before these texts.

    >>> reading_order(["go", " שלום", " עולם"])
    [0, {'direction': 'rtl', 'isParagraph': False, 'items': [1, 2]}]
    """
    if opening != "rtl" and not has_right_to_left("".join(texts)):
        return None
    from bpe.display.bidirectional import arrange  # which brings python-bidi

    return arrange(texts, opening)


def _touch(before: Cluster, after: Cluster) -> bool:
    """Whether they are drawn with no mark, such as that of a space, between their letters."""
    one, other = (each if isinstance(each, tuple) else each["whole"] for each in (before, after))
    return len(one) % 2 == 1 and other[0] != ""


def clusters_of(tokenizer: Tokenizer, ids: Sequence[int]) -> Iterator[tuple[Cluster, bytes]]:
    """Each cluster, with the UTF-8 that it stands for."""
    spellings = map(pipeline_of(tokenizer).tokens.__getitem__, ids)
    for group in grouped(map(text_lookup(tokenizer), ids)):
        if len(group) == 1:
            yield visible_spelling(next(spellings), group[0]), group[0]
        else:
            text = b"".join(group)
            tokens = [visible_spelling(next(spellings), one) for one in group]
            yield CutCluster(whole=visible_token(text), tokens=tokens), text
