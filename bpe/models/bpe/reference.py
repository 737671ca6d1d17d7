"""BPE over characters, as the textbooks have it: slow, short, and the fast trainer's judge.

>>> train({("l", "o", "w", "</w>"): 5, ("s", "l", "o", "w", "</w>"): 2}, 3)
[('l', 'o'), ('lo', 'w'), ('low', '</w>')]
"""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

Word = tuple[str, ...]
Pair = tuple[str, str]


def train(
    words: dict[Word, int],
    merge_count: int,
    tie_break: str = "first",
    min_count: int = 1,
    allows: Callable[[str], bool] = bool,
) -> list[Pair]:
    """Merge the most frequent pair, again and again. `allows` may forbid some tokens."""
    if tie_break == "commonest-word":
        words = dict(sorted(words.items(), key=lambda entry: -entry[1]))
    merges: list[Pair] = []
    while len(merges) < merge_count:
        counts = Counter[Pair]()
        for word, times in words.items():
            for pair in pairwise(word):
                counts[pair] += times * allows("".join(pair))
        highest = max(counts.values(), default=0)
        if highest < min_count:
            break
        merges.append(settle([pair for pair in counts if counts[pair] == highest], tie_break))
        words = {merge(word, merges[-1]): times for word, times in words.items()}
    return merges


def settle(tied: list[Pair], tie_break: str) -> Pair:
    """Choose among equally frequent pairs, given in order of first occurrence."""
    if tie_break == "greatest-bytes":
        return max(tied)
    if tie_break == "shortest":
        return min(tied, key=lambda pair: (len("".join(pair)), "".join(pair)))
    return tied[0]


def merge(word: Word, pair: Pair) -> Word:
    """Replace each occurrence of the pair, from left to right."""
    merged: list[str] = []
    for token in word:
        if merged and (merged[-1], token) == pair:
            merged[-1] += token
        else:
            merged.append(token)
    return tuple(merged)
