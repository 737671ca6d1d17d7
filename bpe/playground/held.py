"""A tokenizer and a corpus, as the worker holds them between requests."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial
from typing import Any, Generic, NamedTuple, TypeVar

from bpe import limits
from bpe.display.labels import BYTE_TOKEN
from bpe.models import MergingModel
from bpe.models.bpe import Bpe
from bpe.models.bpe.alphabets import Bytes
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.lineage import Lineage, lineage_of
from bpe.tokenizer.streams import Boundaries
from bpe.training.counting import weighted_documents
from bpe.training.held_corpus import HeldCorpus, boundaries_of
from bpe.training.holding_back import HeldBack
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work

Item = TypeVar("Item")


class Missing(Exception):
    """The page must send this tokenizer, corpus or text, then ask again."""

    def __init__(self, key: str) -> None:
        self.key = key


class Recent(Generic[Item]):
    """The few most recently used items. WebAssembly never gives memory back, so few it is."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._items: dict[str, Item] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._items

    def __getitem__(self, key: str) -> Item:
        if key not in self._items:
            raise Missing(key)
        self._items[key] = self._items.pop(key)
        return self._items[key]

    def __setitem__(self, key: str, item: Item) -> None:
        self._items[key] = item
        if len(self._items) > self._most:
            del self._items[next(iter(self._items))]


class Held:
    """What the page names by a key. Views keep their latest answers about it here."""

    def __init__(self) -> None:
        self._answers: dict[str, tuple[object, Any]] = {}

    def kept(self, topic: str, question: object, answer: Callable[[], Work[Item]]) -> Work[Item]:
        """One answer for each topic, kept for as long as the question stays the same."""
        if topic not in self._answers or self._answers[topic][0] != question:
            self._answers.pop(topic, None)  # so that both are never in memory together
            self._answers[topic] = question, (yield from answer())
        found: Item = self._answers[topic][1]
        return found


class Division(NamedTuple):
    """A corpus in two parts. A document comes with how often it occurs."""

    training: "OpenCorpus"
    training_sample: list[tuple[str, int]]
    held_back: list[tuple[str, int]]


class OpenCorpus(Held):
    def __init__(self, key: str, held: HeldCorpus) -> None:
        super().__init__()
        self.key = key
        self.held = held

    def size(self) -> Work[int]:
        return self.kept("size", None, self.held.size)

    def divided(self, share: float) -> Work[Division]:
        return self.kept("division", share, lambda: self._divide(share))

    def _divide(self, share: float) -> Work[Division]:
        if self.held.is_word_counts:  # they have no passages
            return Division(self, self.held.documents, [])
        held, rest = HeldBack(share), HeldCorpus((), limits.PAGE_DISTINCT_CHUNK_BYTES)
        whole = (as_bytes(text) for text, _ in self.held.documents)
        for document, _ in weighted_documents(held.rest_of(whole)):
            rest.add(document)
            yield Progress("Holding text back", rest.length / self.held.length)
        return Division(
            OpenCorpus(f"{self.key} {share}", rest),
            list(weighted_documents(held.training_sample)),
            list(weighted_documents(held.passages)),
        )


class OpenTokenizer(Held):
    def __init__(self, tokenizer: Tokenizer, *, asks_split: bool = False) -> None:
        super().__init__()
        self.asks_split = asks_split  # its file stores none
        self.tokenizer = tokenizer
        self.model = model = definition_of(tokenizer).model
        self.is_byte_level = isinstance(model, Bpe) and isinstance(model.alphabet, Bytes)
        self.boundaries: Callable[[Any], Boundaries] = cache(partial(boundaries_of, tokenizer))

    @cached_property
    def lineage(self) -> Lineage[Any]:
        return lineage_of(self.tokenizer)

    def rewind(self, ids: list[int], merges: int | None) -> list[int]:
        """`ids` as they are with the first `merges` merges. None means all."""
        return ids if merges is None else self.lineage.rewind(ids, merges)

    def is_one_unit(self, ids: Sequence[int]) -> bool:
        """Whether `ids` must be rewound together, as the tokens of a word in WordPiece must."""
        return isinstance(self.model, MergingModel) and len(self.lineage.units(ids)) == 1

    def kind(self, id: int) -> str:
        """The model's word for it, or else whether it is a special or another added token."""
        kind = self.model.kind(id) if id in self.model.tokens else "normal"
        if kind == "normal" and id in self._added:
            return "special" if self._added[id] else "added"
        is_byte = not self.is_byte_level and BYTE_TOKEN.fullmatch(self.model.tokens.get(id, b""))
        return "byte" if is_byte else kind

    def score(self, id: int) -> float | None:
        return self.model.score(id) if id in self.model.tokens else None

    @cached_property
    def _added(self) -> dict[int, bool]:
        return {token.id: token.special for token in definition_of(self.tokenizer).added}
