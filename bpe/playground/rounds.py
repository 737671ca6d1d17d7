"""The request of the Steps view for Unigram, whose steps are rounds of pruning."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import exp
from typing import Literal, NamedTuple, TypedDict

from bpe import display
from bpe.display.direction import Direction, main_direction
from bpe.playground.form import Form, read_settings
from bpe.playground.held import OpenCorpus
from bpe.training.settings import Settings
from bpe.training.unigram.lattices import best_cut
from bpe.training.unigram.rounds import Round
from bpe.training.unigram.trainer import UnigramTrainer
from bpe.work import Progress, Work

Fate = Literal["loss", "score", "rare", "kept", "character"]

_FATES: tuple[Fate, ...] = ("loss", "score", "rare", "kept", "character")
_MOST_ROWS, _ROWS_AT_EACH_END = 12, 3
_MOST_WORDS = 40
_WORDS_SEARCHED = 2000


class ShownPiece(TypedDict):
    text: display.MarkedText
    probability: float | None
    uses: int | None
    loss: float | None


class PieceGroup(TypedDict):
    """In order of loss. A long one has only its `first` and `last` pieces."""

    fate: Fate
    size: int
    first: list[ShownPiece]
    last: list[ShownPiece]


class CutWord(TypedDict):
    count: int
    direction: Direction
    now: list[tuple[display.MarkedText, bool]]  # with whether the round drops the piece
    after: list[display.MarkedText]  # empty if it stays the same


class ShownRound(TypedDict):
    done: int
    total: int
    pieces: int
    dropped: int
    loss: float | None  # these two are unknown after the last round
    corpusTokens: int | None
    groups: list[PieceGroup]
    words: list[CutWord]
    hasAllWords: bool
    notes: list[str]


class _Recording(NamedTuple):
    rounds: list[Round]
    trainer: UnigramTrainer


def pruning_round(corpus: OpenCorpus, form: Form, done: int, search: str) -> Work[ShownRound]:
    """The round that follows the first `done`, with the pieces that hold `search`."""
    settings = read_settings(form)
    rounds, trainer = yield from corpus.kept("history", settings, lambda: _record(corpus, settings))
    done = min(done, len(rounds))
    is_over = done == len(rounds)
    now = Round(done + 1, 0.0, trainer.scores, {}, {}, {}) if is_over else rounds[done]
    after = rounds[done + 1].scores if done + 1 < len(rounds) else trainer.scores
    if settings.word_marks == "start-symbol":
        search = search.replace(" ", "▁")
    return {
        "done": done,
        "total": len(rounds),
        "pieces": len(now.scores.keys() | now.dropped),
        "dropped": len(now.dropped),
        "loss": None if is_over else now.loss,
        "corpusTokens": None if is_over else sum(now.counts.values()),
        "groups": list(_groups(now, search)),
        "words": (yield from _words(trainer.words, now, after)),
        "hasAllWords": len(trainer.words) <= _MOST_WORDS,
        "notes": [trainer.stop_reason] if is_over and trainer.stop_reason else [],
    }


def _record(corpus: OpenCorpus, settings: Settings) -> Work[_Recording]:
    trainer, rounds = UnigramTrainer((yield from corpus.held.count(settings)), settings), []
    for step in trainer.train():
        if step:
            rounds.append(step)
        yield Progress("Recording the rounds", len(rounds) / trainer.total)
    return _Recording(rounds, trainer)


def _groups(now: Round, search: str) -> Iterator[PieceGroup]:
    def shown(piece: str) -> ShownPiece:
        return {
            "text": display.visible(piece),
            "probability": exp(now.scores[piece]) if piece in now.scores else None,
            "uses": now.counts.get(piece),
            "loss": now.losses.get(piece),
        }

    found: dict[Fate, list[str]] = {fate: [] for fate in _FATES}
    for piece in {**now.scores, **now.dropped}:
        if search in piece:
            found[now.dropped.get(piece, "kept" if len(piece) > 1 else "character")].append(piece)
    for fate, pieces in found.items():
        pieces.sort(key=lambda piece: now.losses.get(piece, now.scores.get(piece, 0)))
        if len(pieces) <= _MOST_ROWS:
            first, last = pieces, []
        else:
            first, last = pieces[:_ROWS_AT_EACH_END], pieces[-_ROWS_AT_EACH_END:]
            first += [search] * (search in pieces and search not in first + last)
        if pieces:
            yield PieceGroup(
                fate=fate, size=len(pieces), first=[*map(shown, first)], last=[*map(shown, last)]
            )


def _words(words: Mapping[str, int], now: Round, after: Mapping[str, float]) -> Work[list[CutWord]]:
    """All of a few words. Of many, the first ones that lose a piece, if any do."""

    def cut(word: str, scores: Mapping[str, float]) -> list[str]:
        return best_cut(word, scores)[1]

    def shown(word: str) -> CutWord:
        before, later = cut(word, now.scores), cut(word, after)
        return {
            "count": words[word],
            "direction": main_direction(word),
            "now": [(display.visible(piece), piece in now.dropped) for piece in before],
            "after": [*map(display.visible, later)] * (later != before),
        }

    losing: list[str] = []
    for word in islice(words, _WORDS_SEARCHED) if now.dropped and len(words) > _MOST_WORDS else ():
        if now.dropped.keys() & cut(word, now.scores):
            losing.append(word)
        if len(losing) == _MOST_WORDS:
            break
        yield Progress("Cutting the words", 1.0)
    return [*map(shown, losing or islice(words, _MOST_WORDS))]
