"""Hugging Face's tokenizer.json: reads versions 1.0 and 2.0, writes 1.0."""

from bpe.formats.common.format import Format, suffixed
from bpe.formats.common.snippets import EXAMPLE, literal
from bpe.formats.huggingface.decoder import DECODERS
from bpe.formats.huggingface.normalizer import NORMALIZERS
from bpe.formats.huggingface.pre_tokenizer import PRE_TOKENIZERS
from bpe.formats.huggingface.reader import read
from bpe.formats.huggingface.writer import MODELS, caveats, check, write
from bpe.tokenizer.definition import Definition

__all__ = ["FORMAT", "read"]


def _snippet(definition: Definition, name: str) -> str:
    return f"""\
from tokenizers import Tokenizer

tokenizer = Tokenizer.from_file({literal(name)})
if hasattr(tokenizer, "compile"):  # tokenizers 1.0 and later
    tokenizer = tokenizer.compile()
print(tokenizer.encode({EXAMPLE}, add_special_tokens=False).ids)
"""


FORMAT = Format(
    title="Hugging Face",
    holds={
        "model": {*MODELS, "sentencepiece-bpe"},
        "alphabet": {"bytes", "characters"},
        "normalizer": {*NORMALIZERS, "sentencepiece"},
        "pre-tokenizer": PRE_TOKENIZERS,
        "decoder": {*DECODERS, "sentencepiece"},
    },
    check=check,
    file_names=suffixed(".json"),
    write=write,
    snippet=_snippet,
    caveats=caveats,
)
