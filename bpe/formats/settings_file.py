"""The tokenizer_config.json that tells a class of transformers what its own files leave out."""

import json
from collections.abc import Iterable
from pathlib import PurePath

from bpe.formats.json_text import Fields, field, finished
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.roles import usual_roles

SETTINGS_NAME = "tokenizer_config.json"
_FLAGS = ("single_word", "lstrip", "rstrip", "normalized", "special")


def read_added_token(entry: Fields, id: int) -> AddedToken:
    """Here and in tokenizer.json, an added token is its content and its flags."""
    special = field(entry, "special", bool, False)
    flags = {
        flag: field(entry, flag, bool, flag == "normalized" and not special) for flag in _FLAGS
    }
    return AddedToken(field(entry, "content", str), id, **flags)


def write_added_token(token: AddedToken) -> Fields:
    return {"content": token.text} | {flag: getattr(token, flag) for flag in _FLAGS}


def settings_name(vocab: str, usual: str) -> str:
    """For a vocabulary that is saved as `vocab`, where `usual` is its usual name."""
    start = vocab.removesuffix(usual) if vocab.endswith(usual) else f"{PurePath(vocab).stem}-"
    return start + SETTINGS_NAME


def settings_file(
    definition: Definition, kind: str, roles: Iterable[str], **settings: object
) -> str:
    """`roles` are those for which the class `kind` would add a token of its own."""
    named = dict.fromkeys(roles) | usual_roles(definition.added) | dict(definition.roles)
    added = {token.id: write_added_token(token) for token in definition.added}
    fields = {
        "tokenizer_class": kind,
        **settings,
        **{f"{role}_token": text for role, text in named.items()},
        "additional_special_tokens": [token.text for token in definition.added if token.special],
        "added_tokens_decoder": added,
    }
    return finished(json.dumps(fields, ensure_ascii=False, indent=2))
