"""Counts a corpus as it is read, here or on several processes. The counts are the same."""

import argparse
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from bpe.cli import terminal
from bpe.cli.sources import Reader, Source, abridged
from bpe.errors import BpeError
from bpe.training.counting import ChunkCounter, ChunkCounts, Corpus
from bpe.training.settings import Settings
from bpe.utf8 import as_bytes

_BATCH_BYTES = 8 << 20


def count_sources(
    sources: Sequence[Source],
    settings: Settings,
    args: argparse.Namespace,
    *,
    jobs: int = 1,
    quiet: bool = False,
) -> ChunkCounts:
    """Each source is one document. `args` says how to read them."""
    reader, counter = Reader(args.encoding, args.exact), settings.counter()
    sizes = [source.size for source in sources]
    total = None if None in sizes else sum(filter(None, sizes))
    with terminal.progress_bar("Reading", total, "B", hidden=quiet) as bar:
        blocks = _blocks(sources, reader, counter, bar.update)
        if args.word_counts:
            _add(counter, reader.word_counts(sources))
        elif jobs == 1:
            _add(counter, blocks)
        else:
            for counts in _count_apart(_batches(blocks), settings, jobs):
                counter.add_counts(counts)
        counts = counter.result()
    terminal.tell_notes(abridged(reader.notes))
    return counts


def _blocks(
    sources: Iterable[Source],
    reader: Reader,
    counter: ChunkCounter,
    advance: Callable[[int], object],
) -> Iterator[bytes]:
    # As bytes, since only so does a byte that is not UTF-8 get into the counter.
    for source in sources:
        yield from map(as_bytes, counter.self_contained(reader.parts(source, advance)))


def _batches(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for block in blocks:
        batch.append(block)
        size += len(block)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


def _count_apart(
    batches: Iterable[list[bytes]], settings: Settings, jobs: int
) -> Iterator[ChunkCounts]:
    """Each batch's counts, in order. Reading stays only one batch ahead of the processes."""
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    # Ctrl-C reaches every process, and only this one should answer it.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    pending: deque[Future[ChunkCounts]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_count_batch, batch, settings))
            if len(pending) > jobs:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise BpeError(
            "A counting process died, perhaps for lack of memory. Try fewer --jobs."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _count_batch(batch: list[bytes], settings: Settings) -> ChunkCounts:
    counter = settings.counter()
    _add(counter, batch)
    return counter.result()


def _add(counter: ChunkCounter, corpus: Corpus) -> None:
    for _ in counter.add(corpus):
        pass
