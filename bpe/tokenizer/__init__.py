"""The tokenizer: an immutable definition, and encoding and decoding by it."""

from bpe.tokenizer.offsets import Token
from bpe.tokenizer.tokenizer import Tokenizer

__all__ = ["Token", "Tokenizer"]
