"""Requests about single tokens and the vocabulary."""

from typing import TypedDict

from bpe import analysis
from bpe.analysis.vocabulary import MergeTree, Order
from bpe.playground.drawing import Chip, chip
from bpe.playground.session import OpenCorpus, OpenTokenizer
from bpe.tokenizer import Tokenizer, definition_of
from bpe.work import Work

_SHOWN_BYTES = 32
_LONGEST_WHOLE_TREE = 20  # bytes, each a leaf
_MOST_LEAVES_OTHERWISE = 8


class TokenFacts(TypedDict):
    """`number` is of the merge that makes the token, and `count` how often training saw that."""

    token: Chip
    length: int
    hex: str
    isSpecial: bool
    number: int | None
    count: int | None
    parts: list[Chip]


class TreeNode(TypedDict):
    token: Chip
    number: int | None
    parts: list["TreeNode"]


class Usage(TypedDict):
    used: int


class VocabularyRow(TypedDict):
    token: Chip
    length: int
    frequency: int | None


class VocabularyPage(TypedDict):
    total: int
    start: int
    rows: list[VocabularyRow]
    longest: Chip


def token(tokenizer: OpenTokenizer, id: int) -> TokenFacts:
    core = tokenizer.tokenizer
    top = analysis.merge_tree(core, id, depth=1)
    training = definition_of(core).training
    return {
        "token": chip(core, id),
        "length": len(top.token),
        "hex": top.token[:_SHOWN_BYTES].hex(" ").upper() + " …" * (len(top.token) > _SHOWN_BYTES),
        "isSpecial": id in core.special_tokens.values(),
        "number": top.number,
        "count": training.counts[top.number - 1] if training and top.number else None,
        "parts": [chip(core, part.id) for part in top.parts],
    }


def tree(tokenizer: OpenTokenizer, id: int) -> TreeNode:
    """As many levels of the token's merge tree as make a readable picture."""
    core = tokenizer.tokenizer
    shown = analysis.merge_tree(core, id, depth=1)
    length = len(shown.token)
    most = length if length <= _LONGEST_WHOLE_TREE else _MOST_LEAVES_OTHERWISE
    for depth in range(2, most):
        deeper = analysis.merge_tree(core, id, depth)
        if deeper == shown or _leaves(deeper) > most:
            break
        shown = deeper
    return _node(core, shown)


def frequencies(tokenizer: OpenTokenizer, corpus: OpenCorpus) -> Work[Usage]:
    counts = yield from tokenizer.frequencies_in(corpus)
    return {"used": len(counts)}


def vocabulary(
    tokenizer: OpenTokenizer,
    query: str,
    order: Order,
    start: int,
    stop: int,
    corpus: OpenCorpus | None = None,
) -> Work[VocabularyPage]:
    core = tokenizer.tokenizer
    counts = (yield from tokenizer.frequencies_in(corpus)) if corpus else None
    found = tokenizer.last_search.get(
        (query, order, corpus and corpus.key), lambda: analysis.search(core, query, order, counts)
    )
    rows: list[VocabularyRow] = [
        {
            "token": chip(core, id),
            "length": len(core.tokens[id]),
            "frequency": None if counts is None else counts[id],
        }
        for id in found[start:stop]
    ]
    return {
        "total": len(found),
        "start": start,
        "rows": rows,
        "longest": chip(core, tokenizer.longest),
    }


def _leaves(tree: MergeTree) -> int:
    return sum(map(_leaves, tree.parts)) or 1


def _node(tokenizer: Tokenizer, tree: MergeTree) -> TreeNode:
    parts = [_node(tokenizer, part) for part in tree.parts]
    return {"token": chip(tokenizer, tree.id), "number": tree.number, "parts": parts}
