"""The request of the Size & cost view."""

from typing import TypedDict

from bpe.analysis.curves import lengths_by_merges
from bpe.measuring.losses import described, is_destroyed
from bpe.playground.counted_texts import count_by_merges, count_text, evaluate_corpus
from bpe.playground.encoding import SpecialMode, admitted
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.vocabulary import unit_frequencies
from bpe.tokenizer import definition_of
from bpe.utf8 import as_bytes
from bpe.work import Work


class Curve(TypedDict):
    """`tokens` is the length with 0 merges, with 1, and so on."""

    bytes: int
    tokens: list[int]
    lost: str  # such as "93% lost", or empty
    isDestroyed: bool  # so much is lost that the lengths are no longer the text's


class Curves(TypedDict):
    corpus: Curve
    text: Curve


def curves(
    tokenizer: OpenTokenizer, text: str, special: SpecialMode, corpus: OpenCorpus
) -> Work[Curves]:
    lineage = tokenizer.lineage
    units = yield from unit_frequencies(tokenizer, corpus)
    in_corpus = yield from tokenizer.kept(
        "curve", corpus.key, lambda: lengths_by_merges(lineage, units)
    )
    text = admitted(text)
    in_text = yield from count_by_merges(tokenizer, text, special)
    _, loss = yield from count_text(tokenizer, text, special, None)
    shares = 0.0, 0.0
    if definition_of(tokenizer.tokenizer).notes():  # or else it gives every text back
        found = yield from evaluate_corpus(tokenizer, corpus, "allow", None)
        shares = found.lost, found.changed
    return {
        "corpus": _curve((yield from corpus.size()), in_corpus, *shares),
        "text": _curve(len(as_bytes(text)), in_text, loss.share, loss.changed_share),
    }


def _curve(size: int, tokens: list[int], *shares: float) -> Curve:
    return Curve(
        bytes=size, tokens=tokens, lost=described(*shares), isDestroyed=is_destroyed(*shares)
    )
