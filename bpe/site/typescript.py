"""Writes the page's generated files. Its types come from the signatures of the requests.

Every build does so. To do only this, run `python -m bpe.site types`.
"""

import inspect
import json
import typing
from collections.abc import Generator, Mapping, Sequence
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NotRequired, Union, get_args, get_origin, get_type_hints

from bpe.display import Cluster, MarkedText
from bpe.display.direction import Direction, Order
from bpe.playground.failures import Failure
from bpe.playground.form import DEFAULT_FORM, Form
from bpe.playground.held import OpenCorpus, OpenTokenizer
from bpe.playground.later_requests import LATER_REQUESTS
from bpe.playground.needs import Request
from bpe.playground.requests import FIRST_REQUESTS
from bpe.playground.wire import Numbers, camel_case, sent_names
from bpe.site import declarations
from bpe.views import Ability
from bpe.work import Progress

HEADER = "// Written by `python -m bpe.site types`. Do not edit it by hand.\n"

BUILT_IN: dict[object, str] = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    NoneType: "null",
    bytes: "Uint8Array<ArrayBuffer>",
    Numbers: "Uint32Array",
    OpenTokenizer: "Held",
    OpenCorpus: "Held",
}

# Python does not keep the name of an alias.
ALIASES: dict[object, str] = {
    Ability: "Ability",
    Cluster: "Cluster",
    Direction: "Direction",
    Form: "Form",
    MarkedText: "MarkedText",
    Order: "Order",
}


class Declarations:
    """Spells Python types in TypeScript, and declares each named one on the way."""

    def __init__(self) -> None:
        self.types: dict[str, object] = {}
        self.text: dict[str, str] = {}

    def spell(self, hint: Any) -> str:
        if hint in BUILT_IN:
            return BUILT_IN[hint]
        if not (
            hint in ALIASES or typing.is_typeddict(hint) or is_dataclass(hint) or hint is Progress
        ):
            return self._structure(hint)
        name: str = ALIASES.get(hint) or hint.__name__
        if name not in self.types:
            self.types[name] = hint
            self.text[name] = self._declare(name, hint)
        if self.types[name] != hint:
            raise TypeError(f"Two types are called {name}. Rename one.")
        return name

    def request(self, function: Request) -> str:
        name, hints = function.__name__, get_type_hints(function)
        arguments = [
            f"{argument}{'?' * (about.default is not about.empty)}: {self.spell(hints[argument])};"
            for argument, about in inspect.signature(function).parameters.items()
            if argument != "session"
        ]
        spelled = f"{{ {' '.join(arguments)} }}" if arguments else "Record<string, never>"
        reply = hints["return"]
        if get_origin(reply) is Generator:
            reply = get_args(reply)[-1]
        return f"{comment(function)}{name}: {{\nargs: {spelled}; reply: {self.spell(reply)} }};\n"

    def _declare(self, name: str, hint: Any) -> str:
        if hint in ALIASES:
            return f"export type {name} = {self._structure(hint)};\n"
        fields = [
            f"{field}?: {self.spell(get_args(kind)[0])};"
            if get_origin(kind) is NotRequired
            else f"{field}: {self.spell(kind)};"
            for field, kind in _field_hints(hint).items()
        ]
        about = comment(hint) if typing.is_typeddict(hint) else ""
        return f"{about}export interface {name} {{ {' '.join(fields)} }}\n"

    def _structure(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint is Form:
            return f"Record<{' | '.join(map(json.dumps, DEFAULT_FORM))}, string>"
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(map(self.spell, arguments))
        if origin in (list, Sequence) or (origin is tuple and arguments[-1] is ...):
            return f"({self.spell(arguments[0])})[]"
        if origin is tuple:
            return f"[{', '.join(map(self.spell, arguments))}]"
        if origin in (dict, Mapping):
            return f"Partial<Record<{', '.join(map(self.spell, arguments))}>>"
        raise TypeError(f"{hint} cannot be sent as JSON. Use a dataclass, a list or a plain value.")


def _field_hints(kind: Any) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    if not is_dataclass(kind):
        return hints
    return {
        camel_case(name): hints.get(name) or get_type_hints(getattr(kind, name).fget)["return"]
        for name in sent_names(kind)
    }


def comment(declared: object) -> str:
    lines = inspect.cleandoc(declared.__doc__ or "").splitlines()
    if len(lines) > 1:
        return "/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n"
    return f"/** {lines[0]} */\n" if lines else ""


def messages() -> str:
    declared = Declarations()
    requests = "".join(map(declared.request, FIRST_REQUESTS + LATER_REQUESTS))
    for hint in (Failure, Progress):
        declared.spell(hint)
    types = [text for _, text in sorted(declared.text.items())]
    imports = 'import type { Held } from "./ask";\n'
    return "\n".join([imports, f"export interface Requests {{\n{requests}}}\n", *types])


def write_typescript(web: Path) -> None:
    for path, source in {
        "python/messages.ts": messages(),
        "python/declared.ts": declarations.constants(),
        "app/viewScripts.ts": declarations.view_scripts(),
    }.items():
        (web / "src" / path).write_text(HEADER + source, "utf-8", newline="\n")
