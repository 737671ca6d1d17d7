"""Finds a pattern's matches: with `re` over our own tables, or with the `regex` package."""

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate, pairwise
from time import perf_counter
from typing import Any, Protocol

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.splitting import astral, named, unicode
from bpe.splitting.patterns.repeats import check_repeats
from bpe.splitting.patterns.standard_re import NeedsRegex, translate
from bpe.utf8 import Span

# Ignoring case, `regex` lets the mark U+0345 and the letter iota into each other's category, but
# only in some spellings of a set. With the categories spelled out, both engines keep them apart.
_folds_categories = re.compile(r"\(\?[a-z]*i[a-z]*(?:\)|:[^)]*\\[pP])").search
_has_iota = re.compile("[\u0345\u0399\u03b9\u1fbe]").search

_CHARACTERS_PER_CALL = 20  # what it costs to start on a text, however short


class Engine(Protocol):
    def spans(self, text: str) -> Iterator[Span]:
        """Start and end of each match, in code points."""


class StandardEngine:
    """Runs any pattern that `re` can, such as a custom one where `regex` is absent.

    `re` is slow to compile large classes and to test astral ones, so there is one compiled pattern
    for each width of text, made when first needed.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        # With Latin-1 a class of letters is a bitmap, which is tested faster than two ranges.
        self._ascii = self._compile(0xFF)
        self._wide: dict[int, re.Pattern[str]] = {}

    def compiled_for(self, text: str) -> re.Pattern[str]:
        if text.isascii():
            return self._ascii
        ceiling = sys.maxunicode if astral.has_astral(text) else 0xFFFF
        if ceiling not in self._wide:
            self._wide[ceiling] = self._compile(ceiling)
        return self._wide[ceiling]

    def spans(self, text: str) -> Iterator[Span]:
        return map(re.Match.span, self.compiled_for(text).finditer(text))

    def _compile(self, ceiling: int) -> re.Pattern[str]:
        try:
            return re.compile(translate(self._pattern, ceiling))
        except (re.error, OverflowError, RecursionError) as error:
            if "fixed-width" in str(error):
                raise NeedsRegex("a look-behind of varying length") from None
            raise _invalid(self._pattern, error) from None


class NamedEngine:
    """Runs a named pattern, which tells most characters apart only by their general category."""

    def __init__(self, pattern: str) -> None:
        self._compiled_for = standard_engine(pattern).compiled_for

    def spans(self, text: str) -> Iterator[Span]:
        text = astral.with_stand_ins(text)
        return map(re.Match.span, self._compiled_for(text).finditer(text))

    def chunks(self, text: str) -> list[str]:
        """The matches, if they leave no gap."""
        if text.isascii() or (plain := astral.with_stand_ins(text)) is text:
            return self._compiled_for(text).findall(text)
        ends = accumulate(map(len, self._compiled_for(plain).findall(plain)), initial=0)
        return [text[start:end] for start, end in pairwise(ends)]

    def chunks_of_each(self, texts: list[str]) -> Iterator[list[str]]:
        """On a single word, choosing the compiled pattern costs more than running it."""
        whole = "".join(texts)
        split = self.chunks if astral.has_astral(whole) else self._compiled_for(whole).findall
        return map(split, texts)


class RegexEngine:
    """Runs custom patterns, within a time limit on all of its texts together.

    Each text brings an allowance, and may also draw on a reserve that unused allowances fill again.
    """

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._compiled = _compile_regex(pattern)
        self._reserve = limits.PATTERN_SECONDS

    def spans(self, text: str) -> Iterator[Span]:
        compiled = self._compiled
        if not text.isascii() and (
            any(map(_changed_since_unicode_16, set(text)))
            or (_folds_categories(self._pattern) and _has_iota(text))
        ):
            compiled = _compile_pinned(self._pattern)
        allowance = (len(text) + _CHARACTERS_PER_CALL) * limits.PATTERN_SECONDS_PER_CHARACTER
        seconds, started = self._reserve + allowance, perf_counter()
        try:
            # Taken at once: the time limit would count whatever the caller did between matches.
            spans = [match.span() for match in compiled.finditer(text, timeout=seconds)]
        except (TimeoutError, MemoryError):
            self._reserve = limits.PATTERN_SECONDS  # for the next job, since this one ends
            raise BpeError(
                f"The pattern {quoted(self._pattern)} was stopped: it backtracks without end on "
                "this text. Remove nested repeats such as (a+)+, or choose a named split."
            ) from None
        left = seconds - (perf_counter() - started)
        self._reserve = min(max(left, 0), limits.PATTERN_SECONDS)
        return iter(sorted(spans))  # the flag (?r) searches backwards


@lru_cache(maxsize=32)
def standard_engine(pattern: str) -> StandardEngine:
    return StandardEngine(pattern)


@cache
def named_engine(name: str, *, matches_gaps: bool) -> NamedEngine:
    """The only gap that a named pattern leaves is a lone combining mark, in gpt4-marks."""
    gap = ["."] if matches_gaps else []
    return NamedEngine("|".join([*named.SHORTCUTS.get(name, ()), named.PATTERNS[name], *gap]))


def custom_engine(pattern: str) -> Engine:
    if len(pattern) > limits.PATTERN_LENGTH:
        raise BpeError(
            f"The pattern has {len(pattern):,} characters; the limit is "
            f"{limits.PATTERN_LENGTH:,}. Shorten it, or choose a named split."
        )
    check_repeats(pattern)
    return RegexEngine(pattern) if find_spec("regex") else standard_engine(pattern)


def _compile_regex(pattern: str) -> Any:
    import regex

    try:
        return regex.compile(pattern, cache_pattern=False)
    except Exception as error:  # a bad pattern also surfaces as KeyError, ValueError and others
        raise _invalid(pattern, error) from None


@lru_cache(maxsize=8)
def _compile_pinned(pattern: str) -> Any:
    """The pattern with Unicode 16 spelled out. Slow in `regex`, so only for text that needs it."""
    try:
        return _compile_regex(translate(pattern))
    except BpeError:
        return _compile_regex(pattern)


@lru_cache(maxsize=1 << 16)
def _changed_since_unicode_16(character: str) -> bool:
    return not _category_pattern(unicode.category(character)).match(character)


@cache
def _category_pattern(category: str) -> Any:
    return _compile_regex(rf"\p{{{category}}}")


def _invalid(pattern: str, error: Exception) -> BpeError:
    cause = getattr(error, "msg", None) or str(error) or type(error).__name__
    return BpeError(
        f"The pattern {quoted(pattern)} is not a valid regular expression: "
        f"{quoted(cause, 100)[1:-1]}. Correct it, or choose a named split."
    )
