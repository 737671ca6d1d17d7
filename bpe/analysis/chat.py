"""A chat's tokens, with those of the messages' content told apart from those of the format."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bpe.errors import BpeError
from bpe.splitting.added import any_of
from bpe.tokenizer import Tokenizer, pipeline_of
from bpe.tokenizer.chat import ChatOptions, RenderedChat, render
from bpe.tokenizer.chat.messages import Message

# Stands for the content of one message. These private-use characters survive trimming and case.
_PLACEHOLDER = re.compile("\U000f0000([0-9]{1,9})\U000f0001")


class ChatToken(NamedTuple):
    id: int
    message: int | None  # whose content it covers, in whole or in part


@dataclass(frozen=True)
class TypedSpecial:
    """A special token in the content of a message."""

    message: int
    text: str
    id: int | None  # None if it stays ordinary text


class ExplainedChat(NamedTuple):
    rendered: RenderedChat
    tokens: list[ChatToken]
    typed: list[TypedSpecial]


class _Content(NamedTuple):
    start: int
    end: int
    message: int


def explain_chat(
    tokenizer: Tokenizer, messages: Sequence[Message], options: ChatOptions
) -> ExplainedChat:
    """Each message has a text as its content."""
    pipeline, texts = pipeline_of(tokenizer), [message["content"] for message in messages]
    rendered = render(pipeline, messages, options)
    if rendered.format == "template":
        blanks = [
            {**each, "content": f"\U000f0000{at}\U000f0001"} for at, each in enumerate(messages)
        ]
        try:
            skeleton = render(pipeline, blanks, options).text
        except BpeError:  # the template insists on something in the content
            skeleton = "".join(blank["content"] for blank in blanks)
        tokens = list(_by_offsets(rendered, list(_contents(rendered.text, skeleton, texts))))
    else:
        parts = rendered.parts
        tokens = [ChatToken(id, part.message) for part in parts for id in rendered.ids_of(part)]
    added = {token.text: token for token in pipeline.definition.added if token.text.strip()}
    any_added, typed, seen = any_of({*added, *rendered.stand_ins}), [], set(tokens)
    for index, content in enumerate(texts):
        for text in dict.fromkeys(any_added.findall(content)):
            token = added.get(text)
            if not (token and (token.id, index) in seen):
                typed.append(TypedSpecial(index, text, None))
            elif token.special or options.special == "allow":
                typed.append(TypedSpecial(index, text, token.id))
    return ExplainedChat(rendered, tokens, typed)


def _by_offsets(rendered: RenderedChat, contents: list[_Content]) -> Iterator[ChatToken]:
    (part,), ends = rendered.parts, [content.end for content in contents]
    added = {token.id: token.text for token in rendered.pipeline.segmenter.added}
    for id, start, end in rendered.pipeline.locate(part.text, "allow"):
        if id in added and added[id] in part.text[start:end]:  # it may swallow spaces too
            start = part.text.index(added[id], start)
            end = start + len(added[id])
        place = bisect_right(ends, start)
        is_content = place < len(contents) and contents[place].start < end
        yield ChatToken(id, contents[place].message if is_content else None)


def _contents(text: str, skeleton: str, contents: list[str]) -> Iterator[_Content]:
    """Where each content lies in `text`. `skeleton` is the same chat with placeholders.

    Searching for a content would not do: "user" is also found in "<|im_start|>user". A template may
    trim or cut a content, and may write other text around it than around a placeholder.
    """
    literals, at = _PLACEHOLDER.split(skeleton), 0
    for before, number, after in zip(literals[::2], literals[1::2], literals[2::2], strict=False):
        if (message := int(number)) >= len(contents):
            continue
        content, start = contents[message], at + len(before)
        is_in_place = text.startswith(before, at)
        forms = (content, content.strip(), content.lstrip(), content.rstrip())
        fitting = [form for form in forms if is_in_place and text.startswith(form + after, start)]
        if fitting:
            end = start + len(fitting[0])
        elif not (is_in_place and after and (end := text.find(after, start)) >= 0):
            if not content.strip() or (start := text.find(content.strip(), at)) < 0:
                continue
            end = start + len(content.strip())
        if end > start:
            yield _Content(start, end, message)
        at = end
