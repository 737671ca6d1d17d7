"""What the page was sent of a text, so that the next reply can leave out what stays the same."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, takewhile
from operator import eq
from typing import NotRequired, TypedDict

from bpe import display
from bpe.display.direction import Direction
from bpe.playground import wire
from bpe.playground.text_blocks import TextBlock, TextBlocks
from bpe.playground.token_runs import Setting, colours_in_place, right_to_left
from bpe.work import Progress, Work

_BLOCKS_SENT_ALONG = 3
_FEW_BLOCKS = 8  # a text of so few is drawn whole, so that it can be searched and selected
# A reply that is wanted at once still does this much outside the view, if that is all there is.
_FEW_CHARACTERS = 12_000
_FEW_TOKENS = 6_000


class Encoded(TypedDict):
    """`ids` and `colours` lie between the tokens that are `kept` at each end of the base.

    Block n holds the tokens from edges[n] up to edges[n + 1], and rightToLeft[n] is 1 if it starts
    in a paragraph that runs that way. Some blocks come `drawn`, among them the one `near` the view.
    Unless the reply `isFinal`, tokens away from the view are missing, or are those of the base.
    """

    kept: tuple[int, int]
    ids: wire.Numbers
    colours: bytes
    edges: wire.Numbers
    rightToLeft: bytes
    near: int
    drawn: dict[int, display.Layout]
    isFinal: bool
    characters: int
    bytes: int
    decoded: NotRequired[str]


def bring_up_to_date(text: TextBlocks, setting: Setting, place: float, hurry: bool) -> Work[bool]:
    """Encodes and shows all of `text`, or in a `hurry` what lies at `place`. True if it did all."""
    waiting = [block for block in text.blocks if not block.is_encoded]
    if hurry and sum(len(block.text) for block in waiting) > _FEW_CHARACTERS:
        in_view: Sequence[TextBlock] = text.blocks[_index_at(text.starts, place) :][:2]
        waiting = [block for block in in_view if not block.is_encoded]
    for done, block in enumerate(waiting):
        yield from text.encode(block, Progress("Encoding", done / len(waiting)))

    runs, places = text.placed_runs()
    settings = [Setting(setting.merges)] * len(runs)
    settings[0] = settings[0]._replace(prefix=setting.prefix)
    settings[-1] = settings[-1]._replace(suffix=setting.suffix)
    is_encoded = all(block.is_encoded for block in text.blocks)
    stale = [at for at, run in enumerate(runs) if run.setting != settings[at]]
    due = stale = stale if is_encoded else [at for at in stale if runs[at].all_merged]
    if hurry and sum([len(runs[at].all_merged) for at in stale]) > _FEW_TOKENS:
        first = _index_at(places, place)
        due = [at for at in stale if at - first in (0, 1) or not runs[at].setting]
    for done, at in enumerate(due):
        yield Progress("Encoding", done / len(due))
        runs[at].show(text.tokenizer, settings[at])
    # Another request may have shown some of these runs in its own way meanwhile.
    return is_encoded and [run.setting for run in runs] == settings


class ShownText:
    """The runs of a text as they are at this moment."""

    def __init__(self, text: TextBlocks) -> None:
        self.text = text
        runs, self._places = text.placed_runs()
        self._tokens = list(zip([run.ids for run in runs], colours_in_place(runs), strict=True))
        self._starts = [0, *accumulate([len(run.colours) for run in runs])]
        self._edges = [0, *accumulate(chain.from_iterable([run.sizes for run in runs]))]
        self._right_to_left = right_to_left(text.tokenizer, runs)
        self._layouts: dict[tuple[bytes, Direction], display.Layout] = {}

    def place_of(self, share: float) -> float:
        """About where in the text this share of the tokens ends."""
        return _interpolated(share * self._starts[-1], self._starts, self._places)

    def reply(self, base: "ShownText | None", place: float, is_final: bool) -> Encoded:
        tokens, starts, edges = self._tokens, self._starts, self._edges
        old = base._tokens if base else []
        first = _count_equal(tokens, old)
        stop = len(tokens) - _count_equal(tokens[first:][::-1], old[first:][::-1])
        blocks, near = range(len(edges) - 1), 0
        if len(blocks) > _FEW_BLOCKS:
            token = _interpolated(place, self._places, starts)
            near = min(round(_interpolated(token, edges, range(len(edges)))), blocks[-1])
            blocks = blocks[near:][:_BLOCKS_SENT_ALONG]
        return {
            "kept": (starts[first], starts[-1] - starts[stop]),
            "ids": wire.joined(ids for ids, _ in tokens[first:stop]),
            "colours": b"".join(colours for _, colours in tokens[first:stop]),
            "edges": wire.numbers(edges),
            "rightToLeft": self._right_to_left,
            "near": near,
            "drawn": {block: self._layout(block, base or self) for block in blocks},
            "isFinal": is_final,
            "characters": self.text.starts[-1],
            "bytes": sum([block.size for block in self.text.blocks]),
        }

    def _layout(self, block: int, base: "ShownText") -> display.Layout:
        start, stop = self._edges[block : block + 2]
        run = _index_at(self._starts, start)
        ids = self._tokens[run][0][start - self._starts[run] : stop - self._starts[run]]
        opening: Direction = "rtl" if self._right_to_left[block] else "ltr"
        key = (ids.tobytes(), opening)
        layout = base._layouts.get(key)
        self._layouts[key] = layout or display.lay_out(self.text.tokenizer.tokenizer, ids, opening)
        return self._layouts[key]


def _count_equal(one: Sequence[object], other: Sequence[object]) -> int:
    """At their start."""
    return sum(takewhile(bool, map(eq, one, other)))


def _index_at(edges: Sequence[float], value: float) -> int:
    """Of the interval between two `edges` that holds `value`."""
    return min(bisect_right(edges, value), len(edges) - 1) - 1


def _interpolated(value: float, known: Sequence[float], wanted: Sequence[float]) -> float:
    """From one scale to another: 15 among [0, 10, 20] is 5 among [0, 4, 6]."""
    at = _index_at(known, value)
    share = (value - known[at]) / (known[at + 1] - known[at] or 1)
    return wanted[at] + share * (wanted[at + 1] - wanted[at])
