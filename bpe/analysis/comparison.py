"""Several tokenizers on one text."""

from collections.abc import Callable, Sequence
from itertools import accumulate, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from bpe.display import text_lookup
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.tokenizer.segments import Special
from bpe.utf8 import as_bytes, as_text

Ends = list[tuple[int, int]]  # each token's id, and the byte of the text at which it ends
Rewind = Callable[[list[int]], list[int]]


class Segmentation(NamedTuple):
    ids: list[int]
    disputed: list[int]  # positions in `ids` after which some other tokenizer does not cut


def compare(
    tokenizers: Sequence[Tokenizer], text: str | bytes, special: Special = "allow"
) -> list[Segmentation]:
    """How each tokenizer cuts `text`, and where they disagree."""
    return disagreements(
        [token_ends(tokenizer, as_text(text), special) for tokenizer in tokenizers]
    )


def disagreements(encodings: Sequence[Ends]) -> list[Segmentation]:
    cuts = [{end for _, end in ends} for ends in encodings]
    agreed = set.intersection(*cuts) if cuts else set()
    return [
        Segmentation(
            [id for id, _ in ends], [at for at, (_, end) in enumerate(ends) if end not in agreed]
        )
        for ends in encodings
    ]


def token_ends(tokenizer: Tokenizer, text: str, special: Special, rewind: Rewind = list) -> Ends:
    """`rewind` gives the ids that stand in the place of some others, as with fewer merges."""
    text_of, data = text_lookup(tokenizer), as_bytes(text)
    ids = rewind(tokenizer.encode(text, special))
    decoded = b"".join(map(text_of, ids))
    if decoded in (data, b" " + data):  # some models put a space before the text
        ends = accumulate((len(text_of(id)) for id in ids), initial=len(data) - len(decoded))
        return list(zip(ids, islice(ends, 1, None), strict=True))
    # This tokenizer changes the text, and offsets place its tokens only to the character.
    byte_offsets = list(accumulate((len(as_bytes(letter)) for letter in text), initial=0))
    found = Ends()
    for chunk in pipeline_of(tokenizer).explain(text, special):
        own = [(token.id, byte_offsets[token.end]) for token in chunk.tokens]
        ids = [id for id, _ in own]
        if (earlier := rewind(ids)) != ids:
            own = [(id, own[-1][1]) for id in earlier]
        # Of tokens that seem to end together, as a character's bytes do, count back from the last.
        for end, group in groupby(own, key=itemgetter(1)):
            ids = [id for id, _ in group]
            sizes = [len(text_of(id).rstrip(b" ")) for id in ids]
            starts = accumulate(sizes, initial=end - sum(sizes))
            found += zip(ids, islice(starts, 1, None), strict=True)
    return found
