"""The requests of the Chat view."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NotRequired, TypedDict

from bpe.analysis.chat import ChatToken, TypedSpecial, explain_chat
from bpe.playground.drawing import Drawing, drawing
from bpe.playground.held import OpenTokenizer
from bpe.playground.needs import needs
from bpe.tokenizer import Tokenizer, definition_of
from bpe.tokenizer.chat import ChatFormat, ChatOptions, own_formats

_DRAWN_TOKENS = 4000


class ChatMessage(TypedDict):
    """Only harmony reads the assistant's `channel` and a tool's `name`."""

    role: str
    content: str
    channel: NotRequired[str]
    name: NotRequired[str]


class ChatFormats(TypedDict):
    usable: list[ChatFormat]  # the best first
    template: str | None


class ChatTokens(TypedDict):
    format: ChatFormat
    text: str
    ids: list[int]
    drawn: Drawing  # of the first ids
    isContent: list[bool]  # for each that is drawn
    contentCounts: list[int]  # for each message
    typed: list[TypedSpecial]
    standIns: list[str]  # ChatML's markers that the tokenizer lacks


def chat_formats(tokenizer: OpenTokenizer) -> ChatFormats:
    definition = definition_of(tokenizer.tokenizer)
    template = definition.chat_templates.get("default")
    return {"usable": [*own_formats(definition), "chatml"], "template": template}


@needs("jinja2")
def chat(
    tokenizer: OpenTokenizer,
    messages: Sequence[ChatMessage],
    prompt: bool,
    format: ChatFormat | None,
    merges: int | None,
    special: Literal["text", "allow"] = "text",
) -> ChatTokens:
    """A format that the tokenizer lacks was chosen for another one, and gives way to its best."""
    core, usable = tokenizer.tokenizer, chat_formats(tokenizer)["usable"]
    chosen = format if format and format in usable else usable[0]
    given = [_for_format(message, chosen) for message in messages]
    rendered, tokens, typed = explain_chat(core, given, ChatOptions(prompt, chosen, special))
    if merges is not None:
        tokens = list(_rewound(tokenizer, tokens, merges))
    ids, counts = [id for id, _ in tokens], Counter(message for _, message in tokens)
    shown = _with_markers(core, *rendered.stand_ins.items()) if rendered.stand_ins else core
    return {
        "format": chosen,
        "text": rendered.text,
        "ids": ids,
        "drawn": drawing(shown, ids[:_DRAWN_TOKENS]),
        "isContent": [message is not None for _, message in tokens[:_DRAWN_TOKENS]],
        "contentCounts": [counts[index] for index in range(len(messages))],
        "typed": typed,
        "standIns": list(rendered.stand_ins),
    }


def _for_format(message: ChatMessage, format: ChatFormat) -> dict[str, str]:
    given = {"role": message["role"], "content": message["content"]}
    if format == "harmony" and message["role"] == "assistant":
        given["channel"] = message.get("channel", "final")
    if format == "harmony" and message["role"] == "tool":
        given["name"] = message.get("name", "")
    return given


def _rewound(tokenizer: OpenTokenizer, tokens: list[ChatToken], merges: int) -> Iterator[ChatToken]:
    known = tokenizer.tokenizer.tokens
    for (message, is_known), run in groupby(tokens, lambda each: (each.message, each.id in known)):
        ids = [token.id for token in run]
        yield from (
            ChatToken(id, message) for id in tokenizer.rewind(ids, merges if is_known else None)
        )


@lru_cache(maxsize=1)
def _with_markers(tokenizer: Tokenizer, *markers: tuple[str, int]) -> Tokenizer:
    return tokenizer.with_special_tokens(dict(markers))
