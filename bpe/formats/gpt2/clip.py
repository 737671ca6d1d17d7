"""CLIP's merges, alone or with a vocab.json. Its code adds the rest, here as in transformers."""

import zlib
from collections.abc import Mapping, Sequence
from itertools import islice

from bpe import limits
from bpe.errors import BpeError
from bpe.formats.file_text import FileText
from bpe.formats.format import Format, Reading
from bpe.formats.gpt2 import spelled_vocab
from bpe.models.bpe import Bytes, MergeListBpe
from bpe.models.bpe.byte_spelling import spell
from bpe.splitting import AddedToken, Pattern, Splitter, named
from bpe.tokenizer.decoders import EndOfWord
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import NormalizerSequence
from bpe.tokenizer.normalizers.character_maps import Lowercase
from bpe.tokenizer.normalizers.edits import Replace
from bpe.tokenizer.normalizers.unicode_forms import OldUnicodeForm
from bpe.tokenizer.post_processor import PostProcessor

_SUFFIX = "</w>"
_SPECIALS = ("<|startoftext|>", "<|endoftext|>")
_MERGES_USED = 48_894  # of the 262,144 in its file
_PATTERN = (
    r"<\|startoftext\|>|<\|endoftext\|>|'s|'t|'re|'ve|'m|'ll|'d|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+"
)


def _recognize(file: FileText) -> bool:
    """Its merges are published in gzip, and their first line has the file's own name."""
    try:
        start = zlib.decompressobj(wbits=31).decompress(file.data[:4096], 64)
    except zlib.error:
        start = file.data[:64]
    return b"bpe_simple_vocab_16e6.txt#version" in start


def read(file: FileText) -> Reading:
    """The ids are the 256 bytes, the same with </w>, the merges' tokens, and the special ones."""
    data = _unpacked(file.data) if file.data.startswith(b"\x1f\x8b") else file.data
    file = FileText(file.name, data)
    lines = islice(file.lines(), 1, 1 + _MERGES_USED)
    parsed = (file.parse_line(line, r"(\S+)[ \t]+(\S+)", "two tokens").groups() for line in lines)
    pairs = list(parsed)
    if len(pairs) < _MERGES_USED:
        raise BpeError(
            f"CLIP needs {_MERGES_USED:,} merges, and the file has {len(pairs):,}. "
            "Check that it is whole."
        )
    letters = sorted(spell(bytes(range(256))))
    keys = [*letters, *(letter + _SUFFIX for letter in letters), *map("".join, pairs), *_SPECIALS]
    return reading_of({key: id for id, key in enumerate(keys)}, pairs)


def reading_of(ids: Mapping[str, int], pairs: Sequence[Sequence[str]]) -> Reading:
    if not ids.keys() >= set(_SPECIALS):
        raise BpeError(
            "This vocabulary marks the ends of words, but is not CLIP's, and the pair does not say "
            "how it splits text. Open the model's tokenizer.json."
        )
    merges = spelled_vocab.merges_by_id(ids, pairs)
    tokens = spelled_vocab.read_tokens(ids, merges, _SPECIALS)
    start, end = (AddedToken(text, ids[text]) for text in _SPECIALS)
    words = Pattern(_PATTERN, "removed", invert=True)
    return Reading(
        Definition(
            MergeListBpe(tokens, merges, alphabet=Bytes(suffix=_SUFFIX)),
            Splitter((words, Pattern(named.PATTERNS["gpt2"]))),
            (start, end),
            NormalizerSequence(
                (OldUnicodeForm("NFC"), Replace(r"\s+", " ", is_regex=True), Lowercase())
            ),
            PostProcessor.roberta(start.id, end.id),
            decoder=EndOfWord(_SUFFIX),
        )
    )


def _unpacked(data: bytes) -> bytes:
    """At most the limit for a file, however much more the archive holds."""
    unpacker = zlib.decompressobj(wbits=31)  # gzip
    try:
        text = unpacker.decompress(data, limits.TOKENIZER_FILE_BYTES)
    except zlib.error:
        text = b""
    if not unpacker.eof:
        raise BpeError("The archive is damaged, cut short or far too large. Download it again.")
    return text


FORMAT = Format("clip", "CLIP", _recognize, read, (), is_binary=True)
