"""Reads a tokenizer.json as the tokenizers library does, which is not always as it is written."""

from collections.abc import Iterator, Mapping
from itertools import count

from bpe.errors import BpeError, quoted
from bpe.formats.common import byte_level_vocab
from bpe.formats.common.file_text import FileText
from bpe.formats.common.format import Reading
from bpe.formats.common.json_text import field, items
from bpe.formats.common.split_steps import splitter_of
from bpe.formats.huggingface.components import Fields, require_byte_level_bpe, steps, unsupported
from bpe.formats.huggingface.post_processor import read_template
from bpe.formats.huggingface.pre_tokenizer import read_stages
from bpe.models.bpe import Unknown
from bpe.models.bpe.byte_spelling import spell
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer
from bpe.tokenizer.normalizers.unicode_forms import NFC

_VERSIONS = ("1.0", "2.0")


def read(file: FileText) -> Reading:
    fields = file.fields
    if (version := field(fields, "version", str, "1.0")) not in _VERSIONS:
        raise BpeError(
            f"The file has a newer or unknown format version ({quoted(version)}); this program "
            f"reads {' and '.join(_VERSIONS)}. Update bpe-playground."
        )
    require_byte_level_bpe(fields)
    model = fields["model"]
    normalization, splitter = _normalization(fields), splitter_of(read_stages(fields))
    ids = byte_level_vocab.checked_ids(field(model, "vocab", dict))
    entries = items(fields, "added_tokens", dict)
    added = _added_tokens(entries, ids)
    whole_chunks = field(model, "ignore_merges", bool, False)
    # Beside a word, a single_word token is ordinary text, which may still be taken whole.
    reached = {
        text for text in added if whole_chunks and added[text].single_word and text.isascii()
    }
    vocabulary = byte_level_vocab.read_vocabulary(
        ids,
        list(map(_pair, field(model, "merges", list))),
        added.keys() - reached,
        whole_chunks=whole_chunks,
        unknown=_unknown(model, ids),
    )
    definition = Definition(
        vocabulary, splitter, tuple(added.values()), normalization, read_template(fields)
    )
    return Reading(definition, remarks=tuple(_remarks(fields, entries, added)))


def _normalization(fields: Fields) -> Normalizer | None:
    normalizers = steps(fields, "normalizer")
    for step in normalizers:
        if step["type"] != "NFC":
            raise unsupported("normalizer", step["type"])
    return NFC if normalizers else None


def _pair(merge: object) -> byte_level_vocab.Pair:
    match merge.split(" ") if isinstance(merge, str) else merge:
        case [str(left), str(right)]:
            return left, right
    raise BpeError(f"The merge {quoted(merge)} should be two tokens. Correct it.")


def _added_tokens(entries: list[Fields], ids: Mapping[str, int]) -> dict[str, AddedToken]:
    """The library ignores the id that an entry declares, and skips an empty entry."""
    fresh_ids = count(len(ids))
    added: dict[str, AddedToken] = {}
    for entry in entries:
        if not (text := field(entry, "content", str)):
            continue
        known = added[text].id if text in added else ids.get(text)
        special = field(entry, "special", bool, False)
        added[text] = AddedToken(
            text,
            next(fresh_ids) if known is None else known,
            special=special,
            lstrip=field(entry, "lstrip", bool, False),
            rstrip=field(entry, "rstrip", bool, False),
            single_word=field(entry, "single_word", bool, False),
            normalized=field(entry, "normalized", bool, not special),
        )
    return added


def _unknown(model: Fields, ids: Mapping[str, int]) -> Unknown | None:
    name = None if model.get("unk_token") is None else field(model, "unk_token", str)
    if name is None or name not in ids or all(letter in ids for letter in spell(bytes(range(256)))):
        return None
    return Unknown(ids[name], field(model, "fuse_unk", bool, False))


def _remarks(fields: Fields, entries: list[Fields], added: dict[str, AddedToken]) -> Iterator[str]:
    for entry in entries:
        if (token := added.get(entry["content"])) and entry.get("id", token.id) != token.id:
            yield (
                f"The file lists {quoted(token.text)} as {quoted(entry['id'])}, but Hugging Face "
                f"renumbers added tokens and gives it {token.id}. So does this tokenizer."
            )
            break
    for setting, effect in (("truncation", "cuts long texts short"), ("padding", "pads texts")):
        if fields.get(setting):
            yield f"The file asks for {setting}: Hugging Face {effect}; this tokenizer does not."
