"""Our own file: a JSON document that holds all of a definition. docs/formats.md specifies it."""

from bpe.formats.common.format import Format, suffixed
from bpe.formats.common.snippets import loading_here
from bpe.formats.native.notation import NAME
from bpe.formats.native.reader import read
from bpe.formats.native.writer import write

FORMAT = Format(
    title="BPE playground",
    recognizers=(lambda file: file.fields.get("format") == NAME,),
    read=read,
    check=lambda definition: None,
    file_names=suffixed(".bpe.json"),
    write=write,
    snippet=lambda definition, name: loading_here(name),
)
