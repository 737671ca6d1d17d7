"""How well a tokenizer fits a text. A measure is None where it would mean nothing."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

from bpe.corpora import Files, with_files_read
from bpe.errors import BpeError, quoted
from bpe.measuring.losses import Loss, LossCounter, described, is_destroyed
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.segments import Special
from bpe.training.counting import Corpus, Document, weighted_documents
from bpe.training.held_corpus import ids_in_slices
from bpe.training.holding_back import HeldBack
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work, finish

_RENYI_POWER = 3  # tokenization-scorer's default
_SLICE_CHARACTERS = 100_000
_MOST_UNSPACED = 0.1  # of the characters, in a text whose words can be counted
_UNSPACED = (  # slow to compile, so that waits for its first use
    "["
    "\u0e00-\u109f\u1780-\u17ff"  # Thai, Lao, Tibetan, Myanmar, Khmer
    "\u1950-\u1aaf\u1b00-\u1b7f\ua980-\ua9ff\uaa60-\uaadf"  # Tai, Buginese, Balinese, Javanese
    "\u3040-\u30ff\u3400-\ua4cf\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"  # kana, Han, Yi
    "\u1361"  # Ethiopic's own word space
    "]"
)


class Evaluation(NamedTuple):
    """The measures of one tokenizer on one text. Shares go from 0 to 1."""

    bytes: int
    tokens: int
    bytes_per_token: float | None
    fertility: float | None  # tokens for each word between whitespace
    lost: float  # the share of the characters, whitespace aside, that are dropped or unknown
    changed: float  # the share of them that become other characters, as é becomes e
    unknown: float  # the share of the tokens that are the unknown token
    vocabulary_used: float  # the share of the ids that occur
    renyi: float | None  # how evenly those ids occur
    premium: float | None = None  # tokens for each token of a parallel text

    @property
    def loss(self) -> str:
        """What is lost or changed, in words. Empty for nothing."""
        return described(self.lost, self.changed)

    def against(self, parallel: "Evaluation") -> "Evaluation":
        """With the premium over the same content in another language."""
        are_whole = self.bytes_per_token and parallel.bytes_per_token
        return self._replace(premium=self.tokens / parallel.tokens if are_whole else None)


def evaluate(
    tokenizer: Tokenizer,
    text: Corpus | Files,
    *,
    parallel: Corpus | Files | None = None,
    special: Special = "allow",
) -> Evaluation:
    """Measure `tokenizer` on `text`, which is given as to `bpe.train`.

    `parallel` is the same content in another language, and gives the premium over it.

    >>> import bpe
    >>> evaluate(bpe.train("the cat", merges=2), "the theme").fertility
    2.5
    """
    check_tokenizer(tokenizer)
    documents = weighted_documents(with_files_read(text))
    (found,) = finish(evaluations(documents, [tokenizer], special))
    if parallel is None:
        return found
    return found.against(evaluate(tokenizer, parallel, special=special))


def hold_back(corpus: Corpus | Files, share: float = 0.1) -> tuple[list[Document], list[Document]]:
    """The documents to train on, and about `share` of the corpus to measure the result on."""
    held = HeldBack(share)
    return list(held.rest_of(with_files_read(corpus))), held.passages


def check_tokenizer(given: object) -> None:
    if not isinstance(given, Tokenizer):
        raise BpeError(f"{quoted(given)} is not a tokenizer. Get one from bpe.load or bpe.train.")


def evaluations(
    documents: Iterable[tuple[str, int]],
    tokenizers: Sequence[Tokenizer],
    special: Special,
    expected_size: int = 0,
    rewind: Callable[[list[int]], list[int]] = list,
) -> Work[list[Evaluation]]:
    """Reads each document once. It comes with how often it occurs, and is encoded alone.

    `rewind` changes the ids before they are counted, as the merge slider does.
    """
    text, tallies = TextTally(), [_TokenTally(each, special, rewind) for each in tokenizers]
    for document, times in documents:
        for _ in chain(*(each.add(document, times) for each in tallies), text.add(document, times)):
            # Inside a document it is a guess, at about four bytes for each token.
            done = max(text.size, 4 * tallies[-1].tokens)
            yield Progress("Measuring", min(done / max(expected_size, 1), 1.0))
    return [evaluation_of(each.tokenizer, text, each.counts, each.loss) for each in tallies]


class TextTally:
    size = _words = _characters = _unspaced = 0

    def add(self, document: str, times: int) -> Iterator[None]:
        for start in range(0, len(document), _SLICE_CHARACTERS):
            part = document[start : start + _SLICE_CHARACTERS]
            before = document[start - 1] if start else ""  # its word is counted already
            self.size += times * len(as_bytes(part))
            self._words += times * (len((before + part).split()) - len(before.split()))
            self._characters += times * len(part)
            self._unspaced += times * len(re.findall(_UNSPACED, part))
            yield

    @property
    def words(self) -> int:
        """0 for a script that puts no spaces between its words."""
        return self._words if self._unspaced <= _MOST_UNSPACED * self._characters else 0


class _TokenTally:
    def __init__(
        self, tokenizer: Tokenizer, special: Special, rewind: Callable[[list[int]], list[int]]
    ) -> None:
        self.tokenizer, self._special, self._rewind = tokenizer, special, rewind
        self.tokens, self.counts, self.loss = 0, Counter[int](), Loss()
        self._losses = LossCounter(tokenizer, special)

    def add(self, document: str, times: int) -> Iterator[None]:
        for ids in map(self._rewind, ids_in_slices(self.tokenizer, document, self._special)):
            self.tokens += times * len(ids)
            self.counts.update(
                ids if times == 1 else {id: times * n for id, n in Counter(ids).items()}
            )
            yield
        for loss in self._losses.in_slices(document):
            self.loss = self.loss.plus(loss, times)
            yield


def evaluation_of(
    tokenizer: Tokenizer, text: TextTally, counts: Counter[int], loss: Loss
) -> Evaluation:
    counts, unknown = +counts, definition_of(tokenizer).model.unknown_id
    tokens = counts.total()
    holds_text = bool(tokens) and not is_destroyed(loss.share, loss.changed_share)
    return Evaluation(
        bytes=text.size,
        tokens=tokens,
        bytes_per_token=text.size / tokens if holds_text else None,
        fertility=tokens / text.words if holds_text and text.words else None,
        lost=loss.share,
        changed=loss.changed_share,
        unknown=counts[unknown] / tokens if tokens and unknown is not None else 0.0,
        vocabulary_used=len(counts) / len(tokenizer.tokens),
        renyi=_renyi_efficiency(counts) if holds_text and len(counts) > 1 else None,
    )


def _renyi_efficiency(counts: Counter[int]) -> float:
    """Zouhar and others, 2023: the Rényi entropy, over that of as many equally common ids."""
    chance = sum(count**_RENYI_POWER for count in counts.values()) / counts.total() ** _RENYI_POWER
    return log(chance) / (1 - _RENYI_POWER) / log(len(counts))
