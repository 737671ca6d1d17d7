"""What formats can hold. Each check raises Unfit, with the reason, or passes."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, pairwise

from bpe.errors import quoted
from bpe.formats.common import components
from bpe.formats.common.format import Unfit
from bpe.models.bpe import Bpe, Bytes, MergeListBpe, RankBpe
from bpe.splitting import AddedToken
from bpe.tokenizer.definition import Definition, Template

PLAIN_BYTE_LEVEL: Mapping[str, Collection[str]] = {
    "model": {"bpe", "ranks"},
    "alphabet": {"bytes"},
    "pre-tokenizer": {"pattern"},
}


def check_components(definition: Definition, holds: Mapping[str, Collection[str]]) -> None:
    """Whatever `holds` does not list is refused, so a new component never slips through."""
    steps = (("pre-tokenizer", step) for step in definition.splitter.pre_tokenizers)
    _check_each(chain(components.inner_components(definition), steps), holds)


def _check_each(found: Iterator[tuple[str, object]], holds: Mapping[str, Collection[str]]) -> None:
    for stage, component in found:
        name = components.name_of(stage, component)
        if name not in holds.get(stage, ()):
            raise Unfit(f"it has the {stage} {quoted(name or type(component).__name__)}")
        _check_each(components.inner_components(component), holds)


def byte_level_model(definition: Definition) -> Bpe:
    """The model, if the tokenizer is byte-level BPE that decodes by joining bytes."""
    model = definition.model
    if not isinstance(model, MergeListBpe | RankBpe) or model.alphabet != Bytes():
        raise Unfit("it is not byte-level BPE")
    if definition.decoder:
        raise Unfit("it has a decoder of its own")
    return model


def plain_pattern(definition: Definition) -> str:
    """The split's pattern ("" for none), if only that and exact special tokens precede merging."""
    check_components(definition, PLAIN_BYTE_LEVEL)
    if definition.splitter.pattern is None:
        raise Unfit("its split is more than one plain pattern")
    for token in definition.added:
        if not token.special:
            raise Unfit(f"it has added tokens that are not special, such as {quoted(token.text)}")
        if token.lstrip or token.rstrip or token.single_word:
            raise Unfit(f"its special token {quoted(token.text)} depends on the text beside it")
    if len({token.normalized for token in definition.added}) > 1:
        raise Unfit("its special tokens are matched in two passes")
    return definition.splitter.pattern


def every_byte(vocabulary: Bpe) -> None:
    if missing := vocabulary.missing_bytes:
        raise Unfit(f"it has no token for {len(missing)} of the 256 bytes")


def distinct_tokens(vocabulary: Bpe) -> None:
    if len(vocabulary.ids) < len(vocabulary.tokens):
        token = next(
            token for id, token in vocabulary.tokens.items() if vocabulary.ids[token] != id
        )
        raise Unfit(f"two of its ids stand for the same bytes, {quoted(token)}")


def nested_specials(added: tuple[AddedToken, ...]) -> tuple[str, str] | None:
    """A special token and a longer one that starts with it."""
    pairs = pairwise(sorted(token.text for token in added))
    return next(((short, long) for short, long in pairs if long.startswith(short)), None)


def special_token_caveats(definition: Definition) -> list[str]:
    if not definition.added:
        return []
    return ["The file stores no special tokens: add them again after loading."]


def template_caveats(definition: Definition) -> list[str]:
    if definition.template == Template():
        return []
    return ["The format stores no template: add the ids that go around each text yourself."]
