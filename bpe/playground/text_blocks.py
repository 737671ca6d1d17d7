"""The page's text in blocks that each encode alone, so that an edit leaves most as they are."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from bpe.playground.held import OpenTokenizer
from bpe.playground.token_runs import TokenRun, runs_of
from bpe.tokenizer import pipeline_of
from bpe.tokenizer.segments import Special
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work

_BLOCK_CHARACTERS = 1500  # a block has about this many, and is cut once it has twice as many


class TextBlock:
    """The text between two safe boundaries, and its tokens once it `is_encoded`."""

    def __init__(self, text: str, *, has_spare_space: bool = False) -> None:
        self.text = text
        self.has_spare_space = has_spare_space  # at its start, which the normalizer puts back
        self.size = len(as_bytes(text))
        self.is_encoded = False
        self.runs = [TokenRun([])]


class TextBlocks:
    """An edit gives a new one, which shares the other blocks. The old one stays usable."""

    def __init__(
        self,
        tokenizer: OpenTokenizer,
        special: Special,
        blocks: Sequence[TextBlock] = (),
    ) -> None:
        self.tokenizer, self.special = tokenizer, special
        self.blocks = blocks or [TextBlock("")]
        self.starts = [0, *accumulate([len(block.text) for block in self.blocks])]

    def edited(self, start: int, end: int, inserted: str) -> Work["TextBlocks"]:
        """With `inserted` in place of the characters from `start` up to `end`."""
        if start == end and not inserted:
            return self
        boundaries = self.tokenizer.boundaries(self.special)
        blocks, starts = self.blocks, self.starts
        # A boundary stays safe if the edit changes nothing within its reach.
        first = max(bisect_left(starts, start - boundaries.reach) - 1, 0)
        stop = min(bisect_right(starts, end + boundaries.reach), len(blocks))
        if starts[stop] - starts[first] - (end - start) + len(inserted) < _BLOCK_CHARACTERS // 2:
            first, stop = max(first - 1, 0), min(stop + 1, len(blocks))
        old = "".join(block.text for block in blocks[first:stop])
        text = old[: start - starts[first]] + inserted + old[end - starts[first] :]
        # Now, since a block may wait for long before it is encoded.
        pipeline_of(self.tokenizer.tokenizer).segmenter.check(text, self.special)
        new: list[TextBlock] = []
        for found in boundaries.cut_with_pauses(text, _BLOCK_CHARACTERS):
            if found:
                part, has_spare_space = found
                is_spare = has_spare_space if new else blocks[first].has_spare_space
                new.append(TextBlock(part, has_spare_space=is_spare))
            yield Progress("Encoding", 0.0)
        return TextBlocks(self.tokenizer, self.special, [*blocks[:first], *new, *blocks[stop:]])

    def encode(self, block: TextBlock, progress: Progress) -> Work[None]:
        ids: list[int] = []
        pipeline = pipeline_of(self.tokenizer.tokenizer)
        for more in pipeline.encode_with_pauses(block.text[block.has_spare_space :], self.special):
            ids += more
            yield progress
        block.runs, block.is_encoded = list(runs_of(self.tokenizer, ids)), True

    def placed_runs(self) -> tuple[list[TokenRun], list[float]]:
        """All runs, and about where in the text each starts. The last place is the text's end."""
        runs = [run for block in self.blocks for run in block.runs]
        if len(runs) == len(self.blocks):
            return runs, list(self.starts)
        places = [
            start + len(block.text) * number / len(block.runs)
            for start, block in zip(self.starts, self.blocks, strict=False)
            for number in range(len(block.runs))
        ]
        return runs, [*places, self.starts[-1]]
