"""ChatML, for an estimate: OpenAI does not publish what its service really sends.

The count is that of OpenAI's cookbook: the tokens of each message's values, 3 more for a message,
1 more for a name, and 3 for the reply. A tokenizer that has <|im_start|> and <|im_end|> but no
<|im_sep|>, as Qwen's does, gets the open models' layout, which has line ends.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from bpe.tokenizer.chat.messages import Message, Run, marker, texts_of

START, END, SEPARATOR = "<|im_start|>", "<|im_end|>", "<|im_sep|>"
MARKERS = frozenset({START, END})

_KEYS = ("role", "content", "name")


def runs(
    given: Sequence[Message], add_generation_prompt: bool, *, has_separator: bool
) -> Iterator[Run]:
    separator = marker(SEPARATOR) if has_separator else Run("\n")
    for index, each in enumerate(given):
        message = texts_of(each, index, _KEYS, "ChatML")
        yield from (marker(START), Run(message["role"]))
        if "name" in message:
            yield from (Run(":"), Run(message["name"]))
        yield from (separator, Run(message["content"], message=index), marker(END))
        if not has_separator:
            yield separator
    if add_generation_prompt:
        yield from (marker(START), Run("assistant"), separator)


def stand_ins(added: Container[str], first_free_id: int) -> dict[str, int]:
    """Ids for the markers that a tokenizer lacks. They serve only to be counted."""
    if START in added and END in added:
        return {}
    lacking = [text for text in (START, END, SEPARATOR) if text not in added]
    return dict(zip(lacking, count(first_free_id)))
