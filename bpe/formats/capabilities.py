"""What formats can hold. Each check raises CannotHold, with the reason, or passes."""

from collections.abc import Collection
from itertools import pairwise

from bpe.errors import quoted
from bpe.formats.format import CannotHold
from bpe.models.bpe import Bpe, Bytes, MergeListBpe, RankBpe
from bpe.splitting import AddedToken, Pattern
from bpe.tokenizer import components
from bpe.tokenizer.definition import Definition

PLAIN_BYTE_LEVEL = {MergeListBpe, RankBpe, Bytes, Pattern}


def check_components(definition: Definition, holds: Collection[type]) -> None:
    """Whatever `holds` does not list is refused, so a new component never slips through."""
    for stage, component in components.components_of(definition):
        if (kind := type(component)) not in holds:
            name = components.name_of(component) or kind.__name__
            raise CannotHold(f"it has the {stage} {quoted(name)}")


def byte_level_model(definition: Definition) -> Bpe:
    """The model, if the tokenizer is byte-level BPE that decodes by joining bytes."""
    model = definition.model
    if not isinstance(model, MergeListBpe | RankBpe) or model.alphabet != Bytes():
        raise CannotHold("it is not byte-level BPE")
    if definition.decoder:
        raise CannotHold("it has a decoder of its own")
    return model


def plain_pattern(definition: Definition) -> str:
    """The split's pattern ("" for none), if only that and exact special tokens precede merging."""
    check_components(definition, PLAIN_BYTE_LEVEL)
    if definition.splitter.pattern is None:
        raise CannotHold("its split is more than one plain pattern")
    for token in definition.added:
        if not token.special:
            raise CannotHold(
                f"it has added tokens that are not special, such as {quoted(token.text)}"
            )
        if token.lstrip or token.rstrip or token.single_word:
            raise CannotHold(
                f"its special token {quoted(token.text)} depends on the text beside it"
            )
    if len({token.normalized for token in definition.added}) > 1:
        raise CannotHold("its special tokens are matched in two passes")
    return definition.splitter.pattern


def distinct_tokens(vocabulary: Bpe) -> None:
    if len(vocabulary.ids) < len(vocabulary.tokens):
        token = next(
            token for id, token in vocabulary.tokens.items() if vocabulary.ids[token] != id
        )
        raise CannotHold(f"two of its ids stand for the same bytes, {quoted(token)}")


def taken_for_ordinary(token: AddedToken) -> CannotHold:
    return CannotHold(
        f"its special token {quoted(token.text)} would be taken for an ordinary token"
    )


def nested_specials(added: tuple[AddedToken, ...]) -> tuple[str, str] | None:
    """A special token and a longer one that starts with it."""
    pairs = pairwise(sorted(token.text for token in added))
    return next(((short, long) for short, long in pairs if long.startswith(short)), None)


def split_note(definition: Definition) -> str:
    name = definition.splitter.name
    return (
        "The file stores no split, which is the rule that cuts a text into words. When you open "
        f"it, give {f'the one named {quoted(name)}' if name else 'the same pattern again'}."
    )


def special_token_notes(definition: Definition) -> list[str]:
    if not definition.added:
        return []
    return ["The file stores no special tokens: add them again after loading."]
