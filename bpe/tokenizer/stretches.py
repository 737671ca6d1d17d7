"""The first step of encoding: take out the added tokens and normalize the stretches between."""

import unicodedata
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from bpe.errors import BpeError, quoted
from bpe.splitting.added import AddedToken, Matcher, any_of
from bpe.tokenizer.definition import Definition

Special = Literal["raise", "allow", "text"] | Collection[str]


class RefusedSpecial(BpeError):
    """Its argument is the token, so that each front end can name its own way forward."""

    def __str__(self) -> str:
        return (
            f"The text holds the special token {quoted(self.args[0])}. Pass special='allow' to "
            "give it its id, special='text' to encode it as ordinary text, or a set of the "
            "special tokens to allow."
        )


class Stretch(NamedTuple):
    """An added token, or the text between two. Offsets are in code points."""

    text: str  # normalized
    token: AddedToken | None
    source: tuple[int, int]  # the part of the input that was normalized as one
    start: int  # of `text` within that part, once normalized


class StretchCutter:
    def __init__(self, definition: Definition) -> None:
        self._added = definition.added
        self._form = definition.normalization
        self._specials = frozenset(token.text for token in self._added if token.special)
        self._any_special = any_of(self._specials)
        self._matchers: dict[frozenset[str], tuple[Matcher, Matcher]] = {}

    def normalize(self, text: str) -> str:
        return unicodedata.normalize(self._form, text) if self._form else text

    def cut(self, text: str, special: Special) -> Iterator[Stretch]:
        before_normalizing, after_normalizing = self._matchers_for(self._allowed(text, special))
        for start, end, token in before_normalizing.cut(text):
            if token:
                yield Stretch(text[start:end], token, (start, end), 0)
                continue
            normal = self.normalize(text[start:end])
            for first, last, token in after_normalizing.cut(normal):
                yield Stretch(normal[first:last], token, (start, end), first)

    def _allowed(self, text: str, special: Special) -> frozenset[str]:
        if special == "allow":
            return self._specials
        if special == "raise" and self._specials and (found := self._any_special.search(text)):
            raise RefusedSpecial(found[0])
        if special in ("raise", "text"):
            return frozenset()
        if isinstance(special, str | bytes) or not isinstance(special, Collection):
            raise BpeError(
                f"special={quoted(special)} is not understood. Use 'raise', 'allow', 'text', or a "
                "set of special tokens."
            )
        if strangers := set(special) - self._specials:
            raise BpeError(
                f"{quoted(min(strangers, key=str))} is not a special token of this tokenizer. "
                "See its special_tokens."
            )
        return frozenset(special)

    def _matchers_for(self, allowed: frozenset[str]) -> tuple[Matcher, Matcher]:
        if not (matchers := self._matchers.get(allowed)):
            active = [token for token in self._added if token.text in allowed or not token.special]
            matchers = (
                Matcher({token.text: token for token in active if not token.normalized}),
                Matcher(
                    {self.normalize(token.text): token for token in active if token.normalized}
                ),
            )
            if len(self._matchers) > 8:
                self._matchers.clear()
            self._matchers[allowed] = matchers
        return matchers
