"""Every format, by the name that `save` takes. Detection tries them in this order."""

from bpe.formats import native, rank_file
from bpe.formats.format import Format

FORMATS: dict[str, Format] = {
    "bpe": native.FORMAT,
    "tiktoken": rank_file.FORMAT,
}
