"""Random examples that repeat from run to run. Hypothesis takes far longer to make each one."""

import random
import sys
from collections.abc import Iterator, Sequence


class Chance(random.Random):
    scale = 1.0  # of the longest lists

    def length(self, most: int) -> int:
        return self.randint(0, round(most * self.scale))

    def some(self, items: Sequence, most: int) -> list:
        """Often of only a few kinds, so that runs and repeats are common."""
        kinds = self.choices(items, k=self.randint(1, 5)) if self.random() < 0.4 else items
        return self.choices(kinds, k=self.length(most))

    def text(self, fragments: Sequence[str], most: int) -> str:
        return "".join(self.some(fragments, most))

    def character(self) -> str:
        """Any but a surrogate. Each length of UTF-8 is common."""
        code = self.randint(0, self.choice([0x7F, 0x7FF, 0xFFFF, 0x1FFFF, sys.maxunicode]))
        return self.character() if 0xD800 <= code <= 0xDFFF else chr(code)

    def data(self, most: int) -> bytes:
        """Characters, their starts and ends, and any other bytes."""
        letters = [self.character().encode() for _ in range(5)]
        stray = [letters[0][:-1], letters[1][1:], *(self.randbytes(1) for _ in range(5))]
        return b"".join(self.some([b"\0", b" ", *letters, *stray * self.randint(0, 1)], most))[
            :most
        ]

    def counts(self, letters: str, longest: int, weights: Sequence[int], most: int) -> dict:
        """Up to `most` words, each with one of `weights`."""
        words = (self.text(letters, longest) for _ in range(self.randint(0, most)))
        return {word: self.choice(weights) for word in words if word}


def chances(count: int, *seed: object) -> Iterator[Chance]:
    """One for each example. They grow, so the first that fails is short."""
    chance = Chance(repr(seed))
    for number in range(count):
        chance.scale = min(0.1 + 1.5 * number / count, 1.0)
        yield chance
