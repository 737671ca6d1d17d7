"""What a training run is asked to do, checked before any work starts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bpe import limits
from bpe.errors import quoted
from bpe.splitting import Splitter
from bpe.tokenizer.definition import special_tokens_from
from bpe.tokenizer.normalizers import NormalizerSequence, steps_of
from bpe.tokenizer.normalizers.edits import Replace
from bpe.training.all_options import OPTIONS
from bpe.training.checks import OptionError, blaming, is_whole
from bpe.training.conventions import CONVENTIONS
from bpe.training.counting import ChunkCounter, ChunkCounts
from bpe.training.merging.trainer import MergeTrainer
from bpe.training.numbering import RequestedSpecials, number
from bpe.training.options import Options
from bpe.training.templates import TEXTS_OF, tokens_in
from bpe.training.trainer import NAMED_ROLES, Trainer, TrainerSettings
from bpe.training.trainers import TRAINERS
from bpe.training.word_marks import WORD_MARKS


@dataclass(frozen=True, kw_only=True)
class Settings(TrainerSettings):
    """Get one from `settings_for`."""

    model: str = OPTIONS["model"].default

    def __post_init__(self) -> None:
        for name in filter(vars(self).__contains__, OPTIONS):
            _check(name, getattr(self, name))
        form = (self.alphabet, self.word_marks)
        if form in (("bytes", "start-symbol"), ("byte-fallback", "inner-prefix")):
            raise OptionError(
                f'The word marks "{self.word_marks}" cannot be decoded with the alphabet '
                f'"{self.alphabet}". Choose the alphabet "characters", or other marks.',
                "word_marks",
            )
        self.trainer_class.check(self)
        symbols = self.symbols.inventory({})
        with blaming("special_tokens"):  # a clash shows now, not after the work
            numbering = number(self.symbols, symbols, 0, self.special_tokens)
            numbering.added_tokens(self.special_tokens, len(symbols))

    @property
    def trainer_class(self) -> type[Trainer[Any]]:
        return TRAINERS[self.model].trainer

    def counter(self, most_bytes: int = limits.DISTINCT_CHUNK_BYTES) -> ChunkCounter:
        """Counts a corpus as the trained tokenizer will cut it."""
        by_lines = WORD_MARKS[self.word_marks].marks_spaces  # as SentencePiece does
        normalizer = self.normalizer
        if self.keeps_line_ends:
            normalizer = NormalizerSequence((*steps_of(normalizer), Replace(r"\Z", "\n", True)))
        return ChunkCounter(self.splitter, self.special_texts, most_bytes, normalizer, by_lines)

    @property
    def keeps_line_ends(self) -> bool:
        ways = (self.model, self.pruning, self.word_marks, self.splitter.name)
        return ways == ("unigram", "sentencepiece", "start-symbol", "sentencepiece")

    def trainer(self, chunks: Mapping[bytes, int]) -> Trainer[Any]:
        return self.trainer_class(chunks, self)

    def merge_trainer(self, chunks: Mapping[bytes, int]) -> MergeTrainer:
        """For work that is about merges."""
        if not issubclass(kind := self.trainer_class, MergeTrainer):
            label = TRAINERS[self.model].label
            raise OptionError(f'{label} makes no merges. Choose the model "bpe".', "model")
        return kind(chunks, self)


def settings_for(
    corpus: object,
    vocab_size: int | None,
    merges: int | None,
    options: Mapping[str, Any],
) -> Settings:
    """An option that is left out, or None, is the convention's, or else follows from the rest."""
    if (vocab_size is None) == (merges is None):
        raise OptionError("Give either vocab_size or merges: vocab_size is 256 + merges.", "size")
    chosen = _with_convention(options)
    for name in chosen.keys() & {"model", "word_marks"}:
        _check(name, chosen[name])
    model = chosen.get("model", Settings.model)
    _refuse_other_models_options(model, options)
    chosen = {**TRAINERS[model].defaults, **chosen}
    counted = corpus if isinstance(corpus, ChunkCounts) else None
    split, pattern = chosen.pop("split", None), chosen.pop("pattern", None)
    with blaming("split" if pattern is None else "pattern"):
        if split is not None or pattern is not None:
            splitter = Splitter.choose(split, pattern)
        elif counted:
            splitter = counted._splitter
        else:
            split = WORD_MARKS[chosen.get("word_marks", Options.word_marks)].split
            is_raw = isinstance(corpus, bytes | bytearray)
            splitter = Splitter.choose(split or ("none" if is_raw else None))
    chosen |= _special_tokens(chosen, counted._special_texts if counted else ())
    return Settings(merges=merges, vocab_size=vocab_size, splitter=splitter, **chosen)


def _with_convention(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, over those of the convention that `like` names."""
    given = {option: value for option, value in options.items() if value is not None}
    if "like" not in given:
        return given
    _check("like", given["like"])
    chosen = {**CONVENTIONS[given.pop("like")].options, **given}
    if "pattern" in given and "split" not in given:
        del chosen["split"]
    return chosen


def _refuse_other_models_options(model: str, given: Mapping[str, Any]) -> None:
    for name, option in OPTIONS.items():
        models = option.shown_with.get("model", (model,))
        if model not in models and given.get(name) not in (None, option.default):
            advice = f'Leave it out, or choose the model "{models[0]}".'
            raise OptionError(f'{name} has no effect on the model "{model}". {advice}', name)


def _special_tokens(chosen: Mapping[str, Any], counted: tuple[str, ...]) -> dict[str, Any]:
    unknown = chosen.get("unknown_token", "[UNK]" * (chosen.get("alphabet") == "characters"))
    with blaming("special_tokens"):
        specials = _requested(chosen.get("special_tokens", counted))
    if unknown != "" and unknown not in [text for text, _ in specials]:
        with blaming("unknown_token"):
            specials = (*_requested([unknown]), *specials)
    for option in (*NAMED_ROLES, *TEXTS_OF):
        if (value := chosen.get(option, "")) == "":
            continue
        _check(option, value)
        with blaming(option):
            for name in tokens_in(value, TEXTS_OF[option]) if option in TEXTS_OF else [value]:
                if name not in [text for text, _ in specials]:
                    specials += _requested([name])
    return {"special_tokens": specials, "unknown_token": unknown}


def _requested(given: Any) -> RequestedSpecials:
    """In a mapping, None asks for the next free id."""
    ids = given if isinstance(given, Mapping) else {}
    added = special_tokens_from(list(given) if ids else given, 0)
    return tuple((token.text, ids.get(token.text)) for token in added)


def _check(name: str, value: Any) -> None:
    option = OPTIONS[name]
    if option.kind == "choice" and not (isinstance(value, str) and value in option.choices):
        unknown = f"Unknown {option.label.lower().removeprefix('the ')} {quoted(value)}."
        raise OptionError(f"{unknown} Use one of: {', '.join(option.choices)}.", name)
    if option.kind == "number" and not (is_whole(value) and value >= 1):
        raise OptionError(f"{name} is {quoted(value)}. Give a whole number from 1 up.", name)
    if option.kind == "text" and not isinstance(value, str | None):
        raise OptionError(f"{name} is {quoted(value)}. Give it as text.", name)
