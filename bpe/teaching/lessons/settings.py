"""What a `page` block may say. web/src/state/lessons/setup.ts puts it into effect."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from bpe import limits, views
from bpe.errors import BpeError
from bpe.inputs import parse_ids, parse_size, parse_special_tokens
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.splitting import Splitter
from bpe.teaching.lab.exercises import LABS
from bpe.teaching.lessons.fields import Field
from bpe.teaching.lessons.mistakes import MistakeList, one_of
from bpe.teaching.lessons.tree import Setup
from bpe.training.all_options import OPTIONS
from bpe.training.conventions import CONVENTIONS

VIEWS = tuple(view for view in views.VIEWS if view != "lessons")
ROLES = ("system", "developer", "user", "assistant", "tool")
TEXTS = ("text", *(f"text{number}" for number in range(2, limits.MOST_TEXTS + 1)))
SWITCHES = ("template", "predict", "show-code", "generation-prompt", "panel")
_NUMBERS = ("merges", "step", "token", "width", "vocab-size", "train-merges")
_OPTIONS = {name.replace("_", "-"): each for name, each in OPTIONS.items() if name != "split"}
_CHOICES: Mapping[str, Collection[str]] = {
    "view": VIEWS,
    "special": ("allow", "text", "raise"),
    "order": ("id", "length", "frequency"),
    "chat-format": ("template", "harmony", "chatml"),
    "beside": CONVENTIONS,
    **{name: option.choices for name, option in _OPTIONS.items() if option.choices},
}
_CORPORA = ("corpus", "corpus-text", "word-counts")
_TRAINING = ("vocab-size", "train-merges", *_OPTIONS)
NAMES = tuple(
    dict.fromkeys(
        (
            *(*TEXTS, "texts", "tokenizer", "rivals", "split", "ids", "search", "lab", "stage"),
            *(*_CHOICES, *_NUMBERS, *SWITCHES, *_CORPORA, *_TRAINING, *ROLES, "point", "state"),
            *("price", "language"),
        )
    )
)
# Only that view shows these, so a page that has one and names no view opens it.
_SETTINGS_OF_VIEW = {
    "lab": ("lab", "stage"),
    "compare": (*TEXTS[1:], "texts", "rivals"),
    "chat": (*ROLES, "generation-prompt", "chat-format"),
    "steps": ("step", "predict", "show-code", "beside"),
    "languages": ("language",),
    "size": ("price", "width"),
    "vocabulary": ("search", "order", "token"),
}

PANEL_PARTS = ("course", "corpus", "size", "options", "train")
_WITH_PANEL = tuple(view for view in VIEWS if not views.VIEWS[view].stands_alone)
_WITH_TEXT = ("encode", "trace", "size", "compare")
# What a step can point at, and the views that have it.
PARTS: Mapping[str, Collection[str]] = {
    **dict.fromkeys(("tokenizer", *PANEL_PARTS), _WITH_PANEL),
    "views": VIEWS,
    "text": _WITH_TEXT,
    "slider": (*_WITH_TEXT, "vocabulary", "chat"),
    "counts": ("encode", "size", "chat"),
    "tokens": ("encode", "steps", "compare", "chat", "languages"),
    "ids": ("encode", "trace"),
    "special": ("encode",),
    **dict.fromkeys(("player", "next-merge", "pairs"), ("steps",)),
    **dict.fromkeys(("bytes", "chunks", "merging"), ("trace",)),
    **dict.fromkeys(("search", "list", "tree"), ("vocabulary",)),
    "chart": ("size", "compare", "languages"),
    "rivals": ("compare",),
    "messages": ("chat",),
    **dict.fromkeys(("code", "findings"), ("lab",)),
}


class Offer(NamedTuple):
    """The ids of a site's tokenizers and corpora."""

    tokenizers: Collection[str]
    corpora: Collection[str]


def parts_of(view: str) -> list[str]:
    return [part for part, having in PARTS.items() if view in having]


def check_tokenizer(name: str, offer: Offer) -> None:
    if not re.search(r"^hf:|[./]", name):
        one_of(name, offer.tokenizers, "tokenizer")


def check_stage(lab: str, stage: str | None) -> None:
    stages = [each.id for each in LABS[one_of(lab, LABS, "lab")].stages]
    if stage is not None:
        one_of(stage, stages, f"stage of the lab {lab} called")


