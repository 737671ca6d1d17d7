"""A vocabulary in stand-in letters, as the GPT-2 pair and Hugging Face files both hold it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from bpe import limits
from bpe.errors import BpeError, quoted
from bpe.formats.file_text import too_many_entries
from bpe.formats.json_text import typed
from bpe.models.bpe.byte_spelling import unspell
from bpe.models.merges import Merge

Pair = Sequence[str]


def checked_ids(vocab: dict[str, Any]) -> dict[str, int]:
    if len(vocab) > limits.VOCAB_SIZE + limits.ADDED_TOKENS:
        raise too_many_entries()
    for key in (key for key, id in vocab.items() if type(id) is not int):
        typed(vocab[key], int, f"The id of {quoted(key)}")
    if len(set(vocab.values())) < len(vocab):
        id = Counter(vocab.values()).most_common(1)[0][0]
        first, second, *_ = (quoted(key) for key in vocab if vocab[key] == id)
        raise BpeError(f"Duplicate id: {first} and {second} both have {quoted(id)}. Change one.")
    return vocab


def merges_by_id(ids: Mapping[str, int], pairs: Sequence[Pair], prefix: str = "") -> list[Merge]:
    """The second part of each pair loses `prefix` in the merge."""
    cut = len(prefix)
    try:
        return [Merge(ids[left], ids[right], ids[left + right[cut:]]) for left, right in pairs]
    except KeyError as error:
        raise BpeError(
            f"A merge needs the token {quoted(error.args[0])}, which the vocabulary lacks. "
            "Check that the merges and the vocabulary belong together."
        ) from None


def read_tokens(
    ids: Mapping[str, int], merges: Sequence[Merge], added: Collection[str]
) -> dict[int, bytes]:
    """Keys in `added` are plain text, and are ordinary tokens too only if merging needs them."""
    merging, tokens = set().union(*merges), {}
    for key, id in ids.items():
        if (token := unspell(key)) is None and id in merging:
            raise BpeError(
                f"This is not a byte-level tokenizer: it merges {quoted(key)}, which spells no "
                "bytes. Open one that is, such as GPT-2's."
            )
        if token is not None and (key not in added or id in merging or len(token) == 1):
            tokens[id] = token
        elif key not in added and len(key) > 1:
            tokens[id] = key.encode(errors="replace")  # no text gives it, but its id decodes
    return tokens


def looks_spelled(text: str) -> bool:
    """tokenizers 0.x decodes an added token as spelled bytes if it can: é is then the byte 0xE9."""
    return unspell(text) not in (None, text.encode())
