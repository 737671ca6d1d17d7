"""Requests of the main view: text to tokens, and ids to text."""

from array import array
from collections.abc import Sequence
from itertools import repeat
from typing import Literal, TypedDict

from bpe import display, limits
from bpe.display.direction import Direction
from bpe.errors import BpeError
from bpe.inputs import parse_ids
from bpe.playground.held import OpenTokenizer
from bpe.playground.opening import describe_tokenizer
from bpe.playground.session import Session
from bpe.playground.shown_text import Encoded, ShownText, bring_up_to_date
from bpe.playground.text_blocks import TextBlock, TextBlocks
from bpe.playground.token_runs import Setting, runs_of
from bpe.tokenizer import Tokenizer, definition_of
from bpe.utf8 import as_text
from bpe.work import Progress, Work, finish

_EXAMPLE = (
    "Call me Ishmael. A tokenizer that has read only Moby-Dick knows the whale and the harpooneer "
    "by heart, but must spell out a smartphone.\n"
    "It has never seen a café, 猫 or 🐳, so those fall apart into bytes."
)

SpecialMode = Literal["allow", "text", "raise"]


class Edit(TypedDict):
    """Replaces the characters from `start` up to `end` of the text that was kept as `base`."""

    base: str
    start: int
    end: int


def encode(
    session: Session,
    tokenizer: OpenTokenizer,
    text: str,
    special: SpecialMode,
    merges: int | None = None,
    template: bool = False,
    key: str | None = None,
    edit: Edit | None = None,
    near: float = 0,
    hurry: bool = False,
) -> Work[Encoded]:
    """With an `edit`, `text` is only what it puts in. The result is kept under `key`.

    The view starts after the share `near` of the tokens. Its blocks come drawn, to save a keystroke
    a second trip. In a `hurry`, much work outside the view is left for the next request.
    """
    base = session.texts[edit["base"]] if edit else None
    old = base.text if base else TextBlocks(tokenizer, special)
    start, end = (edit["start"], edit["end"]) if edit else (0, 0)
    text = admitted(text, beside=old.starts[-1] - (end - start))
    new = yield from old.edited(start, end, text)
    place = base.place_of(near) if base else near * len(text)
    if base and place > start:
        place = place + len(text) - (end - start) if place >= end else start
    wrapping = definition_of(tokenizer.tokenizer).post_processor
    setting = Setting(merges, wrapping.prefix, wrapping.suffix) if template else Setting(merges)
    is_final = yield from bring_up_to_date(new, setting, place, hurry)
    shown = ShownText(new)
    if key:
        session.texts[key] = shown
    return shown.reply(base, place, is_final)


def decode(tokenizer: OpenTokenizer, text: str, near: float = 0) -> Work[Encoded]:
    ids = parse_ids(admitted(text))
    yield Progress("Decoding", 0.0)
    size = sum(map(len, map(tokenizer.tokenizer.tokens.get, ids, repeat(b""))))
    if size > 4 * limits.PAGE_TEXT_CHARACTERS:
        raise BpeError(f"These ids stand for {size:,} bytes, too much to show. Decode fewer.")
    yield Progress("Decoding", 0.0)
    data = tokenizer.tokenizer.decode_bytes(ids)
    block = TextBlock(data.decode("utf-8", "replace"))
    block.runs, block.size, block.is_encoded = list(runs_of(tokenizer, ids)), len(data), True
    decoded = TextBlocks(tokenizer, "allow", [block])
    yield from bring_up_to_date(decoded, Setting(), 0, hurry=False)
    shown = ShownText(decoded)
    return {**shown.reply(None, shown.place_of(near), is_final=True), "decoded": block.text}


def draw(tokenizer: OpenTokenizer, ids: Sequence[int], opening: Direction) -> display.Layout:
    """A block that did not come drawn."""
    return display.lay_out(tokenizer.tokenizer, ids, opening)


def example(tokenizer: Tokenizer) -> dict[str, object]:
    """What the page shows before Python is up, as plain JSON. The build calls this."""
    opened = OpenTokenizer(tokenizer)
    encoded = finish(encode(Session(), opened, _EXAMPLE, "allow"))
    plain = {
        name: list(item) if isinstance(item, array | bytes) else item
        for name, item in encoded.items()
    }
    return {"text": _EXAMPLE, "tokenizer": describe_tokenizer(opened), "encoded": plain}


def admitted(text: str, beside: int = 0) -> str:
    """`beside` counts the other characters of a text that this one becomes part of."""
    if (length := len(text) + beside) > limits.PAGE_TEXT_CHARACTERS:
        raise BpeError(
            f"The text has {length:,} characters; the page shows up to "
            f"{limits.PAGE_TEXT_CHARACTERS:,}. Shorten it, or use the command bpe encode."
        )
    return as_text(text)
