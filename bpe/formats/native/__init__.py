"""Our own file: a JSON document that holds all of a definition. docs/formats.md specifies it."""

from bpe.formats.format import Format, suffixed
from bpe.formats.native.notation import NAME
from bpe.formats.native.reader import read
from bpe.formats.native.writer import write
from bpe.formats.snippets import loading_here

FORMAT = Format(
    title="BPE playground",
    recognizers=(lambda document: document.fields.get("format") == NAME,),
    read=read,
    check=lambda definition: None,
    file_names=suffixed(".bpe.json"),
    write=write,
    snippet=lambda definition, name: loading_here(name),
)
