"""What the originals' classes share: public attributes that a script may change at will."""

import os
from collections.abc import Iterable
from itertools import count

import bpe
from bpe.formats import capabilities
from bpe.formats.format import CannotHold
from bpe.formats.minbpe import sequential_ids
from bpe.models.bpe import BYTE_TOKENS
from bpe.splitting import Splitter
from bpe.tokenizer import definition_of
from bpe.tokenizer.definition import Definition, special_tokens_from

FilePath = str | os.PathLike[str]


class FailedCheck(bpe.BpeError, AssertionError):
    """Raised where the originals assert, so that a script's `except` still catches it."""


class UnknownId(bpe.BpeError, KeyError):
    __str__ = bpe.BpeError.__str__  # KeyError would quote the message


class MutableTokenizer:
    def __init__(self, pattern: str = "") -> None:
        self.merges: dict[tuple[int, int], int] = {}
        self.special_tokens: dict[str, int] = {}
        self.pattern = pattern
        self.vocab = dict(BYTE_TOKENS)
        self._built: tuple[object, bpe.Tokenizer] | None = None

    @property
    def tokenizer(self) -> bpe.Tokenizer:
        """The `bpe.Tokenizer` that the attributes describe now, for all that the originals lack."""
        if not self._built or self._built[0] != (self.merges, self.special_tokens, self.pattern):
            definition = Definition(
                sequential_ids.read_vocabulary((*pair, id) for pair, id in self.merges.items()),
                Splitter.choose(pattern=self.pattern),
                special_tokens_from(self.special_tokens, 0),
            )
            source = (dict(self.merges), dict(self.special_tokens), self.pattern)
            self._built = source, bpe.Tokenizer(definition)
        return self._built[1]

    def _train(self, text: str, vocab_size: int, report_every: int | None) -> None:
        """As in the originals, special tokens in `text` are plain text. Merges skip their ids."""
        if isinstance(vocab_size, int) and vocab_size < 256:
            raise FailedCheck(
                f"vocab_size is {vocab_size}. Give 256 or more: each byte is a token."
            )
        taken = set(self.special_tokens.values())
        ids, free = list(range(256)), (id for id in count(256) if id not in taken)
        merges, vocab = {}, dict(BYTE_TOKENS)

        def record(step: bpe.Step) -> None:
            ids.append(id := next(free))
            pair = ids[step.pair[0]], ids[step.pair[1]]
            merges[pair], vocab[id] = id, step.token
            if report_every and step.number % report_every == 0:
                print(
                    f"merge {step.number}/{step.total}: {pair} -> {id} ({step.token!r}), "
                    f"count {step.frequency}"
                )

        bpe.train(text, vocab_size, pattern=self.pattern, progress=record)
        self.merges, self.vocab = merges, vocab

    def _decode_bytes(self, ids: Iterable[int]) -> bytes:
        tokenizer = self.tokenizer
        try:
            return tokenizer.decode_bytes(ids)
        except bpe.BpeError as error:
            raise UnknownId(str(error)) from None

    def _load(self, path: FilePath) -> None:
        """Take on the tokenizer in a file of any format, if the attributes can hold it."""
        loaded = bpe.load(path)
        definition = definition_of(loaded)
        try:
            self.pattern = sequential_ids.check(definition)
        except CannotHold as reason:
            name = type(self).__name__
            raise FailedCheck(f"{name} cannot hold this file: {reason}. Use bpe.load.") from None
        self.merges = {
            (left, right): id
            for left, right, id in capabilities.byte_level_model(definition).merges
        }
        self.special_tokens = dict(loaded.special_tokens)
        self.vocab = dict(loaded.tokens)
