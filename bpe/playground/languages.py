"""What a translation costs. The build asks it of the catalogue, and the page of the user's own."""

from collections.abc import Sequence
from typing import TypedDict

from bpe.measuring.losses import LossCounter, described, is_destroyed
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.tokenizer import Tokenizer
from bpe.work import Progress, Work

_SHORTEST_LINE = 15  # a shorter one may be in any text


class PassageCost(TypedDict):
    tokens: int | None  # null if so much is lost or changed that a count would flatter
    loss: str  # in words; empty for none
    sample: Drawing


def cost_of(tokenizer: Tokenizer, losses: LossCounter, passage: str, sample: str) -> PassageCost:
    """`losses` remembers letters, so one should serve all of a tokenizer's passages."""
    loss = losses.of(passage)
    shares = loss.share, loss.changed_share
    return {
        "tokens": None if is_destroyed(*shares) else len(tokenizer.encode(passage, "text")),
        "loss": described(*shares),
        "sample": drawing(tokenizer, tokenizer.encode(sample, "text")),
    }


def passage_cost(tokenizer: OpenTokenizer, passage: str, sample: str) -> PassageCost:
    return cost_of(tokenizer.tokenizer, LossCounter(tokenizer.tokenizer, "text"), passage, sample)


def holds_any(corpus: OpenCorpus, lines: Sequence[str]) -> Work[bool]:
    """Whether a tokenizer that trained on `corpus` has seen some of `lines`."""
    for done, (document, _) in enumerate(corpus.held.documents):
        for line in lines:
            if len(line) >= _SHORTEST_LINE and line in document:
                return True
            yield Progress("Searching the corpus", done / len(corpus.held.documents))
    return False
