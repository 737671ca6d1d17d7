"""Everything that a tokenizer is: the one stored truth, from which the rest is derived."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.models import Model, merge_count_of
from bpe.splitting import AddedToken, Splitter
from bpe.tokenizer.batching import NO_BATCHING, Batching
from bpe.tokenizer.decoders import Decoder
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.post_processor import NO_TEMPLATE, PostProcessor
from bpe.tokenizer.roles import Roles

SpecialTokens = Iterable[str] | Mapping[str, int]


@dataclass(frozen=True)
class Training:
    """How the merges came about. None of this changes an id."""

    tie_break: str
    min_count: int
    counts: tuple[int, ...]  # of each merge's pair, when it was chosen
    stop_reason: str | None = None  # why training ended early, if it did


@dataclass(frozen=True, eq=False)
class Definition:
    """The stages of the pipeline. Those that are None do nothing."""

    model: Model
    splitter: Splitter
    added: tuple[AddedToken, ...] = ()
    normalizer: Normalizer | None = None
    post_processor: PostProcessor = NO_TEMPLATE
    training: Training | None = None
    decoder: Decoder | None = None
    roles: Roles = field(default_factory=dict)
    # The model's own Jinja templates, by name. Most models have only a "default".
    chat_templates: Mapping[str, str] = field(default_factory=dict)
    batching: Batching = NO_BATCHING

    def __post_init__(self) -> None:
        model = self.model
        check_added(self.added, model.tokens)
        known = {None, *(token.id for token in self.added)}
        for id in (*self.post_processor.ids, model.unknown_id):
            if id not in known and id not in model.tokens:
                raise BpeError(
                    f"The template or the unknown token uses the id {quoted(id)}, which no token "
                    "has. Add that token."
                )
        if self.training and len(self.training.counts) != merge_count_of(model):
            raise BpeError("Some merges have a count and some do not. Give all or none.")

    def notes(self) -> tuple[str, ...]:
        """The ways in which decoding an encoding may not give back the text."""
        stages = (self.normalizer, *self.splitter.pre_tokenizers)
        notes = sorted({note for stage in stages if stage for note in stage.notes()})
        if any(token.lstrip or token.rstrip for token in self.added):
            notes.append(
                "Some special tokens of this tokenizer swallow the whitespace beside them."
            )
        return (*notes, *self.model.notes())

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """Only the first release pickled a definition."""
        from bpe.pickles import version_1  # a layer above this one

        vars(self).update(vars(version_1.definition(fields)))


def check_added(added: tuple[AddedToken, ...], tokens: Mapping[int, bytes]) -> None:
    """An added token may share its id only with an ordinary token of the very same bytes."""
    if len(added) > limits.ADDED_TOKENS:
        raise BpeError(
            f"There are {len(added):,} special tokens; the limit is {limits.ADDED_TOKENS:,}. "
            "Use fewer."
        )
    texts: set[str] = set()
    holders: dict[int, str] = {}
    for token in added:
        name = quoted(token.text)
        if token.text in texts:
            raise BpeError(f"The special token {name} is given twice. Remove one.")
        texts.add(token.text)
        if holders.setdefault(token.id, token.text) != token.text:
            raise BpeError(
                f"Duplicate id: the special tokens {quoted(holders[token.id])} and {name} both "
                f"have {token.id}. Give each its own."
            )
        if tokens.get(token.id, token.text.encode()) != token.text.encode():
            raise BpeError(
                f"The special token {name} clashes with the token {quoted(tokens[token.id])}, "
                f"which has the id {token.id}. Choose an id from {max(tokens) + 1} up, or leave "
                "the id out."
            )


def special_tokens_from(given: SpecialTokens, first_free_id: int) -> tuple[AddedToken, ...]:
    """A mapping keeps its ids; a list is numbered from `first_free_id`."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise BpeError('Give special tokens as a list, such as ["<|endoftext|>"], or {text: id}.')
    if isinstance(given, Mapping):
        return tuple(AddedToken(text, id) for text, id in given.items())
    texts = sorted(given) if isinstance(given, set | frozenset) else given
    return tuple(map(AddedToken, texts, count(first_free_id)))
