"""Requests of the main view: text to tokens, and ids to text."""

from array import array
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, NotRequired, TypedDict

from bpe import display, limits
from bpe.display.direction import Direction, block_directions, has_right_to_left
from bpe.errors import BpeError
from bpe.inputs import parse_ids
from bpe.playground import wire
from bpe.playground.drawing import text_of
from bpe.playground.opening import describe_tokenizer
from bpe.playground.session import OpenTokenizer
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.utf8 import as_bytes, as_text
from bpe.work import Progress, Work, finish

_EXAMPLE = (
    "Call me Ishmael. A tokenizer that has read only Moby-Dick knows the whale and the harpooneer "
    "by heart, but must spell out a smartphone.\n"
    "It has never seen a café, 猫 or 🐳, so those fall apart into bytes."
)
_BLOCKS_SENT_ALONG = 3
_FEW_BLOCKS = 8  # a text of so few is drawn whole, so that it can be searched and selected

SpecialMode = Literal["allow", "text", "raise"]


class Encoded(TypedDict):
    """Block n holds the tokens from edges[n] up to edges[n + 1]. Some blocks come `drawn`.

    Those in `rightToLeft` start within a paragraph that runs that way.
    """

    ids: wire.Numbers
    colours: bytes
    edges: list[int]
    rightToLeft: list[int]
    drawn: dict[int, display.Layout]
    characters: int
    bytes: int
    decoded: NotRequired[str]


def encode(
    tokenizer: OpenTokenizer,
    text: str,
    special: SpecialMode,
    merges: int | None = None,
    template: bool = False,
    near: int = 0,
) -> Work[Encoded]:
    """`near` is the first block in view. It comes drawn, to save a keystroke a second trip."""
    text = admitted(text)
    ids = tokenizer.rewind((yield from full_encoding(tokenizer, text, special)), merges)
    if template:
        ids = pipeline_of(tokenizer.tokenizer).wrap(ids)
    return _encoded(tokenizer.tokenizer, ids, text, len(as_bytes(text)), near)


def decode(tokenizer: OpenTokenizer, text: str, near: int = 0) -> Encoded:
    ids = parse_ids(admitted(text))
    size = sum(len(tokenizer.tokenizer.tokens.get(id, b"")) for id in ids)
    if size > 4 * limits.PAGE_TEXT_CHARACTERS:
        raise BpeError(f"These ids stand for {size:,} bytes, too much to show. Decode fewer.")
    data = tokenizer.tokenizer.decode_bytes(ids)
    decoded = data.decode("utf-8", "replace")
    return {**_encoded(tokenizer.tokenizer, ids, decoded, len(data), near), "decoded": decoded}


def draw(tokenizer: OpenTokenizer, ids: Sequence[int], opening: Direction) -> display.Layout:
    """A block that did not come drawn."""
    return display.lay_out(tokenizer.tokenizer, ids, opening)


def example(tokenizer: Tokenizer) -> dict[str, object]:
    """What the page shows before Python is up, as plain JSON. The build calls this."""
    opened = OpenTokenizer(tokenizer)
    encoded = finish(encode(opened, _EXAMPLE, "allow"))
    plain = {
        name: list(item) if isinstance(item, array | bytes) else item
        for name, item in encoded.items()
    }
    return {"text": _EXAMPLE, "tokenizer": describe_tokenizer(opened), "encoded": plain}


def admitted(text: str) -> str:
    if len(text) > limits.PAGE_TEXT_CHARACTERS:
        raise BpeError(
            f"The text has {len(text):,} characters; the page shows up to "
            f"{limits.PAGE_TEXT_CHARACTERS:,}. Shorten it, or use the command bpe encode."
        )
    return as_text(text)


def full_encoding(tokenizer: OpenTokenizer, text: str, special: SpecialMode) -> Work[list[int]]:
    """Kept, so that moving the merge slider does not encode again."""

    def in_slices() -> Work[list[int]]:
        ids: list[int] = []
        for more in pipeline_of(tokenizer.tokenizer).encode(text, special):
            ids += more
            yield Progress("Encoding", min(len(ids) * 3 / len(text), 1.0))
        return ids

    return tokenizer.last_encoding.work_out((text, special), in_slices)


def _encoded(tokenizer: Tokenizer, ids: list[int], text: str, size: int, near: int) -> Encoded:
    edges = [*display.block_starts(ids, display.text_lookup(tokenizer)), len(ids)]
    blocks = range(len(edges) - 1)
    openings: list[Direction] = ["ltr"] * len(blocks)
    if has_right_to_left(text):
        texts = [text_of(tokenizer, ids[start:stop]) for start, stop in pairwise(edges)]
        openings = list(block_directions(texts))
    if len(blocks) > _FEW_BLOCKS:
        blocks = blocks[min(near, len(blocks) - 1) :][:_BLOCKS_SENT_ALONG]
    return {
        "ids": wire.numbers(ids),
        "colours": display.colours(ids),
        "edges": edges,
        "rightToLeft": [block for block, opening in enumerate(openings) if opening == "rtl"],
        "drawn": {
            block: display.lay_out(tokenizer, ids[edges[block] : edges[block + 1]], openings[block])
            for block in blocks
        },
        "characters": len(text),
        "bytes": size,
    }
