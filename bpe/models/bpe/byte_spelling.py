"""GPT-2's stand-in letters, which spell any bytes as visible text: a space is Ġ, a newline Ċ."""

from codecs import charmap_decode

_VISIBLE = bytes([*range(33, 127), *range(161, 173), *range(174, 256)])
_HIDDEN = bytes(value for value in range(256) if value not in _VISIBLE)

_LETTERS = "".join(
    chr(value if value in _VISIBLE else 256 + _HIDDEN.index(value)) for value in range(256)
)
# A hidden byte's own code point spells nothing, so it is sent outside Latin-1.
_VALUES = dict.fromkeys(_HIDDEN, 0xFFFD) | {ord(_LETTERS[value]): value for value in range(256)}


def spell(data: bytes) -> str:
    return charmap_decode(data, "strict", _LETTERS)[0]


def unspell(text: str) -> bytes | None:
    """The bytes that `text` spells, or None if it holds any other character."""
    try:
        return text.translate(_VALUES).encode("latin-1")
    except UnicodeEncodeError:
        return None
