"""minbpe's .model file, in which each merge takes the next id from 256."""

from bpe.formats import capabilities
from bpe.formats.file_text import FileText
from bpe.formats.format import CannotHold, Files, Format, Reading, Writer
from bpe.formats.minbpe import layout
from bpe.formats.minbpe.listing import LISTING_NAME, listing, with_listing
from bpe.formats.snippets import EXAMPLE, literal
from bpe.models import merges_of
from bpe.splitting.patterns import foreign
from bpe.tokenizer.definition import Definition

_NAME = "tokenizer.model"
_HEADER = "minbpe v1"


def read(file: FileText) -> Reading:
    """Nothing in the file counts its merges, but special tokens usually follow the last."""
    reading = layout.read(file, _HEADER, states_ids=False)
    model, added = reading.definition.model, reading.definition.added
    size, merges = len(model.tokens), merges_of(model)
    first_special = min((token.id for token in added), default=None)
    # Even if no line is lost, the last number may have lost a digit.
    is_whole = not merges or (first_special == size and merges[-1].right * 10 >= size)
    if not is_whole and not file.text.rstrip(" \t").endswith("\n"):
        return reading._replace(
            contradiction="The last line has no line end, which minbpe always writes, so the file "
            "may be cut short. Save it again, or add that line end if you know that it is whole."
        )
    if first_special is not None and first_special > size:
        gap = (
            f"The merges end at the id {size - 1}, but the special tokens start at "
            f"{first_special}. If that gap is not intended, the file has lost merges."
        )
        return reading._replace(warnings=(gap,))
    return reading


def _check(definition: Definition) -> None:
    layout.check(definition)
    tokens = definition.model.tokens
    if max(tokens) >= len(tokens):
        raise CannotHold("its merges' ids have gaps, and the format numbers them from 256")


def _write(definition: Definition) -> Files:
    vocabulary = capabilities.byte_level_model(definition)
    pattern = capabilities.plain_pattern(definition)
    merges = (f"{left} {right}" for left, right, _ in vocabulary.merges)
    return {
        _NAME: layout.write(definition, _HEADER, pattern and foreign.for_findall(pattern), merges),
        LISTING_NAME: listing(vocabulary, frame="[{}]", between="", arrow=" -> ", escaped="C"),
    }


def _snippet(definition: Definition) -> str:
    return f"""\
from minbpe import RegexTokenizer

# load() goes on splitting with the constructor's pattern, so give it here too.
tokenizer = RegexTokenizer({literal(foreign.for_findall(capabilities.plain_pattern(definition)))})
tokenizer.load({literal(_NAME)})
print(tokenizer.encode({EXAMPLE}, allowed_special="all"))
"""


FORMAT = Format(
    name="minbpe",
    title="minbpe",
    recognize=lambda file: file.starts_with("minbpe v"),
    read=read,
    endings=(".model",),
    writer=Writer(capabilities.PLAIN_BYTE_LEVEL, _write, _snippet, _check, names_for=with_listing),
)
