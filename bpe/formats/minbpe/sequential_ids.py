"""What the teaching programs' files share: a byte's id is its value, and a merge's its priority."""

from collections.abc import Iterable
from itertools import pairwise

from bpe.formats import capabilities
from bpe.formats.format import CannotHold
from bpe.formats.json_text import unique
from bpe.formats.tiktoken.rank_equivalence import check_merges_suffice
from bpe.models.bpe import BYTE_TOKENS, MergeListBpe
from bpe.tokenizer.definition import Definition


def read_vocabulary(merges: Iterable[tuple[int, int, int]]) -> MergeListBpe:
    """From merges in any order."""
    rows = [(merge[2], merge) for merge in merges]
    by_id = unique(rows, "Duplicate id: two merges make {}. Remove one.")
    return MergeListBpe(BYTE_TOKENS, [by_id[id] for id in sorted(by_id)])


def check(definition: Definition) -> str:
    """Gives the split's pattern."""
    vocabulary = capabilities.byte_level_model(definition)
    if any(vocabulary.tokens.get(id) != token for id, token in BYTE_TOKENS.items()):
        raise CannotHold("its ids 0 to 255 are not the bytes in order, which the format assumes")
    check_merges_suffice(vocabulary)
    merges = vocabulary.merges
    ids = [255, *(merge.id for merge in merges)]
    if any(a >= b for a, b in pairwise(ids)) or any(max(m[:2]) >= m.id for m in merges):
        raise CannotHold("its ids are not in the order of its merges, which the format assumes")
    if unmade := len(vocabulary.tokens) - len(BYTE_TOKENS) - len(merges):
        raise CannotHold(
            f"no merge makes {unmade:,} of its tokens, and the format holds only merges"
        )
    if len({merge[:2] for merge in merges}) < len(merges):
        raise CannotHold("it lists a pair twice")
    return capabilities.plain_pattern(definition)
