"""Decoders turn tokens back into text. Each is imported from its own module, when needed.

A tokenizer without one joins its tokens' bytes.
"""

from collections.abc import Iterable, Iterator
from typing import Protocol


class Decoder(Protocol):
    def stream(self, tokens: Iterable[bytes]) -> Iterator[bytes]:
        """The UTF-8 of the text, lazily: b"low", b"er</w>", b"a" may give b"low", b"er ", b"a".

        It takes what it gives, so that decoders can be chained.
        """
