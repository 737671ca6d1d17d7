"""What a training run is asked to do, checked before any work starts."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.models.bpe import BYTES, Alphabet, Bytes, Characters
from bpe.splitting import NeedsRegex, Splitter
from bpe.tokenizer.definition import special_tokens_from
from bpe.training.conventions import CONVENTIONS
from bpe.training.counting import ChunkCounter, ChunkCounts
from bpe.training.numbering import Numbering, RequestedSpecials
from bpe.training.options import CHOICES, DEFAULTS, OptionError, Options
from bpe.training.word_marks import WORD_MARKS

_NAMES = {"tie_break": "tie rule", "word_marks": "word marks", "size_counts": "way to count size"}


@dataclass(frozen=True)
class Settings:
    """Get one from `settings_for`. The fields after `splitter` are those of `Options`."""

    merges: int | None  # None: as many as `vocab_size` leaves room for
    splitter: Splitter
    tie_break: str = DEFAULTS["tie_break"]
    min_count: int = DEFAULTS["min_count"]
    special_tokens: RequestedSpecials = ()  # the unknown token among them
    vocab_size: int | None = None
    model: str = DEFAULTS["model"]
    alphabet: str = DEFAULTS["alphabet"]
    word_marks: str = DEFAULTS["word_marks"]
    unknown_token: str = ""
    allowed_tokens: str = DEFAULTS["allowed_tokens"]
    size_counts: str = DEFAULTS["size_counts"]

    def __post_init__(self) -> None:
        for option in CHOICES:
            _check_choice(option, getattr(self, option), CHOICES[option])
        if not _is_whole(self.min_count) or self.min_count < 1:
            message = f"min_count is {quoted(self.min_count)}. Give a whole number from 1 up."
            raise OptionError(message, "min_count")
        self._check_combination()
        with _blaming("special_tokens"):  # a clash shows now, not after the work
            self.numbering(self.symbols.inventory({}), 0).added_tokens(0)
        if self.merges is not None:
            _check_size("number of merges", self.merges, 0, limits.VOCAB_SIZE - len(BYTES))
        elif self.alphabet == "bytes" or not _is_whole(self.vocab_size):
            self.merges_after(len(self.symbols.inventory({})))

    @property
    def special_texts(self) -> tuple[str, ...]:
        return tuple(text for text, _ in self.special_tokens)

    @property
    def symbols(self) -> Alphabet:
        """The alphabet, with its word marks."""
        marks = WORD_MARKS[self.word_marks].on_symbols
        if self.alphabet == "bytes":
            return Bytes(**marks)
        return Characters(byte_fallback=self.alphabet == "byte-fallback", **marks)

    def counter(self, most_bytes: int = limits.DISTINCT_CHUNK_BYTES) -> ChunkCounter:
        """Counts a corpus as the trained tokenizer will cut it."""
        marks, specials = WORD_MARKS[self.word_marks], self.special_texts
        by_lines = marks.marks_spaces  # SentencePiece takes each line as a text
        return ChunkCounter(self.splitter, specials, most_bytes, marks.normalizer(), by_lines)

    def numbering(self, symbols: list[bytes], merges: int) -> Numbering:
        return Numbering(self.symbols, symbols, merges, self.special_tokens)

    def merges_after(self, symbol_count: int) -> int:
        """How many merges are wanted, once the alphabet is known."""
        if self.merges is not None:
            return self.merges
        fallbacks = len(BYTES) * (self.alphabet == "byte-fallback")
        specials = len(self.special_tokens) * (self.size_counts == "all")
        always = [
            f"the {symbol_count:,} {'bytes' if self.symbols == Bytes() else 'symbols'}",
            *[f"the {fallbacks} bytes"] * bool(fallbacks),
            *[f"the {specials:,} special token{'s' * (specials > 1)}"] * bool(specials),
        ]
        least = symbol_count + fallbacks + specials
        why = f", since {' and '.join(always)} are always tokens" * bool(symbol_count)
        size = _check_size("vocabulary size", self.vocab_size, least, limits.VOCAB_SIZE, why)
        return size - least

    def _check_combination(self) -> None:
        form = (self.alphabet, self.word_marks)
        if self.model == "wordpiece" and form != ("characters", "inner-prefix"):
            raise OptionError(
                'WordPiece needs the alphabet "characters" and the word marks "inner-prefix". '
                'Choose those, or the model "bpe".',
                "model",
            )
        if self.model == "wordpiece" and not self.unknown_token:
            raise OptionError("WordPiece needs an unknown token, such as [UNK].", "unknown_token")
        if form in (("bytes", "start-symbol"), ("byte-fallback", "inner-prefix")):
            raise OptionError(
                f'The word marks "{self.word_marks}" cannot be decoded with the alphabet '
                f'"{self.alphabet}". Choose the alphabet "characters", or other marks.',
                "word_marks",
            )


def settings_for(
    corpus: object, vocab_size: int | None, merges: int | None, options: Options
) -> Settings:
    """Settings from a caller's arguments. What they leave out follows from the rest."""
    if (vocab_size is None) == (merges is None):
        raise OptionError("Give either vocab_size or merges: vocab_size is 256 + merges.", "size")
    chosen = with_convention(options)
    if chosen.get("model") == "wordpiece":
        chosen = {"alphabet": "characters", "word_marks": "inner-prefix", **chosen}
    plain = {option: chosen.get(option, default) for option, default in DEFAULTS.items()}
    _check_choice("word_marks", plain["word_marks"], WORD_MARKS)
    unknown = chosen.get("unknown_token", "[UNK]" * (plain["alphabet"] == "characters"))
    counted = corpus if isinstance(corpus, ChunkCounts) else None
    with _blaming("split"):
        if "split" in chosen or "pattern" in chosen:
            splitter = Splitter.choose(chosen.get("split"), chosen.get("pattern"))
        elif counted:
            splitter = counted._splitter
        else:
            split = WORD_MARKS[plain["word_marks"]].split
            is_raw = isinstance(corpus, bytes | bytearray)
            splitter = Splitter.choose(split or ("none" if is_raw else None))
    with _blaming("special_tokens"):
        given = chosen.get("special_tokens", counted._special_texts if counted else ())
        specials = _requested_specials(given)
    if unknown != "" and unknown not in [text for text, _ in specials]:
        with _blaming("unknown_token"):
            specials = (*_requested_specials([unknown]), *specials)
    return Settings(
        merges,
        splitter,
        special_tokens=specials,
        vocab_size=vocab_size,
        unknown_token=unknown,
        **plain,
    )


