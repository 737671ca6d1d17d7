"""What the stages of a tokenizer.json share: sequences, and steps that are ours by another name."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.json_text import Fields, field, items
from bpe.formats.native.values import ValueReader, to_json
from bpe.tokenizer import components

_SEQUENCE_KEYS = {
    "normalizer": "normalizers",
    "piece_normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}


Equivalents = Mapping[str, tuple[type, Mapping[str, str]]]
"""For a step's "type": our class that does the same, and the arguments that it names otherwise."""


def read_equivalent(table: Equivalents, stage: str, step: Fields) -> Any:
    if step["type"] not in table:
        raise unsupported(stage, step["type"])
    (kind, renamed), reader, arguments = table[step["type"]], ValueReader(), {}
    for name, hint, _ in components.arguments(kind):
        key = renamed.get(name, name)
        arguments[name] = reader.parser(hint, f'"{key}"')(step.get(key))
    return kind(**arguments)


def write_equivalent(table: Equivalents, component: object) -> Fields:
    name = next(name for name, (kind, _) in table.items() if kind is type(component))
    return {"type": name} | {
        table[name][1].get(argument, argument): to_json(getattr(component, argument), hint)
        for argument, hint, _ in components.arguments_of(component)
    }


def steps(fields: Fields, role: str) -> list[Fields]:
    """The steps of a stage such as the normalizer, with sequences flattened."""

    def flattened(step: Fields) -> Iterator[Fields]:
        if field(step, "type", str) != "Sequence":
            yield step
            return
        for inner in items(step, _SEQUENCE_KEYS[role], dict):
            yield from flattened(inner)

    return [] if fields.get(role) is None else list(flattened(field(fields, role, dict)))


def read_sequence(stage: str, sequence: type, read: Iterator[Any]) -> Any:
    """One component that runs all of `read`, which is lazy so that a limit is quick to meet."""
    taken = tuple(islice(read, limits.SEQUENCE_STEPS + 1))
    if len(taken) > limits.SEQUENCE_STEPS:
        raise BpeError(
            f"The {stage} has more steps than the limit of {limits.SEQUENCE_STEPS}. Use fewer."
        )
    return sequence(taken) if taken[1:] else next(iter(taken), None)


def write_sequence(role: str, written: list[Fields]) -> Fields | None:
    if written[1:]:
        return {"type": "Sequence", _SEQUENCE_KEYS[role]: written}
    return next(iter(written), None)


def text_field(step: Fields, key: str, default: str | None = None) -> str:
    """As `field`, but half a character is refused."""
    text: str = ValueReader().parser(str, f'"{key}"')(field(step, key, str, default))
    return text


def unsupported(what: str, name: object) -> BpeError:
    return BpeError(
        f"It uses the {what} {quoted(name)}, which is not supported here, and the results would "
        "differ without it. Use the tokenizers library for this file."
    )
