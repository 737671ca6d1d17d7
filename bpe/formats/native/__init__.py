"""Our own file: a JSON document that holds all of a definition. docs/formats.md specifies it."""

from bpe.formats.common.file_text import FileText
from bpe.formats.common.format import Format, suffixed
from bpe.formats.common.snippets import loading_here
from bpe.formats.native.notation import NAME
from bpe.formats.native.reader import read
from bpe.formats.native.writer import write
from bpe.tokenizer.definition import Definition


def from_text(text: str) -> Definition:
    """For pickles, which hold the file's text."""
    return read(FileText("the pickle", text)).definition


FORMAT = Format(
    title="BPE playground",
    recognizers=(lambda file: file.fields.get("format") == NAME,),
    read=read,
    check=lambda definition: None,
    file_names=suffixed(".bpe.json"),
    write=write,
    snippet=lambda definition, name: loading_here(name),
)
