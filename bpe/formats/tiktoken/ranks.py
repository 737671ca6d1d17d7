"""What the files that hold ranks share. Their makers run them with tiktoken."""

from collections.abc import Iterable

from bpe.formats.json_text import unique
from bpe.models.bpe import RankBpe
from bpe.splitting import Pattern, Splitter, named
from bpe.splitting.patterns import foreign
from bpe.splitting.patterns.dialects import FANCY_REGEX


def ranks_model(tokens: Iterable[bytes], ranks: Iterable[int]) -> RankBpe:
    pairs = list(zip(tokens, ranks, strict=True))
    return RankBpe(unique(pairs, "Duplicate token: {} has two ranks. Remove one."))


def splitter_of(pattern: str) -> Splitter:
    """tiktoken drops the text between matches. Of the named splits, only gpt4-marks leaves any."""
    name = named.NAME_OF_PATTERN.get(pattern)
    if name and name != "gpt4-marks":
        return Splitter.choose(name)
    source = foreign.from_foreign(pattern, FANCY_REGEX, only_cuts=False)
    return Splitter((Pattern(source, "removed", invert=True),))
