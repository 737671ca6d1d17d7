"""What every trainer does: it turns counted chunks into a model, a step at a time."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from bpe import limits
from bpe.errors import quoted
from bpe.models import Model
from bpe.models.bpe import BYTES, Alphabet, Bytes, Characters
from bpe.splitting import AddedToken, Splitter
from bpe.tokenizer import Tokenizer
from bpe.tokenizer.definition import Definition, Training
from bpe.tokenizer.normalizers import Normalizer, NormalizerSequence
from bpe.tokenizer.normalizers.unicode_forms import NFC, UnicodeForm
from bpe.tokenizer.roles import post_processor_of, usual_roles
from bpe.training.checks import checked_size
from bpe.training.options import Options
from bpe.training.templates import with_templates
from bpe.training.word_marks import WORD_MARKS
from bpe.work import Progress, Work

AnyStep = TypeVar("AnyStep")

NAMED_ROLES = ("bos", "eos", "pad")
_FORMS = {"nfc": NFC, "nfkc": UnicodeForm("NFKC")}
_TWO_TOKENS = re.compile(r"[>\]][ ,;]+[<\[]")  # as in "<s>, </s>"


@dataclass(frozen=True, kw_only=True)
class TrainerSettings(Options):
    """What a trainer is told: all the settings but the choice of the trainer itself."""

    merges: int | None  # None: as many as `vocab_size` leaves room for
    vocab_size: int | None
    splitter: Splitter

    def roles(self, added: tuple[AddedToken, ...]) -> dict[str, str]:
        """A token that was named for a role wins over one with a usual name."""
        named = {role: getattr(self, role) for role in NAMED_ROLES} | {"unk": self.unknown_token}
        return usual_roles(added) | {role: text for role, text in named.items() if text}

    @property
    def special_texts(self) -> tuple[str, ...]:
        return tuple(text for text, _ in self.special_tokens)

    @property
    def normalizer(self) -> Normalizer | None:
        form, spaces = _FORMS.get(self.normalize), WORD_MARKS[self.word_marks].normalizer()
        return NormalizerSequence((form, spaces)) if form and spaces else form or spaces

    @property
    def keeps_line_ends(self) -> bool:
        """Whether counting leaves "\\n" on the last word of each line."""
        return False

    @property
    def symbols(self) -> Alphabet:
        """The alphabet, with its word marks."""
        marks = WORD_MARKS[self.word_marks].on_symbols
        if self.alphabet == "bytes":
            return Bytes(**marks)
        return Characters(byte_fallback=self.alphabet == "byte-fallback", **marks)


class Trainer(ABC, Generic[AnyStep]):
    """One run of training. A step is a merge, or whatever else the method repeats."""

    activity: ClassVar[str]  # beside a progress bar
    unit: ClassVar[str] = "steps"
    total: int  # of steps, if training does not end early
    stop_reason: str | None = None  # why it ended early, if it did

    def __init__(self, chunks: Mapping[bytes, int], settings: TrainerSettings) -> None:
        self.chunks = chunks
        self.settings = settings

    @classmethod
    @abstractmethod
    def check(cls, settings: TrainerSettings) -> None:
        """Raises an `OptionError` for what is wrong whatever the corpus."""

    @abstractmethod
    def train(self) -> Iterator[AnyStep | None]:
        """Trains as this is iterated. Yields None for a slice of other work, to allow a pause."""

    @abstractmethod
    def model(self) -> Model: ...

    @abstractmethod
    def added_tokens(self) -> tuple[AddedToken, ...]:
        """The special tokens, with the ids that the model leaves to them."""

    def training(self) -> Training | None:
        """The record that the tokenizer keeps of how all its merges came about."""
        return None

    def release(self) -> Iterator[None]:
        """Frees what would take too long to free at once."""
        return iter(())

    def tokenizer(self) -> Tokenizer:
        settings, model, training = self.settings, self.model(), self.training()
        notes = [self.stop_reason] if self.stop_reason and not training else []
        notes += [
            f"{quoted(text)} is one special token. To have several, give each by itself."
            for text in filter(_TWO_TOKENS.search, settings.special_texts)
        ]
        marks, added = WORD_MARKS[settings.word_marks], self.added_tokens()
        roles, ids = settings.roles(added), {token.text: token.id for token in added}
        usual = post_processor_of(roles, added)
        definition = Definition(
            model,
            settings.splitter,
            added,
            settings.normalizer,
            with_templates(usual, settings.single_template, settings.pair_template, ids),
            training=training,
            decoder=marks.decoder(settings.alphabet == "byte-fallback"),
            roles=roles,
        )
        return Tokenizer(definition, [*notes, *marks.notes(self.chunks)])

    def run(self) -> Work[Tokenizer]:
        """All of the training, with its progress."""
        done = 0
        for step in self.train():
            done += step is not None
            yield Progress(self.activity, done / max(self.total, 1))
        tokenizer = self.tokenizer()
        for _ in self.release():
            yield Progress(self.activity, 1.0)
        return tokenizer


def tokens_wanted(settings: TrainerSettings, symbol_count: int) -> int:
    """How many tokens training is to add to the alphabet."""
    if settings.merges is not None:
        return checked_size("number of merges", settings.merges, 0, limits.VOCAB_SIZE - len(BYTES))
    fallbacks = len(BYTES) * (settings.alphabet == "byte-fallback")
    specials = len(settings.special_tokens) * (settings.size_counts == "all")
    are_bytes = settings.symbols == Bytes() and symbol_count == len(BYTES)
    always = [
        f"the {symbol_count:,} {'bytes' if are_bytes else 'symbols'}",
        *[f"the {fallbacks} bytes"] * bool(fallbacks),
        *[f"the {specials:,} special token{'s' * (specials > 1)}"] * bool(specials),
    ]
    least = symbol_count + fallbacks + specials
    why = f", since {' and '.join(always)} are always tokens" * bool(symbol_count)
    size = checked_size("vocabulary size", settings.vocab_size, least, limits.VOCAB_SIZE, why)
    return size - least
