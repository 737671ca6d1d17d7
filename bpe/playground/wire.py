"""Messages as JSON, with byte strings and arrays carried beside it: `{"$": index}` marks each."""

import json
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, NewType, NotRequired, TypedDict

Numbers = NewType("Numbers", "array[int]")
"""Arrives as a Uint32Array."""


class NamedBytes(TypedDict):
    """A file. `encoding` is the user's choice, where the file does not say."""

    name: str
    data: bytes
    encoding: NotRequired[str]


def unpack(text: str, buffers: Sequence[bytes]) -> Any:
    return json.loads(text, object_hook=lambda item: buffers[item["$"]] if "$" in item else item)


def pack(message: object) -> tuple[str, list[bytes]]:
    buffers: list[bytes] = []

    def as_json(value: Any) -> dict[str, object]:
        if not isinstance(value, bytes | array):
            return {camel_case(name): getattr(value, name) for name in sent_names(type(value))}
        buffers.append(bytes(value))
        return {"$": len(buffers) - 1, "wide": isinstance(value, array)}

    return json.dumps(
        message, default=as_json, separators=(",", ":"), check_circular=False
    ), buffers


def sent_names(kind: Any) -> list[str]:
    """A dataclass is sent as its fields and its properties."""
    properties = (name for name, member in vars(kind).items() if isinstance(member, property))
    return [*(field.name for field in fields(kind)), *properties]


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def numbers(values: Sequence[int]) -> Numbers:
    return Numbers(array("I", values))


def joined(arrays: Iterable[Numbers]) -> Numbers:
    return Numbers(array("I", b"".join(arrays)))
