"""The fields of a BPE model, which all versions of our file spell alike."""

from collections.abc import Iterator, Mapping
from typing import Any

from bpe.formats.json_text import Fields, block, field, inline, unique, wrong_value
from bpe.formats.native.notation import only, token_bytes, token_text
from bpe.formats.native.values import record_to_json
from bpe.formats.tiktoken.ranks import ranks_model
from bpe.models.bpe import BYTE_TOKENS, Alphabet, Bpe, MergeListBpe, RankBpe, Unknown
from bpe.tokenizer.definition import Training

MERGE_LIST = "whole_chunks unknown tokens merges"

_MERGE_SHAPES = ([int] * 3, [int] * 4, [int, int, int, str], [int, int, int, int, str])
_LABEL_BYTES = 48


def read_ranks(fields: Fields) -> RankBpe:
    tokens = _tokens(fields, "ranks")
    return ranks_model(tokens.values(), tokens)


def read_merge_list(fields: Fields, alphabet: Alphabet) -> MergeListBpe:
    rows = _rows(fields, "merges", _MERGE_SHAPES, "[left, right, id, count, label]")
    unknown = only(field(fields, "unknown", dict, {}), "id fuse")
    unknown_id = field(unknown, "id", int) if unknown and unknown != {"id": None} else None
    return MergeListBpe(
        _tokens(fields, "tokens") if "tokens" in fields else BYTE_TOKENS,
        [(row[0], row[1], row[2]) for row in rows],
        alphabet=alphabet,
        whole_chunks=field(fields, "whole_chunks", bool, False),
        unknown=Unknown(unknown_id, field(unknown, "fuse", bool, False)) if unknown else None,
    )


def read_counts(fields: Fields) -> tuple[int, ...]:
    """Of merges that `read_merge_list` has accepted."""
    return tuple(row[3] for row in fields["merges"] if row[3:] and isinstance(row[3], int))


def _tokens(fields: Fields, key: str) -> dict[int, bytes]:
    rows = _rows(fields, key, ([int, str],), "[id, text]")
    tokens = [(id, token_bytes(text)) for id, text in rows]
    return unique(tokens, "Duplicate id: two tokens have {}. Give each its own.")


def _rows(fields: Fields, key: str, shapes: tuple[list[Any], ...], form: str) -> list[list[Any]]:
    rows = field(fields, key, list)
    for number, row in enumerate(rows, start=1):
        if type(row) is not list or list(map(type, row)) not in shapes:
            raise wrong_value(f'Entry {number:,} of "{key}"', form, row)
    return rows


def write(model: Bpe, training: Training | None, depth: int) -> Iterator[tuple[str, str]]:
    if isinstance(model, RankBpe):
        yield "ranks", _token_rows(model.tokens, depth)
        return
    if model.whole_chunks:
        yield "whole_chunks", inline(True)
    if model.unknown:
        yield "unknown", inline(record_to_json(model.unknown))
    if (given := _given_tokens(model)) != BYTE_TOKENS:
        yield "tokens", _token_rows(given, depth)
    counts = [f"{count}," for count in training.counts] if training else None
    rows = (
        f"[{left},{right},{id},{counts[at] if counts else ''}{_label(model.tokens[id])}]"
        for at, (left, right, id) in enumerate(model.merges)
    )
    yield "merges", block(rows, "[]", depth)


def _given_tokens(model: Bpe) -> dict[int, bytes]:
    """The tokens that no merge makes, or that one uses before another makes them."""
    made: set[int] = set()
    used_early: set[int] = set()
    for left, right, id in model.merges:
        if left not in made or right not in made:
            used_early |= {left, right} - made
        made.add(id)
    derived = made - used_early
    return {id: token for id, token in model.tokens.items() if id not in derived}


def _token_rows(tokens: Mapping[int, bytes], depth: int) -> str:
    rows = (f"[{id},{inline(token_text(tokens[id]))}]" for id in sorted(tokens))
    return block(rows, "[]", depth)


def _label(token: bytes) -> str:
    if len(token) > _LABEL_BYTES:
        return inline(token[:_LABEL_BYTES].decode("utf-8", "ignore") + "…")
    return inline(token_text(token))
