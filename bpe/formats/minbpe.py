"""minbpe's .model file, in which each merge takes the next id from 256."""

from collections.abc import Iterator

from bpe.formats import fit, model_file, patterns
from bpe.formats.document import NUMBER, Document
from bpe.formats.format import Format, Unfit, suffixed
from bpe.formats.listing import listing
from bpe.formats.snippets import EXAMPLE, literal
from bpe.tokenizer.definition import Definition

_HEADER = "minbpe v1"


def _read_merges(document: Document, lines: model_file.Lines) -> Iterator[tuple[int, int, int]]:
    for id, line in enumerate(lines, start=256):
        left, right = document.parse_line(line, rf"{NUMBER}\s+{NUMBER}", "two ids").groups()
        yield int(left), int(right), id


def _check(definition: Definition) -> None:
    model_file.check(definition)
    tokens = definition.vocabulary.tokens
    if max(tokens) >= len(tokens):
        raise Unfit("its merges' ids have gaps, and the format numbers them from 256")


def _write(definition: Definition) -> tuple[str, str]:
    vocabulary, pattern = definition.vocabulary, fit.plain_pattern(definition)
    merges = (f"{left} {right}" for left, right, _ in vocabulary.merges)
    return (
        model_file.write(definition, _HEADER, pattern and patterns.for_findall(pattern), merges),
        listing(vocabulary, frame="[{}]", between="", arrow=" -> ", escaped="C"),
    )


def _snippet(definition: Definition, name: str, listing_name: str) -> str:
    return f"""\
from minbpe import RegexTokenizer

# load() goes on splitting with the constructor's pattern, so give it here too.
tokenizer = RegexTokenizer({literal(patterns.for_findall(fit.plain_pattern(definition)))})
tokenizer.load({literal(name)})
print(tokenizer.encode({EXAMPLE}, allowed_special="all"))
"""


FORMAT = Format(
    title="minbpe",
    recognizers=(lambda document: document.starts_with("minbpe v"),),
    read=lambda document: model_file.read(document, _HEADER, _read_merges),
    check=_check,
    file_names=suffixed(".model", ".vocab"),
    write=_write,
    snippet=_snippet,
    caveats=fit.template_caveats,
)
