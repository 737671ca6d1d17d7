"""Requests for something to take home."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from io import BytesIO
from typing import TypedDict
from zipfile import ZIP_DEFLATED, ZipFile

from bpe import formats
from bpe.display.tokenized import TokenizedText
from bpe.formats.snippets import ARCHIVE
from bpe.formats.writing import writer_of
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.opening import own_file
from bpe.playground.wire import NamedBytes
from bpe.tokenizer.shortening import with_first_merges
from bpe.utf8 import as_bytes
from bpe.work import Progress, Work

_HASHED_AT_ONCE = 1_000_000


class ListedFormat(TypedDict):
    name: str
    title: str
    refusal: str | None


class Exported(TypedDict):
    files: list[NamedBytes]
    archive: NamedBytes | None  # of all the files, if they are a folder
    snippet: str
    notes: list[str]


class Pictures(TypedDict):
    svg: str
    html: str


def list_formats(tokenizer: OpenTokenizer) -> Work[list[ListedFormat]]:
    listed: list[ListedFormat] = []
    for done, (name, format) in enumerate(formats.FORMATS.items()):
        yield Progress("Checking formats", done / len(formats.FORMATS))
        refusal = formats.refusal(tokenizer.tokenizer, name)
        listed.append({"name": name, "title": format.title, "refusal": refusal})
    return listed


def export(tokenizer: OpenTokenizer, format: str) -> Exported:
    core = tokenizer.tokenizer
    files = formats.write(core, format)
    return {
        "files": [NamedBytes(name=name, data=data) for name, data in files.items()],
        "archive": _archive(files) if writer_of(format).folder_notes else None,
        "snippet": formats.snippet(core, format),
        "notes": formats.notes(core, format),
    }


def shorten(tokenizer: OpenTokenizer, merges: int) -> NamedBytes:
    """Our own file of the tokenizer that the merge slider shows."""
    return own_file(with_first_merges(tokenizer.tokenizer, merges))


def corpus_digest(corpus: OpenCorpus) -> Work[str]:
    """For a link that cannot hold its corpus. Links store it, so it must never change."""
    digest, done = sha256(), 0
    for text, weight in corpus.held.documents:
        digest.update(b"%d %d " % (len(text), weight))
        for start in range(0, len(text), _HASHED_AT_ONCE):
            digest.update(as_bytes(text[start : start + _HASHED_AT_ONCE]))
            yield Progress("Checking the corpus", (done + start) / corpus.held.length)
        done += len(text)
    return digest.hexdigest()[:16]


def _archive(files: Mapping[str, bytes]) -> NamedBytes:
    with ZipFile(buffer := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return NamedBytes(name=ARCHIVE, data=buffer.getvalue())


def pictures(tokenizer: OpenTokenizer, ids: Sequence[int]) -> Pictures:
    tokens = TokenizedText(tokenizer.tokenizer, ids)
    return {"svg": tokens.svg(), "html": tokens.html()}
