"""The kinds of answer that a task asks for: how each is read in any style, and how it is shown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bpe import display
from bpe.reference import Pair
from bpe.teaching.lab.cases import BytePair
from bpe.teaching.lab.faulty_bpe import BYTES, tokens_of

Tokens = Mapping[int, bytes]

_SHOWN_CHARACTERS = 400
_SHOWN_ROWS = 12
_SHOWN_TOKENS = 40
_SHOWN_BEFORE = 3  # items before the first that differs


@dataclass(frozen=True)
class LabToken:
    id: int | None  # None where the answer names tokens by their bytes
    colour: int | None  # None for an id that has no token
    text: display.MarkedText


@dataclass(frozen=True)
class LabRow:
    tokens: tuple[LabToken, ...]
    note: str = ""


@dataclass(frozen=True)
class LabValue:
    text: str  # as Python writes it
    rows: tuple[LabRow, ...] = ()


class Kind(NamedTuple):
    description: str
    read: Callable[[Any], Any]  # from what was returned. It gives None for a value of another kind
    # From what was returned, its reading, and the answer to compare it with.
    show: Callable[[Any, Any, Any, Tokens], LabValue]
    merges: Callable[[Any], list[BytePair]] = lambda _: []


def literal(value: Any, start: int = 0) -> str:
    """As Python writes it. Of a long value, only the part from the item at `start` on."""
    text = repr(value)
    if len(text) <= _SHOWN_CHARACTERS:
        return text
    if start:
        rest = dict(list(value.items())[start:]) if isinstance(value, dict) else value[start:]
        text = f"{text[0]}… {start:,} more … {repr(rest)[1:]}"
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]} …{text[-1]}"


def _window(mine: Any, other: Any, length: int) -> slice:
    """The items to show, so that the first one that differs is among them."""
    if isinstance(mine, dict):
        same = [(other or {}).get(key) == mine[key] for key in mine]
    else:
        same = [a == b for a, b in zip(mine, other or (), strict=False)]
    first = [*same, False].index(False)
    start = first - _SHOWN_BEFORE if first >= length else 0
    return slice(start, start + length)


def _token(id: int | None, data: bytes | None) -> LabToken:
    if data is None:
        return LabToken(id, None, ("?",))
    (colour,) = display.colours([sum(data) if id is None else id])
    return LabToken(id, colour, display.visible_token(data))


def _row(ids: Iterable[int], tokens: Tokens, note: str = "") -> LabRow:
    return LabRow(tuple(_token(id, tokens.get(id)) for id in ids), note)


def _all(values: Any, kind: type, length: int | None = None) -> bool:
    return (
        type(values) in (list, tuple)
        and length in (None, len(values))
        and set(map(type, values)) <= {kind}
    )


def _read_ids(value: Any) -> list[int] | None:
    return list(value) if isinstance(value, bytes) or _all(value, int) else None


def _show_ids(value: Any, ids: list[int], other: Any, tokens: Tokens) -> LabValue:
    part = _window(ids, other, _SHOWN_TOKENS)
    return LabValue(literal(value, part.start), (_row(ids[part], tokens),))


def _show_text(_: Any, text: str, other: Any, __: Tokens) -> LabValue:
    return LabValue(literal(text, _window(text, other, _SHOWN_TOKENS).start))


def _read_counts(value: Any) -> dict[Pair, int] | None:
    fits = isinstance(value, dict) and all(_all(pair, int, 2) for pair in value)
    return value if fits and _all(list(value.values()), int) else None


def _show_counts(_: Any, counts: dict[Pair, int], other: Any, tokens: Tokens) -> LabValue:
    part = _window(counts, other, _SHOWN_ROWS)
    rows = (_row(pair, tokens, f"× {count}") for pair, count in list(counts.items())[part])
    return LabValue(literal(counts, part.start), tuple(rows))


def _read_merges(value: Any) -> list[tuple[Pair, int]] | None:
    """From `{pair: id}`, `[(pair, id)]` or `[pair]`."""
    if isinstance(value, dict):
        value = list(value.items())
    elif type(value) not in (list, tuple):
        return None
    elif all(_all(pair, int, 2) for pair in value):
        value = [(pair, id) for id, pair in enumerate(value, 256)]
    merges = []
    for merge in value:
        match merge:
            case [[int(left), int(right)], int(id)]:
                merges.append(((left, right), id))
            case _:
                return None
    return merges


def read_pairs(value: Any) -> list[tuple[Pair, int]] | None:
    """From an object's `merges`, of which a course asks nothing. Only the order is believed."""
    if isinstance(value, dict) and _all(list(value), int):
        value = list(value.values())
    merges = _read_merges(value)
    return [(pair, id) for id, (pair, _) in enumerate(merges, 256)] if merges else None


