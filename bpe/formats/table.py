"""Every format, by the name that `save` takes. Detection tries them in this order."""

from bpe.formats import gpt2, huggingface, minbpe, minbpe_hs, native, tinybpe, vocabulary_json
from bpe.formats.common.format import Format
from bpe.formats.tiktoken import rank_file

FORMATS: dict[str, Format] = {
    "bpe": native.FORMAT,
    "huggingface": huggingface.FORMAT,
    "tiktoken": rank_file.FORMAT,
    "gpt2": gpt2.FORMAT,
    "minbpe": minbpe.FORMAT,
    "tinybpe": tinybpe.FORMAT,
    "minbpe-hs": minbpe_hs.FORMAT,
    "vocabulary-json": vocabulary_json.FORMAT,
}
