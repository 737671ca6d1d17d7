"""Templates as Hugging Face writes them: "[CLS] $A [SEP] $B:1 [SEP]:1"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from bpe.errors import BpeError, quoted
from bpe.tokenizer.post_processor import A, B, Piece, PostProcessor, Template

TEXTS_OF = {"single_template": ["$A"], "pair_template": ["$A", "$B"]}


def tokens_in(written: str, texts: list[str]) -> list[str]:
    """The special tokens of a template, which must hold each of `texts` once."""
    words = [word for word, _ in _words(written)]
    if sorted(word for word in words if "$" in word) != texts:
        raise BpeError(
            f"The template {quoted(written)} should hold {' and '.join(texts)} once, with spaces "
            f'between its parts, as in "[CLS] {" [SEP] ".join(texts)} [SEP]".'
        )
    return [word for word in words if word not in texts]


def with_templates(
    usual: PostProcessor, single: str | None, pair: str | None, ids: Mapping[str, int]
) -> PostProcessor:
    """Without a template of its own, a pair is the single one twice."""
    if single and (own := PostProcessor(_template(single, ids))).single != usual.single:
        usual = replace(PostProcessor.around(own.prefix, own.suffix), single=own.single)
    return replace(usual, pair=_template(pair, ids)) if pair else usual


def _template(written: str, ids: Mapping[str, int]) -> Template:
    pieces = {text: Piece(id) for text, id in ids.items()} | {"$A": A, "$B": B}
    return tuple(replace(pieces[word], type_id=type_id) for word, type_id in _words(written))


def _words(written: str) -> Iterator[tuple[str, int]]:
    for word, type_id in re.findall(r"(\S+?)(?::([0-9]{1,9}))?(?!\S)", written):
        yield word, int(type_id or 0)
