"""Two conventions on one corpus: the first merge at which they part."""

from bpe.models import merges_of
from bpe.models.bpe import Bpe
from bpe.tokenizer import Tokenizer, definition_of


def first_parting(one: Tokenizer, other: Tokenizer) -> int | None:
    """The number, from 1, of the first merge that differs. None if all that both have agree.

    Spelling alone is no difference: "h" + "##u" is "h" + "u", and "est" + "_" is "est" + "</w>".
    """
    pairs = zip(_plain_merges(one), _plain_merges(other), strict=False)
    return next((number for number, (a, b) in enumerate(pairs, start=1) if a != b), None)


def _plain_merges(tokenizer: Tokenizer) -> list[tuple[bytes, ...]]:
    definition = definition_of(tokenizer)
    model = definition.model
    prefix = model.alphabet.prefix if isinstance(model, Bpe) else "##"
    end = model.alphabet.end_symbol or model.alphabet.suffix if isinstance(model, Bpe) else ""

    def plain(id: int) -> bytes:
        token = model.tokens[id].removeprefix(prefix.encode())
        if end and token.endswith(end.encode()):
            token = token.removesuffix(end.encode()) + b"</w>"
        return token.replace("▁".encode(), b" ") if definition.normalizer else token

    return [(plain(left), plain(right)) for left, right, _ in merges_of(model)]
