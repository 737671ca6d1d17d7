"""Gzipped files, unpacked a block at a time."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from bpe.errors import BpeError, quoted
from bpe.inputs.corpus_kinds import is_gzip

BLOCK_BYTES = 1 << 20


def unpacked(blocks: Iterable[bytes], name: str) -> tuple[Iterator[bytes], bool]:
    """A file's contents, and whether it is gzipped. Its first bytes decide, not its name."""
    rest = iter(blocks)
    first = next(rest, b"")
    whole, is_packed = chain([first], rest), is_gzip(first)
    return _inflated(whole, name) if is_packed else whole, is_packed


def _inflated(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=_BlockFile(blocks), mode="rb") as file:
            while block := file.read(BLOCK_BYTES):
                yield block
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise BpeError(
            f"{quoted(name, 200)} is a gzip file that is damaged or cut short. Download or pack "
            "it again."
        ) from None


class _BlockFile(io.BufferedIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._current = blocks, io.BytesIO()

    def read(self, size: int | None = -1, /) -> bytes:
        data = self._current.read(size)
        # A short read would pass for the file's end where a member's header spans two blocks.
        while len(data) != size and (block := next(self._blocks, b"")):
            self._current = io.BytesIO(block)
            data += self._current.read(size and size - len(data))
        return data
