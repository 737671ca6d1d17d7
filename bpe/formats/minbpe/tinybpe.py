"""tinyBPE's .tbpe file, in which each merge states its id and the lines may come in any order."""

from bpe.formats import capabilities
from bpe.formats.format import Files, Format, Writer
from bpe.formats.minbpe import layout
from bpe.formats.minbpe.listing import LISTING_NAME, listing, with_listing
from bpe.formats.snippets import EXAMPLE, literal
from bpe.splitting.patterns import foreign
from bpe.tokenizer.definition import Definition

_NAME = "tokenizer.tbpe"
_HEADER = "tinyBPE/v1.0"


def write(definition: Definition) -> Files:
    vocabulary = capabilities.byte_level_model(definition)
    pattern = capabilities.plain_pattern(definition)
    # Our default split is tinyBPE's own, so it keeps tinyBPE's spelling; the snippet's has no gap.
    if not definition.splitter.name:
        pattern = foreign.for_findall(pattern)
    merges = (f"{left} {right} {id}" for left, right, id in vocabulary.merges)
    return {
        _NAME: layout.write(definition, _HEADER, pattern, merges),
        LISTING_NAME: listing(vocabulary, frame="[{}]", between="", arrow="->", escaped="C"),
    }


def _snippet(definition: Definition) -> str:
    pattern = foreign.for_findall(capabilities.plain_pattern(definition))
    return f"""\
from tinyBPE import RegexBPETokenizer  # or: from bpe.compat import RegexBPETokenizer

# tinyBPE goes on splitting with the constructor's pattern, so give it here too.
tokenizer = RegexBPETokenizer({literal(pattern)})
tokenizer.from_local({literal(_NAME)})
# Its encode() mistakes special tokens such as <|endoftext|> for patterns; bpe.compat's does not.
print(tokenizer.encode_ordinary({EXAMPLE}))
"""


FORMAT = Format(
    name="tinybpe",
    title="tinyBPE",
    recognize=lambda file: file.starts_with("tinyBPE/"),
    read=lambda file: layout.read(file, _HEADER, states_ids=True),
    endings=(".tbpe",),
    writer=Writer(
        capabilities.PLAIN_BYTE_LEVEL, write, _snippet, layout.check, names_for=with_listing
    ),
)
