"""Hugging Face's tokenizer.json: reads versions 1.0 and 2.0, and writes 1.0 with its folder."""

from bpe.formats.format import Files, Format, Writer
from bpe.formats.huggingface.decoder import DECODERS
from bpe.formats.huggingface.folder import config_files, folder_notes
from bpe.formats.huggingface.normalizer import NORMALIZERS
from bpe.formats.huggingface.pre_tokenizer import PRE_TOKENIZERS
from bpe.formats.huggingface.reader import read
from bpe.formats.huggingface.writer import MODELS, NAME, check, notes, write
from bpe.formats.snippets import ARCHIVE, EXAMPLE, literal
from bpe.models.bpe.scored import ScoredBpe
from bpe.models.unigram.sentencepiece import SentencePieceUnigram
from bpe.tokenizer.decoders import SentencePieceDecoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.sentencepiece import SentencePieceNormalizer
from bpe.tokenizer.post_processor import PostProcessor


def _write(definition: Definition) -> Files:
    return {NAME: write(definition)} | config_files(definition)


def _check(definition: Definition) -> None:
    check(definition)
    config_files(definition)


def _snippet(definition: Definition) -> str:
    return f"""\
import shutil
from transformers import AutoTokenizer

shutil.unpack_archive({literal(ARCHIVE)}, "tokenizer")
tokenizer = AutoTokenizer.from_pretrained("tokenizer")
print(tokenizer.encode({EXAMPLE}, add_special_tokens=False))
"""


_SENTENCEPIECE = {ScoredBpe, SentencePieceUnigram, SentencePieceNormalizer, SentencePieceDecoder}
_HOLDS = {*NORMALIZERS, *PRE_TOKENIZERS, *MODELS, PostProcessor, *DECODERS, *_SENTENCEPIECE}

FORMAT = Format(
    name="huggingface",
    title="Hugging Face",
    recognize=lambda file: file.has_object("model"),
    read=read,
    endings=("tokenizer.json",),
    writer=Writer(
        _HOLDS, _write, _snippet, _check, notes, prefers_folder=True, folder_notes=folder_notes
    ),
)
