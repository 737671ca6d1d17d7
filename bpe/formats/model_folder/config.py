"""What transformers saves beside a tokenizer: its class, its settings and its special tokens."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from bpe.errors import BpeError, quoted
from bpe.formats.file_text import FileText
from bpe.formats.json_text import field, typed
from bpe.formats.model_folder.classes import CLASS_OF_MODEL_TYPE, CLASSES, TokenizerClass
from bpe.formats.settings_file import read_added_token
from bpe.splitting import AddedToken
from bpe.utf8 import as_text

# In the order in which transformers gives ids to those that the vocabulary lacks.
_USUAL_ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")
_LISTS = ("additional_special_tokens", "extra_special_tokens")
_GENERAL_CLASSES = ("PreTrainedTokenizer", "TokenizersBackend", "MistralCommonBackend")


class Config:
    def __init__(self, file: FileText) -> None:
        """`file` is the tokenizer's own."""
        self._file = file
        newer = file.companion_fields("tokenizer_config")
        older = file.companion_fields("special_tokens_map")
        self.settings = older | newer if "added_tokens_decoder" in newer else newer | older

    @cached_property
    def class_name(self) -> str | None:
        """None also for a class that has no steps of its own."""
        model: dict[str, Any] = {}
        with suppress(BpeError):  # a config.json may belong to any program
            model = self._file.companion_fields("config")
        name = self.settings.get("tokenizer_class") or model.get("tokenizer_class")
        if not name and isinstance(kind := model.get("model_type"), str):
            name = CLASS_OF_MODEL_TYPE.get(kind, kind if "architectures" in model else None)
        name = name and typed(name, str, '"tokenizer_class"').removesuffix("Fast")
        return name if name and name not in _GENERAL_CLASSES else None

    @property
    def tokenizer_class(self) -> TokenizerClass | None:
        return CLASSES.get(self.class_name or "")

    @cached_property
    def roles(self) -> dict[str, str]:
        """Those that the files name. Where they name none, the class may have one."""
        return {role: _text_of(entry) for role, entry in self._role_entries.items() if entry}

    @property
    def usual_roles(self) -> dict[str, str]:
        """The class's own, unless the files name another token or null."""
        usual = self.tokenizer_class.roles if self.tokenizer_class else {}
        return {role: text for role, text in usual.items() if role not in self._role_entries}

    def special_tokens(self, *, with_usual: bool) -> Iterator[AddedToken]:
        """Those of the roles, and then the others. The files give them no ids, so each has 0."""
        roles = (self.usual_roles if with_usual else {}) | self._role_entries
        lists = (each for key in _LISTS if isinstance(each := self.settings.get(key), list))
        in_order = map(roles.get, dict.fromkeys([*_USUAL_ROLES, *roles]))
        for entry in filter(None, [*in_order, *(entry for each in lists for entry in each)]):
            flags = entry if isinstance(entry, dict) else {}
            yield read_added_token({**flags, "content": _text_of(entry), "special": True}, 0)

    @property
    def texts(self) -> set[str]:
        """Of all the tokens that the files or the class name."""
        return {
            *self.numbered_tokens,
            *(each.text for each in self.special_tokens(with_usual=True)),
        }

    @cached_property
    def numbered_tokens(self) -> dict[str, AddedToken]:
        """From tokenizer_config.json, or else from the older added_tokens.json, without flags."""
        if "added_tokens_decoder" in self.settings:  # as in transformers, the older is ignored
            return self.described_tokens
        named = {token.text for token in self.special_tokens(with_usual=True)}
        tokens = {}
        for text, id in self._file.companion_fields("added_tokens").items():
            special = text in named or (not self.class_name and looks_special(text))
            tokens[text] = AddedToken(text, id, special, normalized=not special)
        return tokens

    @cached_property
    def described_tokens(self) -> dict[str, AddedToken]:
        """Those whose flags are stated."""
        tokens = []
        for id, entry in field(self.settings, "added_tokens_decoder", dict, {}).items():
            if not (id.isdecimal() and len(id) < 20):
                raise BpeError(f'{quoted(id)} in "added_tokens_decoder" is not an id. Correct it.')
            fields = typed(entry, dict, 'Each entry of "added_tokens_decoder"')
            if fields.get("content") != "":
                tokens.append(read_added_token(fields, int(id)))
        return {token.text: token for token in tokens}

    def chat_templates(self) -> dict[str, str]:
        """By name. Their own files come before tokenizer_config.json and chat_template.json."""
        saved_apart = {
            key.removesuffix(".jinja"): each.text
            for key, each in self._file.companions.items()
            if key.endswith(".jinja")
        }
        if saved_apart:
            return saved_apart
        for key in ("tokenizer_config", "processor_template"):
            fields = self._file.companion_fields(key)
            if isinstance(given := fields.get("chat_template"), list):
                entries = [typed(entry, dict, 'Each entry of "chat_template"') for entry in given]
                given = {field(each, "name", str): field(each, "template", str) for each in entries}
            elif not isinstance(given, dict):
                given = {"default": field(fields, "chat_template", str)} if given else None
            if given is not None:
                return {name: as_text(field(given, name, str)) for name in given}
        return {}

    @cached_property
    def _role_entries(self) -> dict[str, Any]:
        extra = self.settings.get("extra_special_tokens")
        return {
            key.removesuffix("_token"): entry
            for key, entry in (self.settings | (extra if isinstance(extra, dict) else {})).items()
            if key.endswith("_token") and not isinstance(entry, bool | list)
            if key not in ("word_delimiter_token", "use_auth_token")
        }


def looks_special(text: str) -> bool:
    return text[:1] + text[-1:] in ("<>", "[]")


def _text_of(entry: object) -> str:
    return typed(entry.get("content") if isinstance(entry, dict) else entry, str, "A special token")
