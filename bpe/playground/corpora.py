"""The request that brings a corpus into the session."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs.documents import DocumentReader
from bpe.inputs.pasted.word_counts import parse_word_counts
from bpe.playground.form import field
from bpe.playground.held import OpenCorpus
from bpe.playground.session import Session
from bpe.playground.wire import NamedBytes
from bpe.training.held_corpus import HeldCorpus
from bpe.work import Progress, Work


class RecordOptions(TypedDict):
    """What to take from a file of records."""

    fields: Sequence[str]  # without any, the obvious one
    raw: bool
    asVersion1: bool  # work that was saved before records were always read


class CorpusInfo(TypedDict):
    notes: list[str]
    fields: list[str]  # of its records
    taken: list[str]


def open_corpus(
    session: Session,
    key: str,
    files: Sequence[NamedBytes],
    exact: bool,
    words: bool,
    records: RecordOptions | None = None,
) -> Work[CorpusInfo]:
    held, size = HeldCorpus((), limits.PAGE_DISTINCT_CHUNK_BYTES), 0

    def count(more: int) -> None:
        nonlocal size
        if (size := size + more) > limits.PAGE_CORPUS_BYTES:
            raise BpeError(
                f"With {quoted(file['name'])}, the unpacked corpus passes the page's limit of "
                f"{limits.PAGE_CORPUS_BYTES // limits.MB} MB. Use a smaller file, or the bpe "
                "command, which streams."
            )

    reader = DocumentReader(
        raw=words,
        exact=exact,
        how_to_choose="Choose one as the text field",
        how_to_read_raw="Or read the whole file as plain text",
        count_text=count,
    )
    if records and not words:
        reader.fields, reader.raw = records["fields"], records["raw"]
        reader.as_version_1 = records["asVersion1"]
    for done, file in enumerate(files):
        reader.encoding = file.get("encoding")
        with field(f"file:{done}"):
            for document in reader.read(io.BytesIO(file["data"]), file["name"]):
                parts = []
                for part in [document] if isinstance(document, str) else document:
                    parts.append(part)
                    yield Progress("Reading", done / len(files))
                held.add("".join(parts))
    if words:
        held = HeldCorpus(_word_counts(held, reader.notes), limits.PAGE_DISTINCT_CHUNK_BYTES)
    session.corpora[key] = OpenCorpus(key, held)
    return {"notes": reader.notes, "fields": [*reader.offered], "taken": [*reader.taken]}


def _word_counts(files: HeldCorpus, notes: list[str]) -> Counter[str]:
    """Each file has its own form, and its own order of columns."""
    counts: Counter[str] = Counter()
    for text in [text for text, _ in files.documents if text.strip()] or [""]:
        counts.update(parse_word_counts(text, notes.append))
    return counts
