"""The key under which each id is written, so that the library gives the ids that we do."""

import re
from collections import Counter

from bpe.errors import quoted
from bpe.formats.capabilities import taken_for_ordinary
from bpe.formats.format import CannotHold
from bpe.models import Model
from bpe.models.bpe import Bpe, RankBpe
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition


def takes_whole_chunks(model: Bpe) -> bool:
    """Ranks need not, if merging makes each of their tokens."""
    merging_makes_all = isinstance(model, RankBpe) and len(model.merges) == model.merge_count
    return model.whole_chunks and not merging_makes_all


def model_keys(model: Model) -> dict[int, str]:
    keys = {id: model.spell(id) for id in sorted(model.tokens)}
    for id, key in keys.items():  # bytes that are no text are spelled \xNN
        if "\\x" in key and model.unspell(key) != model.tokens[id]:
            raise CannotHold(f"its token {quoted(model.tokens[id])} is not text")
    return keys


def with_added_tokens(definition: Definition, keys: dict[int, str]) -> dict[int, str]:
    """The library numbers an added token from the vocabulary's size on, unless it is a key."""
    if len(ids := {key: id for id, key in keys.items()}) < len(keys):
        ((key, _),) = Counter(keys.values()).most_common(1)
        raise CannotHold(f"two of its ids stand for the same token, {quoted(key)}")
    outside = [token for token in definition.added if ids.get(token.text) != token.id]
    for token in outside:
        if token.text in ids or token.id in keys:
            raise taken_for_ordinary(token)
    unknown = definition.model.unknown_id
    if (unknown is None or unknown in keys) and are_next(outside, len(keys)):
        return keys
    for token in outside:
        if _could_find(definition, token):
            raise taken_for_ordinary(token)
    return dict(sorted((keys | {token.id: token.text for token in outside}).items()))


def are_next(tokens: list[AddedToken], size: int) -> bool:
    """Whether the library would give `tokens` their ids, after a vocabulary of `size`."""
    return all(token.id == id for id, token in enumerate(tokens, size))


def _could_find(definition: Definition, token: AddedToken) -> bool:
    """Whether the model might give the token's id for ordinary text, once the token is its key."""
    model, text = definition.model, token.text
    may_reach_model = bool(
        definition.normalizer or definition.splitter.rewrites or token.single_word
    )
    if not isinstance(model, Bpe):
        prefix = getattr(model, "prefix", "")
        return may_reach_model or bool(prefix and text.startswith(prefix))
    alphabet = model.alphabet
    symbol = f"(?s)({re.escape(alphabet.prefix)})?.({re.escape(alphabet.suffix)})?|<0x..>"
    spells_other_text = model.unspell(text) != text.encode()
    return bool(re.fullmatch(symbol, text)) or (
        (may_reach_model or spells_other_text) and takes_whole_chunks(model)
    )
