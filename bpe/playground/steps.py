"""Requests of the Steps view."""

from itertools import zip_longest
from pathlib import Path
from typing import TypedDict

from bpe import reference
from bpe.analysis import passages
from bpe.analysis.side_by_side import first_parting
from bpe.analysis.steps import History, record
from bpe.display.direction import main_direction
from bpe.models.bpe import Bytes
from bpe.models.bpe import reference as bpe_reference
from bpe.models.unigram import course_reference
from bpe.models.unigram import reference as unigram_reference
from bpe.models.wordpiece import reference as wordpiece_reference
from bpe.playground.drawing import Chip, Drawing, chip, drawing, text_of
from bpe.playground.form import Form, read_settings
from bpe.playground.held import OpenCorpus
from bpe.tokenizer import Tokenizer
from bpe.training.options import TIE_RULES
from bpe.training.settings import Settings
from bpe.work import Work

_LARGEST_SHOWN_VOCABULARY = 60
_MOST_MERGE_ROWS = 14


class Leader(TypedDict):
    pair: tuple[Chip, Chip]
    count: int
    partCounts: tuple[int, int] | None  # for WordPiece, whose score divides by their product
    score: str  # as a fraction in its lowest terms; empty for BPE


class ShownPassage(Drawing):
    """The next merge joins the token at each of `marks` to the one after it.

    The tokens at `merged` were made by merges.
    """

    merged: list[int]
    marks: list[int]
    weight: int


class WordTable(TypedDict):
    rows: list[ShownPassage]
    isWhole: bool
    vocabulary: list[Chip] | None  # so far, if it is small


class MergeRow(TypedDict):
    number: int
    pairs: list[tuple[Chip, Chip] | None]


class SideBySide(TypedDict):
    parting: int | None  # the number of the first merge that differs
    totals: tuple[int, int]
    rows: list[MergeRow]


class ShownStep(TypedDict):
    merges: int
    total: int
    leaders: list[Leader]
    tied: int
    moreTied: bool
    tieRule: str
    made: Chip | None
    corpusTokens: int
    passages: list[ShownPassage]  # none for word counts, which have only the table
    table: WordTable
    isWholeCorpus: bool
    isWordCounts: bool
    notes: list[str]


def step(corpus: OpenCorpus, form: Form, merges: int) -> Work[ShownStep]:
    settings = read_settings(form)
    return (yield from shown_step(corpus, settings, TIE_RULES[settings.tie_break].meaning, merges))


def shown_step(
    corpus: OpenCorpus, settings: Settings, tie_rule: str, merges: int
) -> Work[ShownStep]:
    history = yield from _history(corpus, settings)
    now, tokenizer = history.step(min(merges, len(history))), history.tokenizer
    scores = history.scores(now.merges)
    return {
        "merges": now.merges,
        "total": len(history),
        "leaders": [
            {
                "pair": (chip(tokenizer, left), chip(tokenizer, right)),
                "count": count,
                "partCounts": score and (score.left_frequency, score.right_frequency),
                "score": str(score.value) if score else "",
            }
            for ((left, right), count), score in zip_longest(now.leaders, scores)
        ],
        "tied": now.tied,
        "moreTied": now.more_tied,
        "tieRule": tie_rule,
        "made": None if now.new_id is None else chip(tokenizer, now.new_id),
        "corpusTokens": now.corpus_tokens,
        "passages": [
            _passage(history, passage, is_whole=now.is_whole_corpus)
            for passage in now.passages
            if not corpus.held.is_word_counts
        ],
        "table": _word_table(history, now.merges),
        "isWholeCorpus": now.is_whole_corpus,
        "isWordCounts": corpus.held.is_word_counts,
        "notes": list(tokenizer.notes),
    }


def _passage(history: History, passage: passages.Passage, *, is_whole: bool) -> ShownPassage:
    tokenizer, ids, made = history.tokenizer, passage.ids, set(history.new_ids)
    # An excerpt may start with a Latin word, in the middle of a Hebrew paragraph.
    opening = None if is_whole else main_direction(text_of(tokenizer, ids).partition("\n")[0])
    return {
        **drawing(tokenizer, ids, opening),
        "merged": [at for at, id in enumerate(ids) if id in made],
        "marks": passage.marks,
        "weight": passage.weight,
    }


def side_by_side(
    corpus: OpenCorpus, form: Form, other: Form, merges: int | None = None
) -> Work[SideBySide]:
    """The first `merges` merges of `form`, and as many of `other`."""
    history = yield from _history(corpus, read_settings(form))
    total = len(history) if merges is None else min(merges, len(history))
    settings = read_settings({**other, "sizeUnit": "merges", "vocabSize": str(total)})
    trainer = settings.merge_trainer((yield from corpus.held.count(settings)))
    both = (history.tokenizer, (yield from trainer.run()))
    parting = first_parting(*both)
    first = max((parting or 0) - _MOST_MERGE_ROWS // 2, 0) * (total > _MOST_MERGE_ROWS)

    def pair(tokenizer: Tokenizer, index: int) -> tuple[Chip, Chip] | None:
        found = tokenizer.merges[index : index + 1]
        return (chip(tokenizer, found[0][0]), chip(tokenizer, found[0][1])) if found else None

    return {
        "parting": parting,
        "totals": (total, len(both[1].merges)),
        "rows": [
            {"number": index + 1, "pairs": [pair(tokenizer, index) for tokenizer in both]}
            for index in range(total)[first : first + _MOST_MERGE_ROWS]
        ],
    }


def reference_source(form: Form) -> str:
    """The plain trainer that the fast one is held to under these settings."""
    settings, module = read_settings(form), reference
    if settings.model == "unigram":
        module = course_reference if settings.pruning.startswith("hf-course") else unigram_reference
    elif settings.symbols != Bytes() or settings.tie_break in ("commonest-word", "shortest"):
        module = wordpiece_reference if settings.model == "wordpiece" else bpe_reference
    return Path(str(module.__file__)).read_text("utf-8")


def _history(corpus: OpenCorpus, settings: Settings) -> Work[History]:
    return corpus.kept("history", settings, lambda: record(corpus.held, settings))


def _word_table(history: History, merges: int) -> WordTable:
    tokenizer, (rows, is_whole) = history.tokenizer, history.word_table(merges)
    vocabulary = None
    if tokenizer.vocab_size - len(history) + merges <= _LARGEST_SHOWN_VOCABULARY:
        later = set(history.new_ids[merges:])
        ids = tokenizer.tokens.keys() - later - {*tokenizer.special_tokens.values()}
        vocabulary = [chip(tokenizer, id) for id in sorted(ids)]
    return {
        "rows": [_passage(history, row, is_whole=True) for row in rows],
        "isWhole": is_whole,
        "vocabulary": vocabulary,
    }
