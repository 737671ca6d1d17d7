"""Several tokenizers on one text."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bpe.tokenizer import Tokenizer
from bpe.tokenizer.segments import Special
from bpe.utf8 import as_bytes, as_text


class Segmentation(NamedTuple):
    ids: list[int]
    disputed: list[int]  # positions in `ids` after which some other tokenizer does not cut


def compare(
    tokenizers: Sequence[Tokenizer], text: str | bytes, special: Special = "allow"
) -> list[Segmentation]:
    """How each tokenizer cuts `text`, and where they disagree."""
    encodings = [tokenizer.encode(text, special) for tokenizer in tokenizers]
    ends = [
        _byte_ends(tokenizer, ids, as_text(text), special)
        for tokenizer, ids in zip(tokenizers, encodings, strict=True)
    ]
    agreed = set.intersection(*map(set, ends)) if ends else set()
    return [
        Segmentation(ids, [position for position, end in enumerate(own) if end not in agreed])
        for ids, own in zip(encodings, ends, strict=True)
    ]


def _byte_ends(tokenizer: Tokenizer, ids: list[int], text: str, special: Special) -> list[int]:
    if tokenizer.decode_bytes(ids) == as_bytes(text):
        return list(accumulate(len(tokenizer.tokens[id]) for id in ids))
    # This tokenizer changes the text, so its tokens can be placed only to the character.
    byte_offsets = list(accumulate((len(as_bytes(letter)) for letter in text), initial=0))
    return [byte_offsets[token.end] for token in tokenizer.encode_with_offsets(text, special)]
