"""The tie rules: which of several equally good pairs merges first."""

TIE_RULES = {
    "first": "the pair that occurs first in the corpus",
    "lowest-ids": "the pair with the lowest left id, then the lowest right id",
    "greatest-bytes": "the pair with the greatest left bytes, then the greatest right bytes",
    "commonest-word": "the pair that occurs first when the commonest words are read first",
    "shortest": "the pair that makes the shortest token, then the first in alphabetical order",
}

_INVERTED = bytes(range(255, -1, -1))


def descending(token: bytes) -> str:
    """A key that sorts as `token` does, backwards. The end mark puts "ab" before "a"."""
    return token.translate(_INVERTED).decode("latin-1") + "\u0100"
