"""Counts that are kept: a corpus's whole, and a typed text's by block, so that edits are cheap."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from operator import add
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from bpe.analysis.curves import lengths_by_merges
from bpe.measuring.losses import Loss, LossCounter
from bpe.measuring.measures import Evaluation, TextTally, evaluation_of, evaluations
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.text_blocks import TextBlock, TextBlocks
from bpe.tokenizer.segments import Special
from bpe.work import Progress, Work

_MOST_TEXTS = 3
_STRIDES = (16_384, 128, 1)


class Count(NamedTuple):
    tokens: int
    loss: Loss


class KeptText(NamedTuple):
    special: Special
    text: str
    blocks: Sequence[TextBlock]


class KeptCurve(NamedTuple):
    blocks: frozenset[TextBlock]
    tokens: list[int]


_TEXTS: WeakKeyDictionary[OpenTokenizer, list[KeptText]] = WeakKeyDictionary()  # the latest first
_CURVES: WeakKeyDictionary[OpenTokenizer, KeptCurve] = WeakKeyDictionary()
_LOSSES: WeakKeyDictionary[TextBlock, Loss] = WeakKeyDictionary()


def evaluate_corpus(
    tokenizer: OpenTokenizer, corpus: OpenCorpus, special: Special, merges: int | None
) -> Work[Evaluation]:
    size, rewind = (yield from corpus.size()), partial(tokenizer.rewind, merges=merges)
    work = partial(evaluations, corpus.held.documents, [tokenizer.tokenizer], special, size, rewind)
    # An evaluation is so small that each is kept, as a topic of its own.
    (found,) = yield from tokenizer.kept(f"evaluation {corpus.key} {special} {merges}", None, work)
    return found


def evaluate_text(
    tokenizer: OpenTokenizer, text: str, special: Special, merges: int | None
) -> Work[Evaluation]:
    _, loss = yield from count_text(tokenizer, text, special, merges)
    blocks = yield from _encoded_blocks(tokenizer, text, special)
    counts, tally = Counter[int](), TextTally()
    for done, block in enumerate(blocks):
        for run in block.runs:
            yield Progress("Measuring", done / len(blocks))
            counts.update(tokenizer.rewind(run.all_merged.tolist(), merges))
    for _ in tally.add(text, 1):
        yield Progress("Measuring", 1.0)
    return evaluation_of(tokenizer.tokenizer, tally, counts, loss)


def count_text(
    tokenizer: OpenTokenizer, text: str, special: Special, merges: int | None
) -> Work[Count]:
    blocks, total = (yield from _encoded_blocks(tokenizer, text, special)), 0
    counter, loss = LossCounter(tokenizer.tokenizer, special), Loss()
    for done, block in enumerate(blocks):
        for run in block.runs:
            if run.counted[0] != merges:
                yield Progress("Counting", done / len(blocks))
                run.counted = merges, len(tokenizer.rewind(run.all_merged.tolist(), merges))
            total += run.counted[1]
        if block not in _LOSSES:
            yield Progress("Counting", done / len(blocks))
            _LOSSES[block] = counter.of(block.text[block.has_spare_space :])
        loss = loss.plus(_LOSSES[block])
    return Count(total, loss)


def count_by_merges(tokenizer: OpenTokenizer, text: str, special: Special) -> Work[list[int]]:
    """The length with 0 merges, with 1, and so on: the last answer, corrected for what changed."""
    lineage = tokenizer.lineage
    blocks = frozenset((yield from _encoded_blocks(tokenizer, text, special)))
    last = _CURVES.get(tokenizer)
    if not last or len(last.blocks - blocks) > len(last.blocks & blocks):
        last = KeptCurve(frozenset(), [0] * (lineage.merge_count + 1))
    units = yield from _count_units(tokenizer, blocks - last.blocks)
    units.subtract((yield from _count_units(tokenizer, last.blocks - blocks)))
    changes = yield from lengths_by_merges(lineage, units)
    _CURVES[tokenizer] = KeptCurve(blocks, list(map(add, last.tokens, changes)))
    return _CURVES[tokenizer].tokens


def _count_units(tokenizer: OpenTokenizer, blocks: frozenset[TextBlock]) -> Work[Counter[Any]]:
    units: Counter[Any] = Counter()
    for done, block in enumerate(blocks):
        for run in block.runs:
            yield Progress("Counting tokens", done / len(blocks))
            units.update(tokenizer.lineage.units(run.all_merged))
    return units


def _encoded_blocks(
    tokenizer: OpenTokenizer, text: str, special: Special
) -> Work[Sequence[TextBlock]]:
    """As an edit of the kept text that is most like it. The page does not say which that is."""
    base, head, tail = KeptText(special, "", ()), 0, 0
    for kept in _TEXTS.get(tokenizer, ()):
        ends = _same_ends(kept.text, text)
        if kept.special == special and sum(ends) > max(head + tail, len(kept.text) // 2):
            base, (head, tail) = kept, ends
    old = TextBlocks(tokenizer, special, base.blocks)
    new = yield from old.edited(head, len(base.text) - tail, text[head : len(text) - tail])
    # Before they are encoded, so that a request that a keystroke cancels was not in vain.
    others = [kept for kept in _TEXTS.get(tokenizer, ()) if kept is not base]
    # A text of one block has nothing to reuse, and must not push out one that has.
    if len(new.blocks) > 1:
        _TEXTS[tokenizer] = [KeptText(special, text, new.blocks), *others][:_MOST_TEXTS]
    for done, block in enumerate(new.blocks):
        if not block.is_encoded:
            yield from new.encode(block, Progress("Counting", done / len(new.blocks)))
    return new.blocks


def _same_ends(old: str, new: str) -> tuple[int, int]:
    """How many characters are the same at the start, and how many of the others at the end."""
    shorter = min(len(old), len(new))
    head = _same_length(shorter, lambda start, stop: old.startswith(new[start:stop], start))
    tail = _same_length(
        shorter - head,
        lambda start, stop: old.endswith(new[-stop : len(new) - start], 0, len(old) - start),
    )
    return head, tail


def _same_length(most: int, is_same: Callable[[int, int], bool]) -> int:
    length = 0
    for stride in _STRIDES:
        while length + stride <= most and is_same(length, length + stride):
            length += stride
    return length
