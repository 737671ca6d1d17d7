"""Version 2 of our file. It is only read.

It has "template" in place of "post_processor", with the ids of a "prefix" and a "suffix". It has
"chat" in place of "chat_templates" and "roles".
"""

from dataclasses import replace
from typing import Any, NamedTuple

from bpe.formats.native import version_1, version_3
from bpe.formats.native.values import Reader
from bpe.tokenizer.definition import Definition


class _Chat(NamedTuple):
    source: str
    for_tools: str = ""
    tokens: tuple[tuple[str, str], ...] = ()  # such as ("eos_token", "</s>")


def read(fields: dict[str, Any]) -> Definition:
    same = version_3.read({key: fields[key] for key in fields if key not in ("template", "chat")})
    definition = replace(same, post_processor=version_1.read_template(fields))
    if not (chat := Reader().parser(_Chat | None, '"chat"')(fields.get("chat"))):
        return definition
    for_tools = {"tool_use": chat.for_tools} if chat.for_tools else {}
    roles = {name.removesuffix("_token"): text for name, text in chat.tokens}
    return replace(definition, chat_templates={"default": chat.source} | for_tools, roles=roles)
