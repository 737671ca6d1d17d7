"""JSON in, within limits and with types checked; JSON out, one entry a line."""

import json
import re
from binascii import a2b_base64
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, TypeVar

from bpe import limits
from bpe.errors import BpeError, quoted

Key = TypeVar("Key")
Value = TypeVar("Value")
Fields = dict[str, Any]
Scalar = str | float

_KINDS: dict[type, str] = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "a string",
}
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_ALL_BUT_SYNTAX = bytes(value for value in range(256) if value not in b'[{]},"')
# Characters that editors hide, obey or cannot save. A fixed set, so every Python writes alike.
_TROUBLESOME = "[\x7f-\x9f\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"


class LongNumber(float):
    """A number with more digits than its float needs. Other parsers may round it otherwise."""

    text: str


def parse_json(text: str) -> dict[str, Any]:
    """The object in `text`, which starts with a brace."""
    _check_shape(text)
    try:
        parsed: dict[str, Any] = json.loads(
            text.rstrip(), object_pairs_hook=unique, parse_float=_number
        )
    except json.JSONDecodeError as error:
        raise BpeError(
            f"The file is not valid JSON: {error.msg.removesuffix(' at')} at line "
            f"{error.lineno:,}, column {error.colno:,}. Check that it is whole, or save it again."
        ) from None
    except BpeError:
        raise
    except ValueError:
        raise BpeError("The file holds a number of thousands of digits. Correct it.") from None
    return parsed


def typed(value: object, kind: type[Value], what: str) -> Value:
    if type(value) is not kind:
        raise wrong_value(what, _KINDS[kind], value)
    return value


def from_base64(text: str, what: str = "A token") -> bytes:
    try:
        return a2b_base64(text, strict_mode=True)
    except ValueError:
        raise wrong_value(what, "base64", text) from None


def wrong_value(what: str, expected: str, value: object) -> BpeError:
    return BpeError(
        f"{what} should be {expected}, but is {'missing' if value is None else quoted(value)}. "
        "Correct it, or save the file again from the tool that made it."
    )


def field(
    fields: Mapping[str, Any], key: str, kind: type[Value], default: Value | None = None
) -> Value:
    """The value at `key`. Without a default it is required; null counts as absent."""
    if type(value := fields.get(key)) is kind:
        return value
    return typed(default if value is None else value, kind, f'The field "{key}"')


def items(fields: Mapping[str, Any], key: str, kind: type[Value]) -> list[Value]:
    """The list at `key`, which may be absent."""
    what = f'Each item of "{key}"'
    return [typed(item, kind, what) for item in field(fields, key, list, [])]


def unique(
    pairs: Sequence[tuple[Key, Value]],
    fault: str = "Duplicate key: the JSON gives {} twice. Remove one.",
) -> dict[Key, Value]:
    """`fault` is the message for a key that comes twice, which takes the place of its {}."""
    if len(found := dict(pairs)) < len(pairs):
        raise BpeError(fault.format(quoted(Counter(key for key, _ in pairs).most_common(1)[0][0])))
    return found


inline = json.JSONEncoder(ensure_ascii=False).encode  # `dumps` would make an encoder at each call


def block(entries: Iterable[str], brackets: str, depth: int) -> str:
    """A list or an object, `depth` levels in, of entries that are JSON already."""
    indent = _indent(depth + 1)
    inside = f",{indent}".join(entries)
    return brackets[0] + indent + inside + _indent(depth) + brackets[1] if inside else brackets


def flat_block(value: Sequence[Scalar] | Mapping[str, Scalar], depth: int) -> str:
    """As `block`, for the plain values of a whole vocabulary, which one call writes far faster."""
    text = json.dumps(value, ensure_ascii=False, separators=("," + _indent(depth + 1), ": "))
    return block([text[1:-1]], text[0] + text[-1], depth)


def members(fields: Mapping[str, str], depth: int) -> str:
    return block((f"{inline(key)}: {value}" for key, value in fields.items()), "{}", depth)


def finished(text: str) -> str:
    """`text`, which is JSON, as a whole file."""
    return re.sub(_TROUBLESOME, lambda match: f"\\u{ord(match[0]):04x}", text) + "\n"


def _indent(depth: int) -> str:
    return "\n" + "  " * depth


def _check_shape(text: str) -> None:
    """Refuse before parsing whatever would overflow the stack or fill memory."""
    bare = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    bare = bare.translate(None, _ALL_BUT_SYNTAX)
    _check_count(bare.count(b'"') // 10)
    # Most strings are empty by now, and dropping those first spares a list of them all.
    syntax = b"".join(bare.replace(b'""', b"").split(b'"')[::2])
    steps = syntax.translate(_DEPTH_STEPS, b",")
    if max(accumulate(memoryview(steps[: 5 * limits.VOCAB_SIZE]).cast("b"))) > limits.JSON_DEPTH:
        raise BpeError(
            f"The JSON is nested more than the limit of {limits.JSON_DEPTH} levels deep, which no "
            "tokenizer needs. Check that this is the right file."
        )
    _check_count(max(len(steps) // 5, syntax.count(b",") // 8))


def _check_count(tokens_needed: int) -> None:
    if tokens_needed >= limits.VOCAB_SIZE:
        raise BpeError(
            f"The JSON has more values than the limit of {limits.VOCAB_SIZE:,} tokens allows. "
            "Use a smaller vocabulary."
        )


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some tools write 256 as 256.0."""
    value = float(text)
    if value.is_integer():
        return int(value)
    if len(text) > 16 and repr(value) != text:
        value = LongNumber(value)
        value.text = text
    return value
