"""Reads our format. An unknown field is refused: a misspelled one would silently change ids."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.common.file_text import FileText
from bpe.formats.common.format import Reading
from bpe.formats.common.json_text import field, items, typed
from bpe.formats.common.split_steps import splitter_of
from bpe.formats.native.notation import VERSION, token_bytes
from bpe.models.bpe import BYTE_TOKENS, MergeListBpe, RankBpe, Unknown
from bpe.models.ties import TIE_RULES
from bpe.splitting import AddedToken, Pattern, PrefixSpace, PreTokenizer, Splitter
from bpe.tokenizer.definition import Definition, Template, Training
from bpe.tokenizer.normalizers.unicode_forms import NFC

Fields = dict[str, Any]

_COMMON = "format version split normalization added_tokens template"
_MERGE_SHAPES = ([int] * 3, [int] * 4, [int, int, int, str], [int, int, int, int, str])
_FLAGS = ("special", "lstrip", "rstrip", "single_word", "normalized")


def read(file: FileText) -> Reading:
    fields = file.fields
    _check_version(field(fields, "version", int))
    own = "ranks" if "ranks" in fields else "training whole_chunks unknown tokens merges"
    _only(fields, f"{_COMMON} {own}")
    template = _only(field(fields, "template", dict, {}), "prefix suffix")
    if (normalization := fields.get("normalization")) not in (None, "NFC"):
        raise BpeError(f'Unknown normalization {quoted(normalization)}. Use "NFC", or none.')
    return Reading(
        Definition(
            _ranks(fields) if "ranks" in fields else _merge_list(fields),
            _splitter(fields),
            tuple(map(_added_token, items(fields, "added_tokens", dict))),
            NFC if normalization else None,
            Template(tuple(items(template, "prefix", int)), tuple(items(template, "suffix", int))),
            _training(fields),
        )
    )


def _check_version(version: int) -> None:
    if version > VERSION:
        raise BpeError(
            f"The file has a newer format version ({quoted(version)}) than this program reads "
            f"({VERSION}). Update bpe-playground, or reload the page."
        )
    if version < 1:
        raise BpeError(f"There is no format version {quoted(version)}. Save the file again.")


def _only(fields: Fields, known: str) -> Fields:
    if unknown := fields.keys() - known.split():
        raise BpeError(
            f"The field {quoted(min(unknown))} is not known here. Remove it, or use one of: "
            f"{', '.join(known.split())}."
        )
    return fields


def _splitter(fields: Fields) -> Splitter:
    if isinstance(fields.get("split"), list):
        return splitter_of(map(_stage, fields["split"]))
    return Splitter.choose(field(fields, "split", str))


def _stage(entry: object) -> PreTokenizer:
    if entry == "prefix-space":
        return PrefixSpace()
    fields = _only(typed(entry, dict, 'Each step of "split"'), "pattern behavior invert")
    behavior: Any = field(fields, "behavior", str, "isolated")
    return Pattern(field(fields, "pattern", str), behavior, field(fields, "invert", bool, False))


def _added_token(fields: Fields) -> AddedToken:
    _only(fields, f"text id {' '.join(_FLAGS)}")
    flags = {flag: field(fields, flag, bool) for flag in _FLAGS if flag in fields}
    return AddedToken(field(fields, "text", str), field(fields, "id", int), **flags)


def _tokens(fields: Fields, key: str) -> dict[int, bytes]:
    rows = _rows(fields, key, ([int, str],), "[id, text]")
    tokens = {id: token_bytes(text) for id, text in rows}
    if len(tokens) < len(rows):
        id = _repeated(id for id, _ in rows)
        raise BpeError(f"Duplicate id: two tokens have {id}. Give each its own.")
    return tokens


def _ranks(fields: Fields) -> RankBpe:
    tokens = _tokens(fields, "ranks")
    ranks = dict(zip(tokens.values(), tokens, strict=True))
    if len(ranks) < len(tokens):
        raise BpeError(f"Duplicate token: {_repeated(tokens.values())} has two ranks. Remove one.")
    return RankBpe(ranks)


def _merge_list(fields: Fields) -> MergeListBpe:
    rows = _rows(fields, "merges", _MERGE_SHAPES, "[left, right, id, count, label]")
    unknown = _only(field(fields, "unknown", dict, {}), "id fuse")
    return MergeListBpe(
        _tokens(fields, "tokens") if "tokens" in fields else BYTE_TOKENS,
        [(row[0], row[1], row[2]) for row in rows],
        whole_chunks=field(fields, "whole_chunks", bool, False),
        unknown=Unknown(field(unknown, "id", int), field(unknown, "fuse", bool, False))
        if unknown
        else None,
    )


def _training(fields: Fields) -> Training | None:
    if not (training := field(fields, "training", dict, {})):
        return None
    _only(training, "tie_break min_count stop_reason")
    if (tie_break := field(training, "tie_break", str)) not in TIE_RULES:
        raise BpeError(f"Unknown tie rule {quoted(tie_break)}. Use one of: {', '.join(TIE_RULES)}.")
    stop_reason = field(training, "stop_reason", str, "")
    if len(stop_reason) > 500 or not stop_reason.isprintable():
        raise BpeError('The field "stop_reason" is not one plain sentence. Remove it.')
    counts = tuple(row[3] for row in fields["merges"] if row[3:] and isinstance(row[3], int))
    min_count = field(training, "min_count", int)
    if min((min_count, *counts)) < 1:
        raise BpeError("A count is under 1, which training never gives. Correct it.")
    return Training(tie_break, min_count, counts, stop_reason or None)


def _rows(fields: Fields, key: str, shapes: tuple[list[Any], ...], form: str) -> list[list[Any]]:
    rows = field(fields, key, list)
    for number, row in enumerate(rows, start=1):
        if type(row) is not list or list(map(type, row)) not in shapes:
            raise BpeError(
                f'Entry {number:,} of "{key}" should be {form}, but is {quoted(row)}. Correct it.'
            )
    return rows


def _repeated(values: Iterable[object]) -> str:
    return quoted(Counter(values).most_common(1)[0][0])
