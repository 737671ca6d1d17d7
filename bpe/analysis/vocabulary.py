"""Looking things up in a vocabulary."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from bpe.display import label
from bpe.errors import BpeError, quoted
from bpe.models import MergingModel, merges_of
from bpe.tokenizer import Tokenizer, definition_of, pipeline_of
from bpe.utf8 import as_bytes, as_text

Order = Literal["id", "length", "frequency"]


class MergeTree(NamedTuple):
    id: int
    token: bytes
    number: int | None  # of the merge that makes it, from 1; None for a byte or a special token
    parts: tuple["MergeTree", ...]  # its two parts, or none below the depth asked for


def search(
    tokenizer: Tokenizer,
    query: str = "",
    order: Order = "id",
    frequencies: Mapping[int, int] | None = None,
) -> list[int]:
    """The ids of the tokens that hold `query`, in either ASCII case; longest or commonest first.

    The token that is `query`, or whose id is, comes before them all.
    """
    tokens, counts = tokenizer.tokens, frequencies or {}
    keys: dict[str, Callable[[int], int]] = {
        "id": int,
        "length": lambda id: -len(tokens[id]),
        "frequency": lambda id: -counts.get(id, 0),
    }
    if order not in keys:
        raise BpeError(f"Cannot sort by {quoted(order)}. Use one of: {', '.join(keys)}.")
    exact = as_bytes(as_text(query))
    needle = exact.lower()
    found = [id for id, token in tokens.items() if needle in token.lower()] if needle else tokens
    ids = sorted(sorted(found), key=keys[order])
    if not query:
        return ids
    number = query.strip()
    named = [int(number)] if number.isdecimal() and len(number) < 11 else []
    best = [id for id in named if id in tokens] + [id for id in ids if tokens[id] == exact]
    return list(dict.fromkeys(best + ids))


def longest_token(tokenizer: Tokenizer) -> int:
    """The id of the token with the most bytes, special tokens aside."""
    tokens = definition_of(tokenizer).model.tokens
    return max(tokens, key=lambda id: (len(tokens[id]), -id), default=0)


def merge_tree(tokenizer: Tokenizer, id: int, depth: int = 16) -> MergeTree:
    """The merges that build a token, down to its bytes or to `depth` levels."""
    (token,), model = pipeline_of(tokenizer).look_up([id]), definition_of(tokenizer).model
    if not isinstance(model, MergingModel) or not (merge := model.merge_making(id)):
        return MergeTree(id, token, None, ())
    parts = tuple(merge_tree(tokenizer, part, depth - 1) for part in merge[:2] if depth > 0)
    return MergeTree(id, token, model.merge_number(id), parts)


def vocabulary_csv(tokenizer: Tokenizer, frequencies: Mapping[int, int] | None = None) -> str:
    """A row a token. The brackets keep a spreadsheet from taking a token for a formula or date."""
    output = io.StringIO()
    writer = csv.writer(output)
    header = ["id", "token", "bytes", "length", "left_id", "right_id"]
    writer.writerow(header + ["frequency"] * (frequencies is not None))
    parts = {merge.id: merge[:2] for merge in reversed(merges_of(definition_of(tokenizer).model))}
    for id, token in sorted(tokenizer.tokens.items()):
        row = [id, _cell(token), f"[{token.hex(' ').upper()}]", len(token)]
        frequency = [] if frequencies is None else [frequencies.get(id, 0)]
        writer.writerow([*row, *parts.get(id, ("", "")), *frequency])
    return output.getvalue()


def _cell(token: bytes) -> str:
    # Many spreadsheets cut rows at semicolons, so a formula could also start after one.
    return "[" + re.sub(r';(?=[-+=@"])', "<U+003B>", label(token)) + "]"
