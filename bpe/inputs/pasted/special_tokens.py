"""Special tokens as people list them."""

import re
from collections.abc import Iterator

from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import (
    STRING,
    collection_body,
    numbered_lines,
    scan,
    string_text,
    tidy,
)
from bpe.inputs.pasted.numbers import parse_size

_ENTRY = rf"({STRING})(?:\s*+:\s*+(\S[\d_.]*+))?+"
_ID = r"[-+]?\d[\d,._ ]*"


def parse_special_tokens(text: str) -> dict[str, int | None]:
    r"""One token a line, as `TEXT` or `TEXT = ID`; or a Python or JSON list or dict.

    Quotes keep a token's outer spaces, or an "=" that is part of it.

    >>> parse_special_tokens("<|end of text|>\n<pad> = 300")
    {'<|end of text|>': None, '<pad>': 300}
    """
    text = tidy(text)
    tokens: dict[str, int | None] = {}
    for token, id in _in_collection(text) or _in_lines(text):
        if token in tokens:
            raise BpeError(f"The special token {quoted(token)} is given twice. Remove one.")
        try:
            tokens[token] = parse_size(id) if id else None
        except BpeError as error:
            raise BpeError(f"The id of the special token {quoted(token)}: {error}") from None
    return tokens


def _in_collection(text: str) -> list[tuple[str, str]]:
    entries = scan(_ENTRY, collection_body(text) or "")  # none in the likes of [CLS]
    return [(string_text(entry[1]), entry[2]) for entry in entries]


def _in_lines(text: str) -> Iterator[tuple[str, str]]:
    for _, line in numbered_lines(text):
        token, _, id = line.rpartition("\t" if "\t" in line and "=" not in line else "=")
        token, id = token.strip(), id.strip()
        if not token or not re.fullmatch(_ID, id):
            token, id = line, ""
        yield string_text(token) if re.fullmatch(STRING, token) else token, id
