"""A component's arguments as JSON and back, led by their type hints.

| hint | JSON |
|---|---|
| bool, int, float, str, Literal | itself |
| X or None | X, or null |
| bytes | a token's text, or {"base64": ...} for long data |
| tuple, Sequence | a list |
| Mapping[str, X] | an object |
| any other Mapping | a list of [key, value] |
| a stage's protocol, such as Normalizer | {"type": the component's name, and its arguments} |
| a dataclass or a named tuple | an object of its arguments, without those at their default |
"""

from base64 import b64encode
from collections.abc import Callable, Collection, Mapping
from functools import partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.json_text import field, from_base64, typed, unique, wrong_value
from bpe.formats.native.notation import only, token_bytes, token_text
from bpe.tokenizer import components

_LONGEST_AS_TEXT = 4096


def to_json(value: Any, hint: Any) -> Any:
    if value is None or hint in (bool, int, float, str):
        return value
    if hint is bytes:
        is_long = len(value) > _LONGEST_AS_TEXT
        return {"base64": b64encode(value).decode()} if is_long else token_text(value)
    if (origin := get_origin(hint)) is Literal:
        return value
    if origin in (Union, UnionType):
        return to_json(value, _without_none(hint))
    if components.stage_of(hint):
        return {"type": components.name_of(value)} | record_to_json(value)
    if origin is None:
        return record_to_json(value)
    inner = get_args(hint)
    if issubclass(origin, Mapping):
        rows = [[to_json(key, inner[0]), to_json(value[key], inner[1])] for key in sorted(value)]
        return dict(rows) if inner[0] is str else rows
    if _is_fixed_tuple(hint):
        return list(map(to_json, value, inner))
    return [to_json(item, inner[0]) for item in value]


def record_to_json(record: object, without: Collection[str] = ()) -> dict[str, Any]:
    """Its arguments, without those at their default."""
    return {
        name: to_json(value, hint)
        for name, hint, default in components.arguments_of(record)
        if name not in without and (value := getattr(record, name)) != default
    }


class ValueReader:
    """Reads the values of one file, and counts its components."""

    def __init__(self) -> None:
        self._components = 0

    def arguments(self, fields: dict[str, Any], kind: type) -> Any:
        """The keyword arguments for `kind` that `fields` gives."""
        wanted = components.arguments(kind)
        only(fields, " ".join(each.name for each in wanted))
        return {
            each.name: self.parser(each.hint, f'"{each.name}"')(fields.get(each.name))
            for each in wanted
            if each.is_required or each.name in fields
        }

    def parser(self, hint: Any, name: str) -> Callable[[Any], Any]:
        """Checks and converts a value of the field `name`. Made once for all of a long list."""
        origin, inner, what = get_origin(hint), get_args(hint), f"A value of {name}"
        if hint in _SCALARS:
            return partial(_SCALARS[hint], what=what)
        if origin is Literal:
            return partial(_one_of, choices=inner, what=what)
        if origin in (Union, UnionType):
            present = self.parser(_without_none(hint), name)
            return lambda value: None if value is None else present(value)
        if stage := components.stage_of(hint):
            return lambda value: self.component(stage, typed(value, dict, what))
        if origin is None:
            return lambda value: hint(**self.arguments(typed(value, dict, what), hint))
        parsers = [self.parser(each, name) for each in inner if each is not ...]
        row = partial(_row, parsers=parsers, what=what)
        if issubclass(origin, Mapping):
            if inner[0] is str:
                return lambda value: dict(map(row, map(list, typed(value, dict, what).items())))
            fault = f"Duplicate id: two entries of {name} have {{}}. Remove one."
            return lambda value: unique(list(map(row, typed(value, list, what))), fault)
        if _is_fixed_tuple(hint):
            return row
        return lambda value: tuple(map(parsers[0], typed(value, list, what)))

    def component(self, stage: str, fields: dict[str, Any]) -> Any:
        self._components += 1
        if self._components > limits.PIPELINE_COMPONENTS:
            raise BpeError(
                f"The file has more components than the limit of {limits.PIPELINE_COMPONENTS}. "
                "Use fewer."
            )
        if (name := field(fields, "type", str)) not in components.TABLES[stage]:
            raise BpeError(
                f"Unknown {stage} {quoted(name)}. Update bpe-playground, or use one of: "
                f"{', '.join(components.TABLES[stage])}."
            )
        kind = components.TABLES[stage][name]
        return kind(**self.arguments({key: fields[key] for key in fields if key != "type"}, kind))


def _without_none(hint: Any) -> Any:
    (present,) = (each for each in get_args(hint) if each is not NoneType)
    return present


def _is_fixed_tuple(hint: Any) -> bool:
    return get_origin(hint) is tuple and ... not in get_args(hint)


def _row(value: Any, parsers: list[Callable[[Any], Any]], what: str) -> tuple[Any, ...]:
    if type(value) is not list or len(value) != len(parsers):
        raise wrong_value(what, f"a list of {len(parsers)}", value)
    return tuple([parse(item) for parse, item in zip(parsers, value, strict=True)])


def _one_of(value: Any, choices: tuple[Any, ...], what: str) -> Any:
    if type(value) is not type(choices[0]) or value not in choices:
        raise wrong_value(what, f"one of {', '.join(map(str, choices))}", value)
    return value


def _integer(value: Any, what: str) -> int:
    if abs(number := typed(value, int, what)) > limits.TOKEN_ID:
        raise wrong_value(what, f"at most {limits.TOKEN_ID:,}", value)
    return number


def _number(value: Any, what: str) -> float:
    if not (type(value) is int or isinstance(value, float)) or not abs(value) < 1e308:
        raise wrong_value(what, "a number", value)
    return float(value)


def _text(value: Any, what: str) -> str:
    try:
        return typed(value, str, what).encode().decode()
    except UnicodeError:
        raise wrong_value(what, "whole characters", value) from None


def _data(value: Any, what: str) -> bytes:
    if isinstance(value, dict):
        return from_base64(field(only(value, "base64"), "base64", str), what)
    return token_bytes(typed(value, str, what))


_SCALARS: dict[type, Callable[..., Any]] = {
    bool: lambda value, what: typed(value, bool, what),
    int: _integer,
    float: _number,
    str: _text,
    bytes: _data,
}
