"""What the stages of a tokenizer.json share: sequences, and steps that are ours by another name."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.common import components
from bpe.formats.common.json_text import field, items
from bpe.formats.native.values import Reader, to_json

Fields = dict[str, Any]

_SEQUENCE_KEYS = {
    "normalizer": "normalizers",
    "piece_normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}


class Twin(NamedTuple):
    """Our component that does what a step of Hugging Face's does."""

    name: str  # in `components.TABLES`
    keys: Mapping[str, str] = {}  # for each of our arguments, the field that holds it

    def read(self, stage: str, step: Fields) -> Any:
        kind, reader = components.class_named(stage, self.name), Reader()
        hints = {argument.name: argument.hint for argument in components.arguments(kind)}
        return kind(
            **{
                name: reader.parser(hints[name], f'"{key}"')(step.get(key))
                for name, key in self.keys.items()
            }
        )


def write_twin(twins: Mapping[str, Twin], stage: str, component: object) -> Fields:
    name = components.name_of(stage, component)
    kind, twin = next(row for row in twins.items() if row[1].name == name)
    return {"type": kind} | {
        twin.keys[argument]: to_json(getattr(component, argument), hint)
        for argument, hint, _ in components.arguments_of(component)
    }


def make(stage: str, name: str, *arguments: object) -> Any:
    """One of our components, whose module is imported only now."""
    return components.class_named(stage, name)(*arguments)


def steps(fields: Fields, role: str) -> list[Fields]:
    """The steps of a stage such as the normalizer, with sequences flattened."""

    def flattened(step: Fields) -> Iterator[Fields]:
        if field(step, "type", str) != "Sequence":
            yield step
            return
        for inner in items(step, _SEQUENCE_KEYS[role], dict):
            yield from flattened(inner)

    return [] if fields.get(role) is None else list(flattened(field(fields, role, dict)))


def read_sequence(stage: str, read: Iterator[Any]) -> Any:
    """One component that runs all of `read`, which is lazy so that a limit is quick to meet."""
    taken = tuple(islice(read, limits.SEQUENCE_STEPS + 1))
    if len(taken) > limits.SEQUENCE_STEPS:
        raise BpeError(
            f"The {stage} has more steps than the limit of {limits.SEQUENCE_STEPS}. Use fewer."
        )
    return make(stage, "sequence", taken) if taken[1:] else next(iter(taken), None)


def write_sequence(role: str, written: list[Fields]) -> Fields | None:
    if written[1:]:
        return {"type": "Sequence", _SEQUENCE_KEYS[role]: written}
    return next(iter(written), None)


def text_field(step: Fields, key: str, default: str | None = None) -> str:
    """As `field`, but half a character is refused."""
    text: str = Reader().parser(str, f'"{key}"')(field(step, key, str, default))
    return text


def unsupported(what: str, name: object) -> BpeError:
    return BpeError(
        f"It uses the {what} {quoted(name)}, which is not supported here, and the results would "
        "differ without it. Use the tokenizers library for this file."
    )
