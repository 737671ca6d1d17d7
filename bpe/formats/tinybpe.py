"""tinyBPE's .tbpe file, in which each merge states its id and the lines may come in any order."""

from collections.abc import Iterator

from bpe.formats import fit, model_file, patterns
from bpe.formats.document import NUMBER, Document
from bpe.formats.format import Format, suffixed
from bpe.formats.listing import listing
from bpe.formats.snippets import EXAMPLE, literal
from bpe.tokenizer.definition import Definition

_HEADER = "tinyBPE/v1.0"


def _read_merges(document: Document, lines: model_file.Lines) -> Iterator[tuple[int, int, int]]:
    for line in lines:
        ids = document.parse_line(line, rf"{NUMBER}\s+{NUMBER}\s+{NUMBER}", "three ids")
        yield int(ids[1]), int(ids[2]), int(ids[3])


def _write(definition: Definition) -> tuple[str, str]:
    vocabulary, pattern = definition.vocabulary, fit.plain_pattern(definition)
    # Our default split is tinyBPE's own, so it keeps tinyBPE's spelling; the snippet's has no gap.
    if not definition.splitter.name:
        pattern = patterns.for_findall(pattern)
    merges = (f"{left} {right} {id}" for left, right, id in vocabulary.merges)
    return (
        model_file.write(definition, _HEADER, pattern, merges),
        listing(vocabulary, frame="[{}]", between="", arrow="->", escaped="C"),
    )


def _snippet(definition: Definition, name: str, listing_name: str) -> str:
    return f"""\
from tinyBPE import RegexBPETokenizer  # or: from bpe.compat import RegexBPETokenizer

# tinyBPE goes on splitting with the constructor's pattern, so give it here too.
tokenizer = RegexBPETokenizer({literal(patterns.for_findall(fit.plain_pattern(definition)))})
tokenizer.from_local({literal(name)})
# Its encode() mistakes special tokens such as <|endoftext|> for patterns; bpe.compat's does not.
print(tokenizer.encode_ordinary({EXAMPLE}))
"""


FORMAT = Format(
    title="tinyBPE",
    recognizers=(lambda document: document.starts_with("tinyBPE/"),),
    read=lambda document: model_file.read(document, _HEADER, _read_merges),
    check=model_file.check,
    file_names=suffixed(".tbpe", ".vocab"),
    write=_write,
    snippet=_snippet,
    caveats=fit.template_caveats,
)
