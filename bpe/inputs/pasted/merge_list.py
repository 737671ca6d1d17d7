"""A pasted list of merges, as the bytes of each merge's parts."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.inputs.pasted.literals import tidy
from bpe.inputs.pasted.merge_spellings import EXAMPLES, Part, Written, written_merges
from bpe.inputs.pasted.numbers import whole_number
from bpe.models.bpe.byte_spelling import unspell

_VISIBLE_SPACES = str.maketrans("·␣▁↵", "   \n")


def parse_merge_list(text: str) -> list[tuple[bytes, bytes]]:
    r"""Among ids, merge k makes 256 + k unless it names its id.

    >>> parse_merge_list("[(115, 116), (101, 256)]") == parse_merge_list("s t\ne st")
    True
    """
    merges = written_merges(tidy(text))
    if not merges:
        raise BpeError(f"There are no merges. {EXAMPLES}")
    return _as_bytes(_unquoted_ids(merges))


def read_pairs(pairs: Iterable[tuple[Part, Part]]) -> list[tuple[bytes, bytes]]:
    """The same for merges that a program holds: a list of pairs, or `{pair: id}`."""
    ids = pairs if isinstance(pairs, Mapping) else {}
    merges = []
    for pair in pairs if isinstance(pairs, Iterable) else [pairs]:
        match pair:
            case [int() | str() | bytes() as left, int() | str() | bytes() as right]:
                id = ids.get((left, right))
                merges.append(Written(left, right, id if isinstance(id, int) else None))
            case _:
                raise BpeError(
                    f"{quoted(pair)} is not a merge. Give a tokenizer, or pairs such as (115, 116) "
                    "or (b's', b't')."
                )
    return _as_bytes(merges) if merges else []


def _as_bytes(merges: list[Written]) -> list[tuple[bytes, bytes]]:
    if len(merges) > limits.VOCAB_SIZE:
        raise BpeError(f"There are more than {limits.VOCAB_SIZE:,} merges. Give the first ones.")
    stand_ins = _uses_stand_ins(merges)
    tokens = {value: bytes([value]) for value in range(256)}
    pairs = []
    total = 0
    for number, (id, merge) in enumerate(_with_ids(merges), start=1):
        left, right = (_part_bytes(part, tokens, stand_ins, number) for part in merge[:2])
        total += len(left) + len(right)
        if total > limits.TOTAL_TOKEN_BYTES:
            raise BpeError(
                f"By merge {number:,} the tokens pass the limit of "
                f"{limits.TOTAL_TOKEN_BYTES // limits.MB} MB. Look for merges that keep doubling "
                "one token."
            )
        if id in tokens:
            raise BpeError(f"Duplicate id: merge {number:,} makes {id} again. Give each its own.")
        tokens[id] = left + right
        pairs.append((left, right))
    return pairs


def _unquoted_ids(merges: list[Written]) -> list[Written]:
    """A first merge joins single bytes, so "115" in it is an id that was written as text."""
    texts = [part for part in merges[0][:2] if isinstance(part, str) and len(part) > 1]
    if not any(map(whole_number, texts)):
        return merges
    return [
        Written(_id_of(left, number), _id_of(right, number), beside)
        for number, (left, right, beside) in enumerate(merges, start=1)
    ]


def _id_of(part: Part, number: int) -> int:
    id = whole_number(part) if isinstance(part, str) else part
    if not isinstance(id, int):
        raise BpeError(f"Merge {number:,} has {quoted(part)} among ids. Give an id in its place.")
    return id


def _with_ids(merges: list[Written]) -> list[tuple[int, Written]]:
    """The numbers beside the pairs are not ids if they are ranks, from 0, or counts, which fall."""
    numbers = [merge.number or 0 for merge in merges]
    fall = len(numbers) > 1 and all(first >= second for first, second in pairwise(numbers))
    if min(numbers) < 256 or fall or not isinstance(merges[0].left, int):
        return list(enumerate(merges, start=256))
    return sorted(zip(numbers, merges, strict=True), key=lambda entry: entry[0])


def _uses_stand_ins(merges: list[Written]) -> bool:
    """Whether the text is in GPT-2's stand-in letters, where Ġ is a space and é is one byte.

    Otherwise é would be two bytes that no merge has joined yet, which byte-level BPE cannot use.
    """
    letters = "".join(part for merge in merges for part in merge[:2] if isinstance(part, str))
    return not letters.translate(_VISIBLE_SPACES).isascii() and unspell(letters) is not None


def _part_bytes(part: Part, tokens: dict[int, bytes], stand_ins: bool, number: int) -> bytes:
    if isinstance(part, int):
        if part not in tokens:
            raise BpeError(
                f"Merge {number:,} uses the id {part}, which no earlier merge makes. Bytes are 0 "
                "to 255, and the first merge makes 256 unless it names its id."
            )
        return tokens[part]
    if not part:
        raise BpeError(f"Merge {number:,} has an empty part. {EXAMPLES}")
    if isinstance(part, bytes):
        return part
    return (stand_ins and unspell(part)) or part.translate(_VISIBLE_SPACES).encode()
