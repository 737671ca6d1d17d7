"""BasicTokenizer's vocabulary.json. Its maps of text lose bytes, so only its merges are read."""

import json
import re
from collections.abc import Mapping

from bpe.errors import quoted
from bpe.formats import capabilities
from bpe.formats.file_text import NUMBER, FileText
from bpe.formats.format import CannotHold, Files, Format, Reading, Writer
from bpe.formats.json_text import field, typed, wrong_value
from bpe.formats.minbpe import sequential_ids
from bpe.formats.snippets import loading_here
from bpe.splitting import Splitter, named
from bpe.tokenizer.definition import Definition

_NAME = "vocabulary.json"


def text_maps(tokens: Mapping[int, bytes]) -> tuple[dict[str, int], dict[int, str]]:
    """token_to_id and id_to_token. Parts of characters all read U+FFFD, and the last id wins."""
    id_to_token = {id: token.decode(errors="replace") for id, token in sorted(tokens.items())}
    return {text: id for id, text in id_to_token.items()}, id_to_token


def read(file: FileText) -> Reading:
    merges = (_merge(*entry) for entry in field(file.fields, "merges", dict).items())
    definition = Definition(sequential_ids.read_vocabulary(merges), Splitter.choose(named.NONE))
    listed = file.fields["id_to_token"] if file.has_object("id_to_token") else {}
    if lost := listed.keys() - map(str, definition.model.tokens):
        fault = (
            f'No merge makes the token {quoted(min(lost))} of "id_to_token", so the file has lost '
            "merges. Save it again."
        )
        return Reading(definition, "known", contradiction=fault)
    return Reading(definition, "known")


def _merge(key: str, id: object) -> tuple[int, int, int]:
    if not (pair := re.fullmatch(rf"\s*+{NUMBER}\s*+,\s*+{NUMBER}\s*+", key)):
        raise wrong_value("A merge", 'two ids, as in "97,98"', key)
    return int(pair[1]), int(pair[2]), typed(id, int, f"The id of the merge {quoted(key)}")


def _check(definition: Definition) -> None:
    if sequential_ids.check(definition):
        raise CannotHold(
            'it splits text, and BasicTokenizer never does (train with the split "none")'
        )
    if definition.added:
        raise CannotHold("it has special tokens, and BasicTokenizer has none")


def _write(definition: Definition) -> Files:
    vocabulary = capabilities.byte_level_model(definition)
    token_to_id, id_to_token = text_maps(vocabulary.tokens)
    merges = {f"{left},{right}": id for left, right, id in vocabulary.merges}
    fields = {"token_to_id": token_to_id, "id_to_token": id_to_token, "merges": merges}
    return {_NAME: json.dumps(fields, ensure_ascii=False, indent=2)}


FORMAT = Format(
    name="vocabulary-json",
    title="BasicTokenizer",
    recognize=lambda file: file.has_object("merges") or file.has_object("token_to_id"),
    read=read,
    endings=("vocabulary.json",),
    writer=Writer(capabilities.PLAIN_BYTE_LEVEL, _write, lambda _: loading_here(_NAME), _check),
)
