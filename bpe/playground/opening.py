"""Requests that bring a tokenizer into the session: from its files, or by training."""

from collections.abc import Sequence
from typing import TypedDict

from bpe import formats
from bpe.errors import BpeError
from bpe.models import MergingModel, merge_count_of
from bpe.playground.form import FieldError, Form, field, read_settings
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.session import Session
from bpe.playground.wire import NamedBytes
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.components import runs_custom_pattern
from bpe.views import Ability
from bpe.work import Progress, Work


class TokenizerInfo(TypedDict):
    vocabSize: int
    mergeCount: int
    specialStarts: list[str]  # a text without these characters has no special token
    split: str
    asksSplit: bool
    hasCustomPattern: bool
    hasTemplate: bool
    abilities: list[Ability]
    mayLoseText: bool  # the request `losses` then says how
    notes: Sequence[str]


class Trained(TypedDict):
    info: TokenizerInfo
    file: NamedBytes


def open_tokenizer(
    session: Session,
    key: str,
    files: Sequence[NamedBytes],
    split: str | None = None,
    is_new: bool = False,
) -> TokenizerInfo:
    """A file that `is_new` is checked. One from saved work or a link opens as it always did."""
    loaded = formats.read(
        [(file["name"], file["data"]) for file in files], split, lenient=not is_new
    )
    session.tokenizers[key] = OpenTokenizer(loaded.tokenizer, asks_split=not loaded.stores_split)
    return describe_tokenizer(session.tokenizers[key])


def describe_tokenizer(tokenizer: OpenTokenizer) -> TokenizerInfo:
    core, definition = tokenizer.tokenizer, definition_of(tokenizer.tokenizer)
    losses = definition.notes()
    return {
        "vocabSize": core.vocab_size,
        "mergeCount": merge_count_of(tokenizer.model),
        "specialStarts": sorted({token[0] for token in core.special_tokens}),
        "split": core.split,
        "asksSplit": tokenizer.asks_split,
        "hasCustomPattern": runs_custom_pattern(definition),
        "hasTemplate": definition.post_processor.adds_ids,
        "abilities": ["merges"] if isinstance(tokenizer.model, MergingModel) else [],
        "mayLoseText": bool(losses or definition.decoder),
        "notes": [note for note in core.notes if note not in losses],
    }


def train(session: Session, key: str, corpus: OpenCorpus, form: Form) -> Work[Trained]:
    settings = read_settings(form)
    check_has_text(corpus)
    chunks = yield from corpus.held.count(settings)
    yield Progress("Splitting", 1.0)
    with field("vocabSize"):  # only the corpus can show that a size is too small for its alphabet
        trainer = settings.trainer(chunks)
    return hold_trained(session, key, (yield from trainer.run()))


def check_has_text(corpus: OpenCorpus) -> None:
    if not corpus.held.length:
        raise FieldError("corpus", BpeError("The corpus is empty. Give it some text to train on."))


def hold_trained(session: Session, key: str, tokenizer: Tokenizer) -> Trained:
    file, session.tokenizers[key] = own_file(tokenizer), OpenTokenizer(tokenizer)
    return {"info": describe_tokenizer(session.tokenizers[key]), "file": file}


def own_file(tokenizer: Tokenizer) -> NamedBytes:
    ((name, data),) = formats.write(tokenizer, "bpe").items()
    return {"name": name, "data": data}
