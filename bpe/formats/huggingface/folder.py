"""The files that transformers' AutoTokenizer needs beside a tokenizer.json."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bpe.errors import quoted
from bpe.formats.format import CannotHold
from bpe.formats.huggingface.batching import config_of
from bpe.formats.huggingface.post_processor import with_pair
from bpe.formats.json_text import Fields
from bpe.formats.settings_file import SETTINGS_NAME, write_added_token
from bpe.tokenizer.definition import Definition
from bpe.tokenizer.normalizers.unicode_forms import NFC
from bpe.tokenizer.roles import usual_roles

# Beside a config.json of these types, transformers 5 ignores the class that we name.
OVERRIDING_MODELS = {
    *("hyperclovax_vision_v2", "qwen2", "qwen3_5", "qwen3_5_moe", "qwen3_5_moe_text"),
    *("qwen4_exp", "siglip2"),
}
_CHAT_FILE = "chat_template.jinja"


def config_files(definition: Definition) -> dict[str, str]:
    roles, chats = _roles(definition), definition.chat_templates
    config: Fields = {
        # A model's own class would build other steps. Both versions 4 and 5 know this name.
        "tokenizer_class": "PreTrainedTokenizerFast",
        **{f"{role}_token": text for role, text in roles.items()},
        "model_input_names": _input_names(definition, roles),
        **config_of(definition.batching),
        "clean_up_tokenization_spaces": False,
        "additional_special_tokens": [
            token.text
            for token in definition.added
            if token.special and token.text not in roles.values()
        ],
        # With this list, transformers ignores another tokenizer's added_tokens.json in the folder.
        "added_tokens_decoder": {token.id: write_added_token(token) for token in definition.added},
    }
    files = {}
    if chats.keys() == {"default"}:
        files[_CHAT_FILE] = chats["default"]
    elif chats:
        config["chat_template"] = [{"name": name, "template": chats[name]} for name in chats]
    return {SETTINGS_NAME: json.dumps(config, indent=2, ensure_ascii=False) + "\n"} | files


def folder_notes(definition: Definition, folder: Path | None) -> Iterator[str]:
    """What AutoTokenizer will lack, or will take from other files that are in `folder`."""
    if "pad" not in _roles(definition):
        yield (
            "The tokenizer has no token for padding, so AutoTokenizer cannot pad a batch. "
            'To pad, give it the special token "<pad>".'
        )
    if folder is None:
        return
    model = _model_type(folder)
    is_qwen2 = (definition.splitter.name, definition.normalizer) == ("qwen", NFC)
    if model in OVERRIDING_MODELS and not (model == "qwen2" and is_qwen2):
        yield (
            f"The folder's config.json is that of a {model} model. Beside it, AutoTokenizer "
            "replaces the normalizer and the split, and can give other ids. Load the folder with "
            "PreTrainedTokenizerFast.from_pretrained, or save into a folder of its own."
        )
    if (folder / "tekken.json").exists():
        yield (
            "The folder already held tekken.json, which transformers may use in place of what was "
            "saved. Remove it, unless it belongs to this tokenizer."
        )


def _model_type(folder: Path) -> str | None:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads((folder / "config.json").read_bytes())["model_type"])
    return None


def _roles(definition: Definition) -> dict[str, str]:
    """Its own roles, or else the usual ones. Without a pad token, eos pads."""
    added, roles = {token.text for token in definition.added}, dict(definition.roles)
    usual, padding = usual_roles(definition.added), definition.batching.padding
    wanted = dict(roles or usual)
    if pad := padding.pad_token if padding else usual.get("pad", wanted.get("eos")):
        wanted.setdefault("pad", pad)
    for role, text in wanted.items():
        # A chat template must print what it printed here.
        if not any(f"{role}_token" in chat for chat in definition.chat_templates.values()):
            roles[role] = text
        elif role in roles and text not in added:
            raise CannotHold(f"its chat template uses {quoted(text)}, which is no special token")
    # transformers would give any other token a new id.
    return {role: text for role, text in roles.items() if text in added}


def _input_names(definition: Definition, roles: dict[str, str]) -> list[str]:
    """Encoders such as BERT need the type ids of a pair. Other models refuse them."""
    has_types = "cls" in roles and any(each.type_id for each in with_pair(definition).pair or ())
    return ["input_ids", *["token_type_ids"] * has_types, "attention_mask"]
