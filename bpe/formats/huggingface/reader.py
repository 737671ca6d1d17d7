"""Reads a tokenizer.json as the tokenizers library does, which is not always as it is written."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, islice

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.format import Reading
from bpe.formats.huggingface import model as models
from bpe.formats.huggingface.batching import read_batching
from bpe.formats.huggingface.components import steps, unsupported
from bpe.formats.huggingface.decoder import read_decoder, spelling_steps
from bpe.formats.huggingface.normalizer import read_normalizer
from bpe.formats.huggingface.post_processor import read_post_processor
from bpe.formats.huggingface.pre_tokenizer import read_pre_tokenizers
from bpe.formats.json_text import Fields, field, items
from bpe.formats.settings_file import read_added_token
from bpe.models import Model
from bpe.models.bpe.byte_letters import SpellBytes, UnspellBytes
from bpe.splitting import AddedToken, PrefixSpace, PreTokenizer
from bpe.splitting.splitter import splitter_of
from bpe.tokenizer.decoders import Decoder
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers import Normalizer

_VERSIONS = ("1.0", "2.0")


def read(file: FileText) -> Reading:
    fields = file.fields
    if (version := field(fields, "version", str, "1.0")) not in _VERSIONS:
        raise BpeError(
            f"The file has a newer or unknown format version ({quoted(version)}); this program "
            f"reads {' and '.join(_VERSIONS)}. Update bpe-playground."
        )
    ids = models.read_ids(fields["model"])
    split = list(islice(read_pre_tokenizers(fields), limits.SPLIT_STEPS + 2))
    entries = items(fields, "added_tokens", dict)
    added = _added_tokens(entries, ids, len(fields["model"]["vocab"]))
    normalizer = read_normalizer(fields)
    _check_normalized(added, normalizer)
    model, split, decoder = _model_and_its_stages(fields, ids, added, split)
    definition = Definition(
        model,
        splitter_of(split),
        tuple(added.values()),
        normalizer,
        read_post_processor(fields),
        decoder=decoder,
        batching=read_batching(fields),
    )
    notes = []
    if settings := [name for name in ("truncation", "padding") if fields.get(name)]:
        notes.append(
            f"The file's {' and '.join(settings)} will be saved again, but not applied: as with "
            "AutoTokenizer, each text gives all its ids and no more."
        )
    if isinstance(unknown := fields["model"].get("unk_token"), str) and unknown not in ids:
        notes.append(
            f"The unknown token {quoted(unknown)} is not in the vocabulary, so text that has no "
            "token is an error."
        )
    return Reading(definition, notes=tuple(notes), warnings=tuple(_renumbered(entries, added)))


def _decodes_bytes(fields: Fields, added: Iterable[str]) -> bool:
    """Without a decoder the library prints stand-in letters, which nobody wants for the text."""
    match fields.get("decoder"):
        case None | {"type": "ByteLevel"}:
            return True
        case {"decoders": [*first, {"type": "ByteLevel"}]}:
            return not first or first == spelling_steps(added)
    return False


def _model_and_its_stages(
    fields: Fields, ids: models.Ids, added: Mapping[str, AddedToken], split: list[PreTokenizer]
) -> tuple[Model, list[PreTokenizer], Decoder | None]:
    """Byte-level BPE is run on bytes where that changes no id, so that its tokens show as text."""
    model = fields["model"]
    is_byte_level = SpellBytes() in split and models.model_type(model) == "BPE"
    if is_byte_level and _decodes_bytes(fields, added):
        after = split[len(split) - split[::-1].index(SpellBytes()) :]
        only_cut = not any(step.rewrites or step == PrefixSpace() for step in after)
        # Beside a word, a single_word token is ordinary text. So is one that other steps make.
        keeps_text = not steps(fields, "normalizer") and sum(step.rewrites for step in split) == 1
        hidden = {
            text
            for text, token in added.items()
            if keeps_text and models.is_own_spelling(text) and not token.single_word
        }
        if only_cut and (on_bytes := models.read_byte_level(model, ids, added, hidden)):
            return on_bytes, [*split, UnspellBytes()] if after else split[:-1], None
    return models.read_model(model, ids), split, read_decoder(fields)


def _added_tokens(entries: list[Fields], ids: models.Ids, size: int) -> dict[str, AddedToken]:
    """The library ignores the id that an entry declares, and skips an empty entry."""
    fresh_ids = count(size)
    added: dict[str, AddedToken] = {}
    for entry in entries:
        if not (text := field(entry, "content", str)):
            continue
        known = added[text].id if text in added else ids.get(text)
        added[text] = read_added_token(entry, next(fresh_ids) if known is None else known)
    return added


def _check_normalized(added: Mapping[str, AddedToken], normalizer: Normalizer | None) -> None:
    """The library finds an empty token everywhere, and either of two alike by chance."""
    seen = {""}
    for text, token in added.items():
        if normalizer and token.normalized:
            if (normal := normalizer.apply(text)) in seen:
                fate = "another added token" if normal else "nothing"
                raise unsupported(f"added token that normalizes to {fate},", text)
            seen.add(normal)


def _renumbered(entries: list[Fields], added: dict[str, AddedToken]) -> Iterator[str]:
    for entry in entries:
        if (token := added.get(entry["content"])) and entry.get("id", token.id) != token.id:
            yield (
                f"The file lists {quoted(token.text)} as {quoted(entry['id'])}, but Hugging Face "
                f"renumbers added tokens and gives it {token.id}. So does this tokenizer."
            )
            break
