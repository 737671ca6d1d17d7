"""SentencePiece's .model: a list of tokens with their scores and kinds, and a normalizer."""

import re

from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Writer
from bpe.formats.sentencepiece.reader import read
from bpe.formats.sentencepiece.writer import NAME, fitted, write
from bpe.formats.snippets import EXAMPLE, literal
from bpe.models.bpe import Characters, MergeListBpe
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.splitting.word_splits import Words
from bpe.tokenizer.decoders import SentencePieceDecoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer


def _recognize(file: FileText) -> bool:
    """Its first token and that token's score, even if a copy as text changed the line ends."""
    return bool(re.match(rb"(?s)\r?\n.{1,2}\r?\n.{2,128}[\x15\x18]", file.data))


def _snippet(definition: Definition) -> str:
    return f"""\
import sentencepiece

tokenizer = sentencepiece.SentencePieceProcessor(model_file={literal(NAME)})
print(tokenizer.encode({EXAMPLE}))
"""


_HOLDS = {
    MergeListBpe,
    ScoredBpe,
    SentencePieceUnigram,
    Characters,
    SentencePieceNormalizer,
    Words,
    SentencePieceDecoder,
}

FORMAT = Format(
    name="sentencepiece",
    title="SentencePiece",
    recognize=_recognize,
    read=read,
    endings=(".model",),
    writer=Writer(_HOLDS, write, _snippet, fitted),
    is_binary=True,
)
