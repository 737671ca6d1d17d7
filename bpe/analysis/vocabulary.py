"""Looking things up in a vocabulary."""

import csv
import io
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from bpe.display import label, visible_token
from bpe.display.labels import SYMBOLS
from bpe.errors import BpeError, quoted
from bpe.models import MergingModel
from bpe.tokenizer import Tokenizer, definition_of, pipeline_of
from bpe.utf8 import as_bytes, as_text
from bpe.work import Progress, Work, finish

Order = Literal["id", "length", "frequency"]

_may_name_a_mark = re.compile(r"[·↵→◌]|[89A-F][0-9A-F]|[a-f][0-9]|[89][a-f]|CR|[Uu]\+").search
_BRACKETED_MARK = re.compile(r"<([0-9A-F]{2}|CR|U\+[0-9A-F]+)>", re.IGNORECASE)
_HEX_BYTES = re.compile(r"[0-9A-F]{2}( [0-9A-F]{2})+", re.IGNORECASE)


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
    *,
    as_shown: bool = False,
) -> list[int]:
    """The ids of the tokens that hold `query`, in either ASCII case; longest or commonest first.

    The token that is `query`, or whose id is, comes before them all. With `as_shown`, `query` may
    also be written as the page shows tokens: "·the", "↵" or "E7".
    """
    tokens, counts = tokenizer.tokens, frequencies or {}
    keys: dict[str, Callable[[int], int]] = {
        "id": int,
        "length": lambda id: -len(tokens[id]),
        "frequency": lambda id: -counts.get(id, 0),
    }
    if order not in keys:
        raise BpeError(f"Cannot sort by {quoted(order)}. Use one of: {', '.join(keys)}.")
    if not (exact := as_bytes(as_text(query))):
        return sorted(sorted(tokens), key=keys[order])
    found = _holding(tokens, exact)
    if as_shown:
        found |= _shown_with(tokens, query)
        # No keyboard has SentencePiece's "▁", so a space or "_" finds that too.
        if (marked := re.sub("[ ·_]", "▁", as_text(query))) != query:
            found |= _holding(tokens, as_bytes(marked))
    ids = sorted(sorted(found), key=keys[order])
    number = query.strip()
    named = [int(number)] if number.isdecimal() and len(number) < 11 else []
    best = [id for id in named if id in tokens]
    best += [id for id in ids if tokens[id] == exact or found[id]]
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
    return finish(csv_of(tokenizer, sorted(tokenizer.tokens), frequencies))


def csv_of(
    tokenizer: Tokenizer, ids: Sequence[int], frequencies: Mapping[int, int] | None
) -> Work[str]:
    output = io.StringIO()
    writer = csv.writer(output)
    header = ["id", "token", "bytes", "length", "left_id", "right_id"]
    writer.writerow(header + ["frequency"] * (frequencies is not None))
    model, tokens = definition_of(tokenizer).model, tokenizer.tokens
    for done, id in enumerate(ids):
        if done % 256 == 0:
            yield Progress("Writing the file", done / len(ids))
        token, merge = tokens[id], isinstance(model, MergingModel) and model.merge_making(id)
        row = [id, _spreadsheet_safe(token), f"[{token.hex(' ').upper()}]", len(token)]
        frequency = [] if frequencies is None else [frequencies.get(id, 0)]
        writer.writerow([*row, *(merge[:2] if merge else ("", "")), *frequency])
    return output.getvalue()


def _holding(tokens: Mapping[int, bytes], text: bytes) -> dict[int, bool]:
    """The tokens that hold `text`, and whether that is all of each."""
    needle = text.lower()
    return {id: token == text for id, token in tokens.items() if needle in token.lower()}


def _shown_with(tokens: Mapping[int, bytes], query: str) -> dict[int, bool]:
    """The tokens that are shown with a mark that `query` holds, and whether that is all of each."""
    if not _may_name_a_mark(query):
        return {}
    wanted = query.replace(" ", "" if _HEX_BYTES.fullmatch(query) else SYMBOLS[" "])
    wanted = _BRACKETED_MARK.sub(r"\1", wanted).replace("◌", "").lower()
    shown = ((id, _as_shown(token).lower()) for id, token in tokens.items())
    return {id: text == wanted for id, text in shown if wanted and wanted in text}


def _as_shown(token: bytes) -> str:
    text = as_text(token)
    if text.isprintable():  # nearly all are, and this is many times quicker
        return text.replace(" ", SYMBOLS[" "])
    return "".join(SYMBOLS.get(run, run) for run in visible_token(token)).replace("◌", "")


def _spreadsheet_safe(token: bytes) -> str:
    # Many spreadsheets cut rows at semicolons, so a formula could also start after one.
    return "[" + re.sub(r';(?=[-+=@"])', "<U+003B>", label(token)) + "]"