def read_setup(
    fields: Iterable[Field], offer: Offer, mistakes: MistakeList, base: Setup | None = None
) -> tuple[Setup, dict[str, int]]:
    """Also gives the line of each setting. With `base`, the fields are changes to that."""
    settings: dict[str, str] = {}
    lines: dict[str, int] = {}
    chat = []
    for field in fields:
        with mistakes.at(field.line):
            name = one_of(field.name, NAMES, "setting")
            if name in ROLES:
                chat.append((name, field.text()))
            elif name in lines:
                raise BpeError(f"Line {lines[name]} already sets {name}. Keep one of the two.")
            else:
                lines[name] = field.line
                settings[name] = _checked(name, field.text(), offer)
    if base:
        settings, chat = base["settings"] | settings, chat or base["chat"]
    for name, line in lines.items():
        if name in settings:
            with mistakes.at(line):
                _check_beside_others(name, settings)
    if not base and "state" not in settings:
        given = {*settings, *(role for role, _ in chat)}
        for view in (view for view, own in _SETTINGS_OF_VIEW.items() if given & {*own}):
            settings.setdefault("view", view)
    return {"settings": settings, "chat": chat}, lines


def _checked(name: str, value: str, offer: Offer) -> str:
    """The value in the one spelling that the page knows."""
    if name in _NUMBERS or (name in _OPTIONS and _OPTIONS[name].kind == "number"):
        return str(parse_size(value))
    if name in SWITCHES:
        spelled = {"true": "yes", "false": "no", "1": "yes", "0": "no"}.get(value.lower(), value)
        return one_of(spelled.lower(), ("yes", "no"), f"{name} setting")
    if name in _CHOICES:
        return one_of(value.lower(), _CHOICES[name], name if name == "view" else f"{name} setting")
    if name == "point":
        return one_of(value.lower(), PARTS, "part of the page called")
    if name in ("rivals", "texts"):
        items = [item.strip() for item in value.split(",") if item.strip()]
        if name == "rivals" and len(items) > limits.MOST_RIVALS:
            raise BpeError(f"Compare takes at most {limits.MOST_RIVALS} rivals. Remove some.")
        for item in items:
            if name == "rivals":
                one_of(item, offer.tokenizers, "tokenizer")
            else:
                _checked("corpus", item, offer)
        return ",".join(items)
    match name:
        case "tokenizer":
            check_tokenizer(value, offer)
        case "corpus" if not re.search("[./]", value):
            one_of(value, offer.corpora, "corpus")
        case "split":
            Splitter.choose(value)
        case "ids":
            parse_ids(value)
        case "special-tokens":
            parse_special_tokens(value)
        case "word-counts":
            parse_word_counts(value)
        case "lab":
            check_stage(value, None)
    return value


def _check_beside_others(name: str, settings: Mapping[str, str]) -> None:
    for rivals in (_CORPORA, ("vocab-size", "train-merges"), ("split", "pattern")):
        given = [each for each in rivals if each in settings]
        if name in given[1:]:
            raise BpeError(f"A page has {given[0]} or {name}, but not both. Remove one.")
    if name in _TRAINING and "tokenizer" in settings:
        raise BpeError(f"{name} is for training, but this page names a tokenizer. Remove one.")
    if name == "stage":
        check_stage(settings.get("lab", "scratch"), settings[name])


def trains(setup: Setup) -> bool:
    """Whether the page trains a tokenizer of its own."""
    settings = setup["settings"]
    return "tokenizer" not in settings and not settings.keys().isdisjoint(_CORPORA + _TRAINING)


def tokenizer_setup(page: Setup) -> Setup | None:
    """What gives the tokenizer of a student's page. Their addresses and patterns are not used."""
    given = page["settings"]
    names = ("tokenizer", *_CORPORA, *_TRAINING, "split")
    if given.get("tokenizer") == "moby-dick":  # beside which a page says how it was trained
        names = names[:1]
    own = {name: given[name] for name in names if name in given}
    has_address = re.search(r"[./:\\]", own.get("tokenizer", "") + own.get("corpus", ""))
    if has_address or "pattern" in own or own.keys().isdisjoint(("tokenizer", *_CORPORA)):
        return None
    return Setup(settings=own, chat=[])


def is_trained(setup: Setup) -> bool:
    """Whether the page knows how the tokenizer was trained."""
    return setup["settings"].get("tokenizer", "moby-dick") == "moby-dick"