def _show_merges(value: Any, merges: list[tuple[Pair, int]], other: Any, _: Tokens) -> LabValue:
    part, tokens = _window(merges, other, _SHOWN_ROWS), tokens_of(merges)
    rows = (_row(pair, tokens, f"→ {id}") for pair, id in merges[part])
    return LabValue(literal(dict(merges) if value is merges else value, part.start), tuple(rows))


def _spell_merges(merges: list[tuple[Pair, int]]) -> list[BytePair]:
    tokens = tokens_of(merges)
    return [(tokens.get(left, b""), tokens.get(right, b"")) for (left, right), _ in merges]


class VocabAndMerges(NamedTuple):
    """What CS336's trainer returns. Which token has which id is the student's choice."""

    merges: list[BytePair]
    extra: list[bytes]  # sorted: the vocabulary beyond one entry for each byte
    missing: Sequence[bytes] = ()  # single bytes
    stray_ids: Sequence[int] = ()  # the course's test wants them to run from 0, with no gap


def _read_trained(value: Any) -> VocabAndMerges | None:
    match value:
        case [dict() as vocab, [*merges]] if (
            _all(list(vocab), int)
            and _all(list(vocab.values()), bytes)
            and all(_all(pair, bytes, 2) for pair in merges)
        ):
            extra, missing = [], set(BYTES.values())
            for token in sorted(vocab.values()):
                if token in missing:
                    missing.remove(token)
                else:
                    extra.append(token)
            stray = sorted(vocab.keys() - range(len(vocab)))
            return VocabAndMerges(
                list(map(tuple, merges)), extra, tuple(sorted(missing)), tuple(stray)
            )
    return None


def _show_trained(
    value: Any, trained: VocabAndMerges, other: VocabAndMerges | None, _: Tokens
) -> LabValue:
    part = _window(trained.merges, other and other.merges, _SHOWN_ROWS)
    merges = literal(trained.merges if value is trained else value[1], part.start)
    extra = literal(trained.extra, _window(trained.extra, other and other.extra, _SHOWN_ROWS).start)
    vocab = f"{256 - len(trained.missing)} single bytes and {extra}"
    if trained.stray_ids:
        vocab += f", with ids beyond its size: {literal(list(trained.stray_ids))}"
    rows = (
        LabRow(tuple(_token(None, each[:1000]) for each in pair)) for pair in trained.merges[part]
    )
    return LabValue(f"merges {merges}\nvocab of {vocab}", tuple(rows))


IDS = Kind("a list of ids", _read_ids, _show_ids)
TEXT = Kind("a string", lambda value: value if isinstance(value, str) else None, _show_text)
COUNTS = Kind("a dictionary from pairs of ids to counts", _read_counts, _show_counts)
MERGES = Kind("a dictionary from pairs of ids to ids", _read_merges, _show_merges, _spell_merges)
KEPT_MERGES = MERGES._replace(read=read_pairs)
TRAINED = Kind(
    "a dictionary from ids to bytes, and then a list of pairs of bytes",
    _read_trained,
    _show_trained,
    lambda trained: trained.merges,
)
