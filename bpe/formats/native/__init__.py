"""Our own file: a JSON document that holds all of a definition. docs/formats.md specifies it."""

from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.format import Files, Format, Reading, Writer
from bpe.formats.json_text import field, finished, inline, members
from bpe.formats.native import migrations, version_3
from bpe.formats.snippets import loading_here
from bpe.tokenizer.components import TABLES
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.post_processor import PostProcessor

_READERS = {1: migrations.read_version_1, 2: migrations.read_version_2, 3: version_3.read}
NEWEST_VERSION = max(_READERS)
_MARK = "bpe-playground"
_NAME = "tokenizer.bpe.json"


def read(file: FileText) -> Reading:
    version = field(file.fields, "version", int)
    if version > NEWEST_VERSION:
        raise BpeError(
            f"The file has a newer format version ({quoted(version)}) than this program reads "
            f"({NEWEST_VERSION}). Update bpe-playground, or reload the page."
        )
    if version < 1:
        raise BpeError(f"There is no format version {quoted(version)}. Save the file again.")
    return Reading(_READERS[version](file.fields))


def from_text(text: str) -> Definition:
    """For pickles, which hold the file's text."""
    return read(FileText("the pickle", text.encode())).definition


def _write(definition: Definition) -> Files:
    header = {"format": inline(_MARK), "version": inline(NEWEST_VERSION)}
    return {_NAME: finished(members(header | dict(version_3.write(definition)), 0))}


FORMAT = Format(
    name="bpe",
    title="BPE playground",
    recognize=lambda file: file.fields.get("format") == _MARK,
    read=read,
    endings=(".bpe.json",),
    writer=Writer(
        holds={PostProcessor, *(kind for table in TABLES.values() for kind in table.values())},
        write=_write,
        snippet=lambda definition: loading_here(_NAME),
    ),
)
