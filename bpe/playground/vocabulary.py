"""Requests of the Vocabulary view. With `merges`, it holds only the tokens that exist by then."""

from collections import Counter
from functools import partial
from typing import Any, TypedDict

from bpe.analysis.curves import token_frequencies
from bpe.analysis.vocabulary import MergeTree, Order, csv_of, merge_tree, search
from bpe.display.direction import Direction, direction_of
from bpe.models import MergingModel
from bpe.playground.drawing import Chip, chip, text_of
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.wire import NamedBytes
from bpe.tokenizer import Tokenizer
from bpe.work import Progress, Work

_LONGEST_WHOLE_TREE = 20  # bytes, each a leaf
_MOST_LEAVES_OTHERWISE = 8


class TreeNode(TypedDict):
    token: Chip
    number: int | None
    parts: list["TreeNode"]


class Tree(TypedDict):
    root: TreeNode
    direction: Direction


class VocabularyRow(TypedDict):
    token: Chip
    kind: str
    score: float | None
    length: int
    frequency: int | None


class VocabularyPage(TypedDict):
    """Of all `total` rows, `firstMerged` is the first that a merge made.

    The corpus has `used` different tokens.
    """

    total: int
    start: int
    rows: list[VocabularyRow]
    firstMerged: int
    longest: Chip
    used: int | None


def tree(tokenizer: OpenTokenizer, id: int) -> Tree:
    """As many levels of the token's merge tree as make a readable picture."""
    core = tokenizer.tokenizer
    shown = merge_tree(core, id, depth=1)
    length = len(shown.token)
    most = length if length <= _LONGEST_WHOLE_TREE else _MOST_LEAVES_OTHERWISE
    for depth in range(2, most):
        deeper = merge_tree(core, id, depth)
        if deeper == shown or _leaves(deeper) > most:
            break
        shown = deeper
    return {"root": _node(core, shown), "direction": direction_of(text_of(core, [id]).lstrip())}


def frequencies(tokenizer: OpenTokenizer, corpus: OpenCorpus) -> Work[None]:
    """Counts the corpus's tokens, for the requests that follow."""
    yield from unit_frequencies(tokenizer, corpus)


def unit_frequencies(tokenizer: OpenTokenizer, corpus: OpenCorpus) -> Work[Counter[Any]]:
    """Of each unit of the lineage: an id, or for WordPiece with merges, the ids of a word."""
    units = tokenizer.lineage.units if isinstance(tokenizer.model, MergingModel) else list
    count = partial(token_frequencies, tokenizer.tokenizer, corpus.held, units)
    return tokenizer.kept("frequencies", corpus.key, count)


def vocabulary(
    tokenizer: OpenTokenizer,
    query: str,
    order: Order,
    start: int,
    stop: int,
    corpus: OpenCorpus | None = None,
    merges: int | None = None,
) -> Work[VocabularyPage]:
    core, tokens = tokenizer.tokenizer, tokenizer.tokenizer.tokens
    counts = yield from _counts(tokenizer, corpus, merges)
    found, first_merged, longest = yield from tokenizer.kept(
        "search",
        (query, order, corpus and corpus.key, merges),
        lambda: _search(tokenizer, query, order, counts, merges),
    )
    return {
        "total": len(found),
        "start": start,
        "rows": [
            {
                "token": chip(core, id),
                "kind": tokenizer.kind(id),
                "score": tokenizer.score(id),
                "length": len(tokens[id]),
                "frequency": None if counts is None else counts[id],
            }
            for id in found[start:stop]
        ],
        "firstMerged": first_merged,
        "longest": chip(core, longest),
        "used": None if counts is None else len(counts),
    }


def vocabulary_csv(
    tokenizer: OpenTokenizer, corpus: OpenCorpus | None = None, merges: int | None = None
) -> Work[NamedBytes]:
    counts = yield from _counts(tokenizer, corpus, merges)
    ids = sorted(tokenizer.tokenizer.tokens.keys() - _merged(tokenizer, merges)[1])
    # Excel takes a CSV for UTF-8 only if it starts with a byte order mark.
    data = (yield from csv_of(tokenizer.tokenizer, ids, counts)).encode("utf-8-sig")
    return NamedBytes(name="vocabulary.csv", data=data)


def _search(
    tokenizer: OpenTokenizer,
    query: str,
    order: Order,
    counts: Counter[int] | None,
    merges: int | None,
) -> Work[tuple[list[int], int, int]]:
    """The ids found, the place of the first that a merge made, and the longest token of all."""
    (made, not_yet), tokens = _merged(tokenizer, merges), tokenizer.model.tokens
    yield Progress("Searching", 0.2)
    matches = search(tokenizer.tokenizer, query, order, counts, as_shown=True)
    yield Progress("Searching", 0.7)
    found = [id for id in matches if id not in not_yet]
    first_merged = next((at for at, id in enumerate(found) if id in made), 0)
    longest = max(sorted(tokens.keys() - not_yet), key=lambda id: len(tokens[id]))
    return found, first_merged, longest


def _merged(tokenizer: OpenTokenizer, merges: int | None) -> tuple[set[int], set[int]]:
    """The tokens that the first `merges` merges make, and those that only later ones do."""
    model = tokenizer.model
    ids = model.merged_ids if isinstance(model, MergingModel) else []
    made = set(ids[:merges])
    return made, set() if merges is None else set(ids[merges:]) - made


def _counts(
    tokenizer: OpenTokenizer, corpus: OpenCorpus | None, merges: int | None
) -> Work[Counter[int] | None]:
    if not corpus:
        return None
    units = yield from unit_frequencies(tokenizer, corpus)

    def count() -> Work[Counter[int]]:
        counts = Counter[int]()
        for done, (unit, times) in enumerate(units.items()):
            if done % 256 == 0:
                yield Progress("Counting tokens", done / len(units))
            for id in tokenizer.rewind([unit] if isinstance(unit, int) else list(unit), merges):
                counts[id] += times
        return counts

    return (yield from tokenizer.kept("counts", (corpus.key, merges), count))


def _leaves(tree: MergeTree) -> int:
    return sum(map(_leaves, tree.parts)) or 1


def _node(tokenizer: Tokenizer, tree: MergeTree) -> TreeNode:
    parts = [_node(tokenizer, part) for part in tree.parts]
    return {"token": chip(tokenizer, tree.id), "number": tree.number, "parts": parts}
