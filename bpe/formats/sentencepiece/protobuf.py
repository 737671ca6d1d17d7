"""The little of Protocol Buffers that a .model needs.

The protobuf package is compiled code, and its pure-Python form is far too slow for 250,000 tokens.
"""

import struct
from collections.abc import Iterator

from bpe.errors import BpeError

Value = int | float | bytes

_VARINT, _FIXED_64, _BYTES, _FLOAT = 0, 1, 2, 5
FLOAT_32 = struct.Struct("<f")


def fields(data: bytes) -> Iterator[tuple[int, Value]]:
    """The number and the value of each field of a message."""
    at, size = 0, len(data)
    value: Value
    try:
        while at < size:
            key, at = (data[at], at + 1) if data[at] < 0x80 else _varint(data, at)
            if (wire := key & 7) == _BYTES:
                length, at = (data[at], at + 1) if data[at] < 0x80 else _varint(data, at)
                value, at = data[at : at + length], at + length
            elif wire == _FLOAT:
                (value,), at = FLOAT_32.unpack_from(data, at), at + 4
            elif wire == _VARINT:
                value, at = _varint(data, at)
            elif wire == _FIXED_64:
                value, at = data[at : at + 8], at + 8
            if wire not in (_BYTES, _FLOAT, _VARINT, _FIXED_64) or key < 8:
                raise damaged("it holds bytes that are no field")
            if at > size:
                raise IndexError
            yield key >> 3, value
    except (IndexError, struct.error):
        raise damaged("it ends in the middle of a field") from None


def message(*fields: tuple[int, Value]) -> bytes:
    parts = []
    for number, value in fields:
        if isinstance(value, bytes):
            parts.append(_as_varint(number << 3 | _BYTES) + _as_varint(len(value)) + value)
        elif isinstance(value, float):
            parts.append(_as_varint(number << 3 | _FLOAT) + FLOAT_32.pack(value))
        else:
            parts.append(_as_varint(number << 3 | _VARINT) + _as_varint(value % 2**64))
    return b"".join(parts)


def damaged(fault: str) -> BpeError:
    return BpeError(
        f"This SentencePiece model is damaged: {fault}. Download it again, or copy it as binary."
    )


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for place in range(10):
        value |= (data[at + place] & 0x7F) << 7 * place
        if data[at + place] < 0x80:
            return value, at + place + 1
    raise damaged("it holds a number that never ends")


def _as_varint(value: int) -> bytes:
    data = bytearray()
    while value >= 0x80:
        data.append(value & 0x7F | 0x80)
        value >>= 7
    return bytes([*data, value])
