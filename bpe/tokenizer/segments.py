"""The first two stages: take out the added tokens, and normalize the segments between them."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from bpe.errors import BpeError, quoted
from bpe.splitting.added import AddedToken, Matcher, any_of
from bpe.tokenizer.normalizers import Normalizer
from bpe.utf8 import Span

Special = Literal["raise", "allow", "text"] | Collection[str]


class RefusedSpecial(BpeError):
    """Its argument is the token, so that each front end can name its own way forward."""

    def __init__(self, token: str, place: str = "The text") -> None:
        super().__init__(token)
        self.place = place

    def __str__(self) -> str:
        return (
            f"{self.place} holds the special token {quoted(self.args[0])}. Pass special='allow' to "
            "give it its id, special='text' to encode it as ordinary text, or a set of the "
            "special tokens to allow."
        )


class Segment(NamedTuple):
    """An added token, or the text between two. Offsets are in code points."""

    text: str  # normalized
    token: AddedToken | None
    source: Span  # the span of the input that was normalized as one
    start: int  # of `text` within that source, once normalized


class Segmenter:
    def __init__(self, added: tuple[AddedToken, ...], normalizer: Normalizer | None) -> None:
        self.added = added
        self.normalizer = normalizer
        self._specials = frozenset(token.text for token in added if token.special)
        self._has_only_specials = not normalizer and all(token.special for token in added)
        self._any_special = any_of(self._specials)
        self._matchers: dict[frozenset[str], tuple[Matcher, Matcher]] = {}

    def normalize(self, text: str) -> str:
        return self.normalizer.apply(text) if self.normalizer else text

    def check(self, text: str, special: Special) -> None:
        if special == "raise" and self._specials and (found := self._any_special.search(text)):
            raise RefusedSpecial(found[0])

    def leaves_whole(self, text: str, special: Special) -> bool:
        """True if `text` is sure to be one segment, unchanged."""
        if not (self._has_only_specials and special in ("raise", "text")):
            return False
        self.check(text, special)
        return True

    def segments(self, text: str, special: Special) -> Iterator[Segment]:
        self.check(text, special)
        before_normalizing, after_normalizing = self._matchers_for(self.allowed(special))
        for start, end, token in before_normalizing.cut(text):
            if token:
                yield Segment(text[start:end], token, (start, end), 0)
                continue
            normal = self.normalize(text[start:end])
            for first, last, token in after_normalizing.cut(normal):
                yield Segment(normal[first:last], token, (start, end), first)

    def allowed(self, special: Special) -> frozenset[str]:
        """The special tokens that get their ids."""
        if special == "allow":
            return self._specials
        if special in ("raise", "text"):
            return frozenset()
        if isinstance(special, str | bytes) or not isinstance(special, Collection):
            raise BpeError(
                f"special={quoted(special)} is not understood. Use 'raise', 'allow', 'text', or a "
                "set of special tokens."
            )
        if unknown := set(special) - self._specials:
            raise BpeError(
                f"{quoted(min(unknown, key=str))} is not a special token of this tokenizer. "
                "See its special_tokens."
            )
        return frozenset(special)

    def _matchers_for(self, allowed: frozenset[str]) -> tuple[Matcher, Matcher]:
        if not (matchers := self._matchers.get(allowed)):
            active = [token for token in self.added if token.text in allowed or not token.special]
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
