"""Requests of the Steps view."""

from pathlib import Path
from typing import TypedDict

from bpe import reference
from bpe.analysis import passages
from bpe.analysis.lineage import merging_model
from bpe.analysis.steps import record
from bpe.display.direction import main_direction
from bpe.models.ties import TIE_RULES
from bpe.playground.drawing import Chip, Drawing, chip, drawing, text_of
from bpe.playground.form import Form, read_settings
from bpe.playground.session import OpenCorpus
from bpe.tokenizer import Tokenizer
from bpe.work import Work


class Leader(TypedDict):
    pair: tuple[Chip, Chip]
    count: int


class Passage(Drawing):
    """The next merge joins the token at each of `marks` to the one after it.

    The tokens at `merged` were made by merges.
    """

    merged: list[int]
    marks: list[int]
    weight: int


class Step(TypedDict):
    merges: int
    total: int
    leaders: list[Leader]
    tied: int
    moreTied: bool
    tieRule: str
    made: Chip | None
    corpusTokens: int
    passages: list[Passage]
    isWholeCorpus: bool
    isWordCounts: bool
    notes: list[str]


def step(corpus: OpenCorpus, form: Form, merges: int) -> Work[Step]:
    settings = read_settings(form)
    history = yield from corpus.last_history.work_out(
        settings, lambda: record(corpus.held, settings)
    )
    now, tokenizer = history.step(min(merges, len(history))), history.tokenizer
    return {
        "merges": now.merges,
        "total": len(history),
        "leaders": [
            {"pair": (chip(tokenizer, left), chip(tokenizer, right)), "count": count}
            for (left, right), count in now.leaders
        ],
        "tied": now.tied,
        "moreTied": now.more_tied,
        "tieRule": TIE_RULES[settings.tie_break],
        "made": None if now.new_id is None else chip(tokenizer, now.new_id),
        "corpusTokens": now.corpus_tokens,
        "passages": [
            _passage(tokenizer, passage, is_whole=now.is_whole_corpus) for passage in now.passages
        ],
        "isWholeCorpus": now.is_whole_corpus,
        "isWordCounts": corpus.held.is_word_counts,
        "notes": list(tokenizer.notes),
    }


def _passage(tokenizer: Tokenizer, passage: passages.Passage, *, is_whole: bool) -> Passage:
    ids, made = passage.ids, set(merging_model(tokenizer).merged_ids)
    # An excerpt may start with a Latin word, in the middle of a Hebrew paragraph.
    opening = None if is_whole else main_direction(text_of(tokenizer, ids).partition("\n")[0])
    return {
        **drawing(tokenizer, ids, opening),
        "merged": [at for at, id in enumerate(ids) if id in made],
        "marks": passage.marks,
        "weight": passage.weight,
    }


def reference_source() -> str:
    return Path(reference.__file__).read_text("utf-8")
