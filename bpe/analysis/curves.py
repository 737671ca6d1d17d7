"""Vocabulary size against sequence length."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from bpe.errors import BpeError
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.lineage import Lineage, Unit, checked_merges, lineage_of, merging_model
from bpe.tokenizer.segments import Special
from bpe.training.held_corpus import HeldCorpus, ids_in_slices
from bpe.utf8 import as_bytes, as_text
from bpe.work import Progress, Work, finish


class CurvePoint(NamedTuple):
    merges: int
    vocab_size: int
    tokens: int
    bytes_per_token: float
    round_trips: bool
    longest_token: bytes  # in the vocabulary so far


def curve(
    tokenizer: Tokenizer,
    text: str | bytes | list[bytes],
    merges: Iterable[int],
    special: Special = "allow",
) -> list[CurvePoint]:
    """What `text` costs with each number of merges. A number past the last merge means all.

    A list is of documents, each of which is encoded alone.
    """
    if not isinstance(merges, Iterable):
        raise BpeError("Give the numbers of merges as a list, such as [0, 10, 100].")
    model = merging_model(tokenizer)
    lineage = lineage_of(tokenizer)
    documents: Sequence[str | bytes] = text if isinstance(text, list) else [text]
    full = [id for document in documents for id in tokenizer.encode(document, special)]
    data = b"".join(as_bytes(as_text(document)) for document in documents)
    points = []
    for wanted in merges:
        used = min(checked_merges(wanted), model.merge_count)
        ids = lineage.rewind(full, used)
        made = map(model.tokens.__getitem__, model.merged_ids[:used])
        points.append(
            CurvePoint(
                used,
                tokenizer.vocab_size - model.merge_count + used,
                len(ids),
                len(data) / len(ids) if ids else 0.0,
                tokenizer.decode_bytes(ids) == data,
                max(made, key=len, default=b""),
            )
        )
    return points


def token_counts(tokenizer: Tokenizer, text: str | bytes, special: Special = "allow") -> list[int]:
    """The length of `text` in tokens with 0 merges, with 1, and so on up to all of them."""
    lineage = lineage_of(tokenizer)
    frequencies = Counter(lineage.units(tokenizer.encode(text, special)))
    return finish(lengths_by_merges(lineage, frequencies))


def token_frequencies(
    tokenizer: Tokenizer,
    corpus: HeldCorpus,
    units: Callable[[list[int]], Iterable[Any]] = iter,
) -> Work[Counter[Any]]:
    """How often each id occurs in the corpus, or each of a lineage's `units`."""
    frequencies: Counter[Any] = Counter()
    done = 0
    for document, weight in corpus.documents:
        for ids in ids_in_slices(tokenizer, document, "allow"):
            frequencies.update(
                {unit: times * weight for unit, times in Counter(units(ids)).items()}
            )
            done += len(tokenizer.decode_bytes(ids))
            yield Progress("Counting tokens", min(done / max(corpus.length, 1), 1.0))
    return frequencies


def lengths_by_merges(lineage: Lineage[Unit], frequencies: Mapping[Unit, int]) -> Work[list[int]]:
    merge_count = lineage.merge_count
    changes = [0] * (merge_count + 1)
    for done, (unit, times) in enumerate(frequencies.items()):
        for born, died, _ in lineage.lives(unit):
            changes[born] += times
            if died <= merge_count:
                changes[died] -= times
        if done % 256 == 0:
            yield Progress("Taking tokens apart", done / len(frequencies))
    return list(accumulate(changes))
