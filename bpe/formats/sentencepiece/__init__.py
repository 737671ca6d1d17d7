"""SentencePiece's .model: a list of tokens with their scores and kinds, and a normalizer."""

from bpe.formats.common.capabilities import template_caveats
from bpe.formats.common.format import Format, suffixed
from bpe.formats.common.snippets import EXAMPLE, literal
from bpe.formats.sentencepiece.reader import read
from bpe.formats.sentencepiece.writer import fitted, write
from bpe.tokenizer.definition import Definition

__all__ = ["FORMAT", "read"]


def _snippet(definition: Definition, name: str) -> str:
    return f"""\
import sentencepiece

tokenizer = sentencepiece.SentencePieceProcessor(model_file={literal(name)})
print(tokenizer.encode({EXAMPLE}))
"""


FORMAT = Format(
    title="SentencePiece",
    holds={
        "model": {"bpe", "sentencepiece-bpe", "sentencepiece-unigram"},
        "alphabet": {"characters"},
        "normalizer": {"sentencepiece"},
        "pre-tokenizer": {"words"},
        "decoder": {"sentencepiece"},
    },
    file_names=suffixed(".model"),
    write=write,
    snippet=_snippet,
    check=fitted,
    caveats=template_caveats,
)
