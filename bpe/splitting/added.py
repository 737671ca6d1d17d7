"""Tokens that are matched whole in the text, before any splitting: special tokens and their kin."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting import unicode
from bpe.utf8 import as_text


@dataclass(frozen=True)
class AddedToken:
    """The flags are Hugging Face's. A token that is not `special` always matches."""

    text: str
    id: int
    special: bool = True
    lstrip: bool = False  # swallows the whitespace before it
    rstrip: bool = False  # swallows the whitespace after it
    single_word: bool = False  # does not match beside a word character
    normalized: bool = False  # matches in a second pass, in normalized text

    def __post_init__(self) -> None:
        check_added_text(self.text)
        if type(self.id) is not int or not 0 <= self.id <= limits.TOKEN_ID:
            raise BpeError(
                f"The special token {quoted(self.text)} has the id {quoted(self.id)}. "
                f"Give it a whole number from 0 to {limits.TOKEN_ID:,}."
            )


def check_added_text(text: str) -> None:
    if not isinstance(text, str) or not 0 < len(text) <= limits.ADDED_TOKEN_LENGTH:
        raise BpeError(
            f"{quoted(text)} cannot be a special token. "
            f"Give text of 1 to {limits.ADDED_TOKEN_LENGTH:,} characters."
        )
    if as_text(text) != text:
        raise BpeError(f"The special token {quoted(text)} holds half a character. Retype it.")


def any_of(texts: Iterable[str]) -> re.Pattern[str]:
    """Matches the leftmost of `texts`, and the longest where several start alike."""
    return re.compile("|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or "(?!)")


class Matcher:
    def __init__(self, tokens: dict[str, AddedToken]) -> None:
        """`tokens` is keyed by the text to look for."""
        self._tokens = tokens
        self._pattern = any_of(tokens)

    def cut(self, text: str) -> Iterator[tuple[int, int, AddedToken | None]]:
        """Start and end of each token in `text`, and of each segment between (with None)."""
        position = 0
        for match in self._pattern.finditer(text) if self._tokens else ():
            token, (start, end) = self._tokens[match[0]], match.span()
            neighbours = text[max(start - 1, 0) : start] + text[end : end + 1]
            if token.single_word and any(map(_is_word_character, neighbours)):
                continue
            while token.lstrip and start > position and _is_space(text[start - 1]):
                start -= 1
            while token.rstrip and end < len(text) and _is_space(text[end]):
                end += 1
            if start > position:
                yield position, start, None
            yield start, end, token
            position = end
        if position < len(text):
            yield position, len(text), None


def _is_space(character: str) -> bool:
    return character in unicode.WHITESPACE_CHARACTERS


def _is_word_character(character: str) -> bool:
    return unicode.contains(unicode.word_ranges(), character)
