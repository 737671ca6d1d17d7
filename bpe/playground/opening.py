"""Requests that bring a tokenizer or a corpus into the session."""

from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from bpe import formats, limits
from bpe.errors import BpeError
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.models import MergingModel, merge_count_of
from bpe.playground.corpus_files import CorpusFiles, RecordOptions
from bpe.playground.form import FieldError, Form, new_trainer, read_settings
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.session import Session
from bpe.playground.wire import NamedBytes
from bpe.tokenizer import Tokenizer, definition_of
from bpe.training.held_corpus import HeldCorpus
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


class CorpusInfo(TypedDict):
    notes: list[str]
    fields: list[str]  # of its records
    taken: list[str]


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
        "hasCustomPattern": definition.runs_custom_pattern,
        "hasTemplate": definition.post_processor.adds_ids,
        "abilities": ["merges"] if isinstance(tokenizer.model, MergingModel) else [],
        "mayLoseText": bool(losses or definition.decoder),
        "notes": [note for note in core.notes if note not in losses],
    }


def open_corpus(
    session: Session,
    key: str,
    files: Sequence[NamedBytes],
    exact: bool,
    words: bool,
    records: RecordOptions | None = None,
) -> Work[CorpusInfo]:
    read = CorpusFiles(exact, words, records)
    for done, file in enumerate(files):
        try:
            yield from read.add(file, Progress("Reading", done / len(files)))
        except BpeError as error:
            raise FieldError(f"file:{done}", error) from None
    counts = _word_counts(read.documents, read.reader.notes) if words else ()
    held = HeldCorpus(counts, limits.PAGE_DISTINCT_CHUNK_BYTES)
    for document in () if words else read.documents:
        held.add(document)
        yield Progress("Reading", 1.0)
    session.corpora[key] = OpenCorpus(key, held)
    reader = read.reader
    return {"notes": reader.notes, "fields": [*reader.offered], "taken": [*reader.taken]}


def _word_counts(documents: Sequence[str], notes: list[str]) -> Counter[str]:
    """Each file has its own form, and its own order of columns."""
    counts: Counter[str] = Counter()
    for text in [text for text in documents if text.strip()] or [""]:
        counts.update(parse_word_counts(text, notes.append))
    return counts


def train(session: Session, key: str, corpus: OpenCorpus, form: Form) -> Work[Trained]:
    settings = read_settings(form)
    check_has_text(corpus)
    chunks = yield from corpus.held.count(settings)
    yield Progress("Splitting", 1.0)
    return hold_trained(session, key, (yield from new_trainer(chunks, settings).run()))


def check_has_text(corpus: OpenCorpus) -> None:
    if not corpus.held.length:
        raise FieldError("corpus", BpeError("The corpus is empty. Give it some text to train on."))


def hold_trained(session: Session, key: str, tokenizer: Tokenizer) -> Trained:
    ((name, data),) = formats.write(tokenizer, "bpe").items()
    session.tokenizers[key] = OpenTokenizer(tokenizer)
    return {
        "info": describe_tokenizer(session.tokenizers[key]),
        "file": NamedBytes(name=name, data=data),
    }