def with_convention(options: Options) -> dict[str, Any]:
    """The options that were given, over those of the convention that `like` names."""
    given = {option: value for option, value in options.items() if value is not None}
    if "like" not in given:
        return given
    _check_choice("like", given["like"], CONVENTIONS)
    chosen = {**CONVENTIONS[str(given.pop("like"))].options, **given}
    if "pattern" in given and "split" not in given:
        del chosen["split"]
    return chosen


def _requested_specials(given: Any) -> RequestedSpecials:
    """In a mapping, None asks for the next free id."""
    ids = given if isinstance(given, Mapping) else {}
    added = special_tokens_from(list(given) if ids else given, 0)
    return tuple((token.text, ids.get(token.text)) for token in added)


def _check_choice(option: str, value: object, choices: Mapping[str, object]) -> None:
    if not isinstance(value, str) or value not in choices:
        name = _NAMES.get(option, "convention" if option == "like" else option.replace("_", " "))
        message = f"Unknown {name} {quoted(value)}. Use one of: {', '.join(choices)}."
        raise OptionError(message, option)


def _check_size(name: str, value: int | None, least: int, most: int, why: str = "") -> int:
    if value is None or not _is_whole(value) or not least <= value <= most:
        advice = f"Give a whole number from {least:,} to {most:,}{why}."
        raise OptionError(f"The {name} is {quoted(value)}. {advice}", "size")
    return value


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


@contextmanager
def _blaming(option: str) -> Iterator[None]:
    try:
        yield
    except NeedsRegex:
        raise  # the page knows this one by its class
    except BpeError as error:
        raise OptionError(str(error), option) from None
