"""Looks for the split, tie rule or convention under which a list agrees furthest."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from bpe.errors import BpeError
from bpe.splitting import Splitter, named
from bpe.teaching.homework.lists.written import MergeList
from bpe.teaching.homework.replay import Mismatch, Replay, start_replay
from bpe.training.conventions import MERGING_CONVENTIONS
from bpe.training.held_corpus import HeldCorpus
from bpe.training.options import TIE_RULES
from bpe.training.settings import Settings, settings_for
from bpe.utf8 import as_text
from bpe.work import Work

_BYTE_LEVEL_TIE_RULES = ("first", "lowest-ids", "greatest-bytes")
_UNDERSCORE = "end-underscore"
_SIGNS_OF_MARKS = {
    "end-symbol": "</w>",
    "end-suffix": "</w>",
    _UNDERSCORE: "(?m)_$",
    "inner-prefix": "(?m)^##[^#]",
    "start-symbol": "▁",
}


class OtherSettings(NamedTuple):
    split: str
    tie_break: str
    matched: int  # merges, from the first on
    convention: str | None = None  # that has these settings
    needs_convention: bool = False  # whether the split and the tie rule alone are not enough


def best_other_settings(
    corpus: HeldCorpus, replay: Replay, mismatch: Mismatch
) -> Work[OtherSettings | None]:
    """None unless some agree further than those of `replay`."""
    total = len(replay.theirs.merges)
    searches = [best_split_and_ties(corpus, replay, mismatch), best_convention(corpus, replay)]
    if _marks_in(replay.theirs):
        searches.reverse()  # "▁" reads as a space under any convention, but is SentencePiece's
    best, most = None, mismatch.number - 1
    for search in searches:
        if most < total and (found := (yield from search)) and found.matched > most:
            best, most = found, found.matched
    return best


def best_split_and_ties(
    corpus: HeldCorpus, replay: Replay, mismatch: Mismatch
) -> Work[OtherSettings | None]:
    own, total = replay.settings, len(replay.theirs.merges)
    is_byte_level = own.alphabet == "bytes"
    splits = named.NAMES if is_byte_level else ()
    tie_rules = _BYTE_LEVEL_TIE_RULES if is_byte_level else TIE_RULES
    best, most = None, mismatch.number - 1
    for splitter in dict.fromkeys([own.splitter, *map(Splitter.choose, splits)]):
        for tie_break in dict.fromkeys([own.tie_break, *tie_rules]):
            other = replace(own, splitter=splitter, tie_break=tie_break)
            try:
                found = mismatch if other == own else (yield from _mismatch(corpus, replay, other))
            except BpeError:  # such as a corpus that is too large to hold unsplit
                break
            if (matched := found.number - 1 if found else total) > most:
                name = splitter.name or "custom"
                best, most = OtherSettings(name, tie_break, matched, _convention_of(other)), matched
            if not found:
                return best
            if found.their_count != found.our_count and own.model == "bpe":
                break  # their pair is not the most frequent, so no tie rule picks it
    return best


def best_convention(corpus: HeldCorpus, replay: Replay) -> Work[OtherSettings | None]:
    total = len(replay.theirs.merges)
    # Conventions share their first merges by chance, so one must explain most of the list.
    best, most = None, total // 2
    for name, other in _other_conventions(replay):
        try:
            found = yield from _mismatch(corpus, replay, other)
        except BpeError:
            continue
        if (matched := found.number - 1 if found else total) > most:
            split = other.splitter.name or "custom"
            best, most = OtherSettings(split, other.tie_break, matched, name, True), matched
        if not found:
            break
    return best


def _other_conventions(replay: Replay) -> Iterator[tuple[str, Settings]]:
    """Each costs a pass over the corpus, so only those that the list's spelling allows."""
    own, marks = replay.settings, _marks_in(replay.theirs)
    has_ids = isinstance(replay.theirs.merges[0].left, int)  # alike for everybody only over bytes
    for name in MERGING_CONVENTIONS:
        other = _settings_like(name, own)
        if other.alphabet == "bytes":  # from bytes, these are only other splits and tie rules
            is_worth_trying = (own.alphabet, own.word_marks) != ("bytes", "none")
        else:
            is_worth_trying = not has_ids and name != _convention_of(own)
        # An underscore may be just a character.
        fits = other.word_marks in marks or (other.word_marks == "none" and marks <= {_UNDERSCORE})
        if is_worth_trying and fits:
            yield name, other


def _marks_in(theirs: MergeList) -> set[str]:
    parts = (part for merge in theirs.merges for part in merge[:2] if not isinstance(part, int))
    text = "\n".join(map(as_text, parts))
    return {marks for marks, sign in _SIGNS_OF_MARKS.items() if re.search(sign, text)}


def _mismatch(corpus: HeldCorpus, replay: Replay, settings: Settings) -> Work[Mismatch | None]:
    other = yield from start_replay(corpus, replay.theirs, replace(settings, merges=0))
    mismatch = yield from other.first_mismatch()
    yield from other.release()
    return mismatch


def _settings_like(convention: str, own: Settings) -> Settings:
    specials = [text for text in own.special_texts if text != own.unknown_token]
    return settings_for(None, None, 0, {"like": convention, "special_tokens": specials or None})


def _convention_of(settings: Settings) -> str | None:
    """The first that learns the same merges."""
    return next(
        (
            name
            for name in MERGING_CONVENTIONS
            if _rules(_settings_like(name, settings)) == _rules(settings)
        ),
        None,
    )


def _rules(settings: Settings) -> tuple[object, ...]:
    choices = ("tie_break", "model", "alphabet", "word_marks", "allowed_tokens")
    return settings.splitter, *(getattr(settings, choice) for choice in choices)
