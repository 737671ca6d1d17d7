"""SentencePiece's own normalizer: its table of replacements, and then its way with spaces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from bpe.splitting.added import any_of, check_added_text
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.normalizers.charsmap import Charsmap, Substitution, each_replacement, replaced
from bpe.utf8 import Span

_ASCII = [chr(code) for code in range(0x80)]
_NOT_UTF8 = range(0xDC80, 0xDD00)  # see `bpe.utf8`


@dataclass(frozen=True)
class SentencePieceNormalizer(Normalizer):
    """The defaults are those of Llama 2 and Mistral: "a  b" becomes "▁a▁▁b"."""

    stored_name = "sentencepiece"
    charsmap: bytes = field(default=b"", repr=False)  # the longest rule wins at each place
    adds_space: bool = True  # before the text: the "dummy prefix"
    space_is_suffix: bool = False  # that space goes after the text instead
    trims_spaces: bool = False  # at both ends, and all but one of a run
    marks_spaces: bool = True  # as "▁"
    kept: tuple[str, ...] = ()  # the user-defined tokens, which no rule changes
    _rules: Charsmap = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for text in self.kept:
            check_added_text(text)
        rules = Charsmap(self.charsmap)
        rules.characters.update(dict.fromkeys(_NOT_UTF8, "\ufffd"))
        object.__setattr__(self, "_rules", rules)

    def apply(self, text: str) -> str:
        if not text or self._needs_each_step:
            return "".join(letter for letter, _ in self.aligned(text))
        if self.charsmap or not text.isascii():
            text = replaced(text, self._changes(text), self._rules.characters)
        if self.trims_spaces:
            text = re.sub("  +", " ", text).lstrip(" ")
        text = (" " * self.adds_space + text).replace(" ", self._space)
        return text.rstrip(self._space) if self.trims_spaces else text

    def align(self, text: str) -> list[Span]:
        return [span for _, span in self.aligned(text)]

    def aligned(self, text: str) -> list[tuple[str, Span]]:
        """Each character of the result with its origin, by SentencePiece's own steps."""
        space, trims = self._space, self.trims_spaces
        result: list[tuple[str, Span]] = []
        has_begun, is_after_space = False, trims
        for span, new in each_replacement(text, self._changes(text), self._rules.characters):
            if not has_begun and trims and new == " ":
                continue
            if not has_begun and self.adds_space and not self.space_is_suffix:
                result.append((space, (span[0], span[0])))
            has_begun = True
            if new := new.lstrip(" ") if is_after_space else new:
                result += ((letter, span) for letter in new.replace(" ", space))
                is_after_space = trims and new[-1] == " "
        while trims and result and result[-1][0] == space:
            result.pop()
        if has_begun and self.adds_space and self.space_is_suffix:
            end = result[-1][1][1] if result else 0
            result.append((space, (end, end)))
        return result

    @property
    def is_local(self) -> bool:
        return not (self.adds_space or self.trims_spaces or self.charsmap)

    @cached_property
    def restarts_after_space(self) -> bool:
        is_simple = not (self.charsmap or any(" " in text for text in self.kept))
        return is_simple and self.adds_space and not self.space_is_suffix

    @property
    def description(self) -> str:
        side = "after" if self.space_is_suffix else "before"
        steps = {
            "apply the model's table of replacements": bool(self.charsmap),
            "remove extra spaces": self.trims_spaces,
            f"put a space {side} the text": self.adds_space,
            "write spaces as ▁": self.marks_spaces,
        }
        return ", ".join(filter(steps.get, steps)).capitalize() or "Leave the text as it is"

    def notes(self) -> Iterator[str]:
        if self.charsmap or self.trims_spaces:
            yield from super().notes()
        if self.marks_spaces:
            yield "This tokenizer writes a space as ▁, so it cannot tell the two apart."

    @property
    def _space(self) -> str:
        return "▁" if self.marks_spaces else " "

    @cached_property
    def _needs_each_step(self) -> bool:
        """Two spaces within one replacement are not trimmed."""
        is_doubled = b"  " in self._rules.replacements or any("  " in text for text in self.kept)
        return self.space_is_suffix or (is_doubled and self.trims_spaces)

    def _changes(self, text: str) -> Iterator[Substitution]:
        if not (self.charsmap or self.kept):
            return
        at, begins_a_rule = 0, self._rules.beginnings
        while found := self._candidates.search(text, at):
            at = found.start()
            if found[1]:
                yield Substitution(at, found.end(), found[1])
                at = found.end()
            elif begins_a_rule[found[0]] and (rules := [*self._rules.matches(text, at)]):
                yield rules[-1]
                at = rules[-1].end
            else:
                at += 1

    @cached_property
    def _candidates(self) -> re.Pattern[str]:
        """Finds a kept token, or two characters with which a rule may begin."""
        begins_a_rule = self._rules.begins_a_rule
        firsts = filter(begins_a_rule, _ASCII)
        if any(begins_a_rule(first + second) for first in firsts for second in _ASCII):
            pair = ".."
        else:
            pair = r"[^\0-\x7f].|.[^\0-\x7f]" if self.charsmap else "(?!)"
        return re.compile(f"({any_of(self.kept).pattern})|{pair}", re.DOTALL)
