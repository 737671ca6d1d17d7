"""Training by each course's convention: against our byte-level trainer, and subword-nmt."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr
from functools import partial

from subword_nmt.learn_bpe import learn_bpe  # type: ignore[import-untyped]

import bpe
from benchmarks import corpora
from benchmarks.report import Row, compared
from benchmarks.timing import check_equal, race
from bpe.training.conventions import CONVENTIONS, MERGING_CONVENTIONS

_MERGES = 4000


def against_bytes() -> Iterator[Row]:
    text = corpora.moby_dick()

    def ours(like: str | None, split: str | None = None) -> Callable[[], bpe.Tokenizer]:
        return lambda: bpe.train(text, merges=_MERGES, like=like, split=split)

    for like in MERGING_CONVENTIONS:
        # Without a split the whole book is one chunk, for the byte-level trainer too.
        split = "none" if CONVENTIONS[like].options["split"] == "none" else None
        own, plain = race(partial(ours, like), partial(ours, None, split), rounds=7)
        against = "byte-level" + ", no split" * bool(split)
        at_most = 10 if like == "wordpiece" else 1.5
        yield compared(f"Moby-Dick, `{like}`", own.seconds, against, plain.seconds, at_most)

    def our_codes() -> list[str]:
        tokenizer = ours("subword-nmt")()
        return [" ".join(map(tokenizer.id_to_token, pair)) for pair in tokenizer.merges]

    def their_codes() -> list[str]:
        codes = io.StringIO()
        with redirect_stderr(io.StringIO()):
            learn_bpe(text.split("\n"), codes, _MERGES)
        return codes.getvalue().splitlines()[1:]

    mine, theirs = race(lambda: our_codes, lambda: their_codes, rounds=3)
    check_equal("the merges, ours and subword-nmt's", mine.result, theirs.result)
    yield compared("Moby-Dick, `subword-nmt`", mine.seconds, "subword-nmt", theirs.seconds, 1)
