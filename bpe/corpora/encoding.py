"""A corpus of any size to a file of ids."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bpe import formats
from bpe.corpora import Files, id_files, with_files_read
from bpe.corpora.batches import batches, results
from bpe.errors import BpeError, quoted
from bpe.formats import native
from bpe.inputs.documents import Document
from bpe.memo import collector_paused
from bpe.tokenizer import Tokenizer, definition_of, pipeline_of
from bpe.tokenizer.segments import RefusedSpecial, Special
from bpe.tokenizer.streams import Boundaries, admitted_stream
from bpe.utf8 import as_text

if TYPE_CHECKING:
    from concurrent.futures import Executor

_BATCH_CHARACTERS = 1 << 21
_BATCHES_AHEAD = 32  # one process reads too slowly to keep more workers busy


class Block(NamedTuple):
    """Text that encodes alone as it does in place, and the ids that go before it."""

    before: tuple[int, ...]
    text: str = ""
    place: str = ""


def encode_to_file(
    tokenizer: Tokenizer,
    text: str | bytes | Files,
    path: str | os.PathLike[str],
    *,
    separator: str | int | None = None,
    special: Special = "raise",
    template: bool = False,
    executor: "Executor | None" = None,
) -> int:
    """Write the ids of a corpus to a `.npy` or `.bin` file, and return their number.

    `text` holds documents and paths, as for `train`. `separator` is a special token or an id to put
    between documents. An `executor`, such as Dask's `client.get_executor()`, shares out the work.
    """
    id_files.check_output(Path(path))
    encoder, corpus = CorpusEncoder(tokenizer, special), with_files_read(text)
    if isinstance(corpus, str | bytes) or not isinstance(corpus, Iterable):
        corpus = [corpus]
    documents = ((f"Document {n:,}", _document(each)) for n, each in enumerate(corpus, start=1))
    work = encoder.batches(documents, separator, template=template)
    ids = _encode_on(executor, encoder, work) if executor else map(encoder, work)
    return id_files.write_ids(Path(path), ids, encoder.width)


@dataclass(frozen=True)
class CorpusEncoder:
    """Cuts a corpus into batches, and gives the packed ids of a batch in any process."""

    tokenizer: Tokenizer
    special: Special

    @property
    def width(self) -> int:
        return id_files.id_width(pipeline_of(self.tokenizer).id_limit)

    def batches(
        self,
        documents: Iterable[tuple[str, Document]],
        separator: str | int | None,
        *,
        template: bool,
    ) -> Iterator[list[Block]]:
        """Each document comes after its place, for messages."""
        between = () if separator is None else (self._separator_id(separator),)
        blocks = self._blocks(documents, between, template)
        return batches(blocks, lambda block: len(block.text), _BATCH_CHARACTERS)

    def __call__(self, batch: list[Block]) -> bytes:
        place = ""

        def parts() -> Iterator[str | int]:
            nonlocal place
            for block in batch:
                place = block.place
                yield from block.before
                yield block.text

        try:
            with collector_paused():
                ids = pipeline_of(self.tokenizer).encode_packed(parts(), self.special)
                return id_files.narrowed(ids, self.width)
        except RefusedSpecial as refused:
            raise RefusedSpecial(refused.args[0], place) from None

    def _blocks(
        self, documents: Iterable[tuple[str, Document]], between: tuple[int, ...], template: bool
    ) -> Iterator[Block]:
        definition, segmenter = definition_of(self.tokenizer), pipeline_of(self.tokenizer).segmenter
        boundaries = Boundaries(segmenter, definition.splitter, self.special)
        prefix = definition.post_processor.prefix if template else ()
        suffix = definition.post_processor.suffix if template else ()
        for number, (place, document) in enumerate(documents):
            before = (*between, *prefix) if number else prefix
            if isinstance(document, str):
                yield Block(before, document, place)
            else:
                yield Block(before)
                yield from (Block((), text, place) for text in boundaries.blocks(document))
            if suffix:
                yield Block(suffix)

    def _separator_id(self, separator: str | int) -> int:
        specials = self.tokenizer.special_tokens
        if isinstance(separator, str) and separator in specials:
            return specials[separator]
        with suppress(ValueError):
            if (id := int(str(separator))) in self.tokenizer.tokens:
                return id
        known = ", ".join(map(quoted, list(specials)[:5]))
        advice = f"Its special tokens include {known}." if known else "Give it a special token."
        raise BpeError(
            f"The separator {quoted(separator)} is neither a special token nor an id of this "
            f"tokenizer. {advice}"
        )


def _document(data: str | bytes) -> Document:
    """A long one comes in parts, so that it can lie in several batches."""
    is_long = isinstance(data, str | bytes) and len(data) > _BATCH_CHARACTERS
    return admitted_stream([data]) if is_long else as_text(data)


def _encode_on(
    executor: "Executor", encoder: CorpusEncoder, work: Iterable[list[Block]]
) -> Iterator[bytes]:
    (file,) = formats.write(encoder.tokenizer, "bpe").values()
    futures = (executor.submit(_encode, file, encoder.special, batch) for batch in work)
    return results(futures, _BATCHES_AHEAD)


def _encode(file: bytes, special: Special, batch: list[Block]) -> bytes:
    return CorpusEncoder(_opened(file), special)(batch)


@lru_cache(maxsize=1)
def _opened(file: bytes) -> Tokenizer:
    """A worker keeps its tokenizer from batch to batch, with the chunks that it has met."""
    return Tokenizer(native.from_text(file.decode()))
