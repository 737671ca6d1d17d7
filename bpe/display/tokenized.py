"""What `Tokenizer.show` returns."""

from collections.abc import Sequence

from bpe.display.clusters import clusters
from bpe.display.labels import label
from bpe.display.markup import to_html
from bpe.display.svg import to_svg
from bpe.tokenizer import Tokenizer


class TokenizedText:
    """Highlighted tokens. A notebook draws it; `html()` and `svg()` give it for a slide."""

    def __init__(self, tokenizer: Tokenizer, ids: Sequence[int]) -> None:
        self._ids = ids
        self._tokens = list(map(tokenizer.tokens.__getitem__, ids))

    def html(self) -> str:
        return to_html(self._ids, clusters(self._tokens))

    def svg(self) -> str:
        return to_svg(self._ids, clusters(self._tokens))

    def _repr_html_(self) -> str:
        return self.html()

    def __repr__(self) -> str:
        return "".join(f"[{label(token)}]" for token in self._tokens)
