"""The request that measures tokenizers on one part of a divided corpus."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import TypedDict

from bpe.extending.trainer import split_for_marks
from bpe.measuring.measures import evaluations
from bpe.models.bpe import Bpe
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.tokenizer import definition_of
from bpe.training.holding_back import USUAL_SHARE
from bpe.utf8 import as_bytes
from bpe.work import Work

_DRAWN_CHARACTERS = 160


class MeasuredTokens(TypedDict):
    tokens: int
    bytesPerToken: float | None  # none if the text is lost
    loss: str  # in words; empty for none
    passage: Drawing


class MeasuredPart(TypedDict):
    isHeldBack: bool
    bytes: int
    rows: list[MeasuredTokens]
    betterSplit: str | None  # for the last tokenizer


def measure_part(
    tokenizers: Sequence[OpenTokenizer],
    corpus: OpenCorpus,
    held_back: bool,
    share: float = USUAL_SHARE,
) -> Work[MeasuredPart]:
    """On the text that was `held_back`, if there is any, or else on the start of the rest."""
    parts, cores = (yield from corpus.divided(share)), [each.tokenizer for each in tokenizers]
    is_held_back = held_back and bool(parts.held_back)
    documents = parts.held_back if is_held_back else parts.training_sample
    size = sum(len(text) for text, _ in documents)
    found = yield from evaluations(documents, cores, "allow", size)
    passage = documents[len(documents) // 2][0][:_DRAWN_CHARACTERS] if documents else ""
    last = definition_of(cores[-1])
    chunks = Counter(map(as_bytes, chain.from_iterable(last.splitter.batches(passage))))
    return {
        "isHeldBack": is_held_back,
        "bytes": found[0].bytes,
        "rows": [
            {
                "tokens": each.tokens,
                "bytesPerToken": each.bytes_per_token,
                "loss": each.loss,
                "passage": drawing(core, core.encode(as_bytes(passage), "allow")),
            }
            for core, each in zip(cores, found, strict=True)
        ],
        "betterSplit": split_for_marks(last, chunks) if isinstance(last.model, Bpe) else None,
    }
