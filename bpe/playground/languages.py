"""What a translation costs. The build asks it of the catalogue, and the page of the user's own."""

from collections.abc import Sequence
from typing import TypedDict

from bpe.measuring.measures import evaluations
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.tokenizer import Tokenizer
from bpe.work import Progress, Work

_SHORTEST_LINE = 15  # a shorter one may be in any text


class PassageCost(TypedDict):
    tokens: int | None  # null if so much is lost or changed that a count would flatter
    loss: str  # in words; empty for none
    sample: Drawing


def cost_of(tokenizer: Tokenizer, passage: str, sample: str) -> Work[PassageCost]:
    (found,) = yield from evaluations([(passage, 1)], [tokenizer], "text")
    return {
        "tokens": found.tokens if found.bytes_per_token else None,
        "loss": found.loss,
        "sample": drawing(tokenizer, tokenizer.encode(sample, "text")),
    }


def passage_cost(tokenizer: OpenTokenizer, passage: str, sample: str) -> Work[PassageCost]:
    return cost_of(tokenizer.tokenizer, passage, sample)


def holds_any(corpus: OpenCorpus, lines: Sequence[str]) -> Work[bool]:
    """Whether a tokenizer that trained on `corpus` has seen some of `lines`."""
    for done, (document, _) in enumerate(corpus.held.documents):
        for line in lines:
            if len(line) >= _SHORTEST_LINE and line in document:
                return True
            yield Progress("Searching the corpus", done / len(corpus.held.documents))
    return False
