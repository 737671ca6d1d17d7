"""Counts a corpus as it is read, here or on several processes. The counts are the same."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from bpe.cli import processes
from bpe.cli.sources import Reader, Source
from bpe.corpora.batches import batches
from bpe.inputs.documents import Document
from bpe.training.counting import ChunkCounter, ChunkCounts
from bpe.training.holding_back import HeldBack
from bpe.training.settings import Settings
from bpe.utf8 import as_bytes

_BATCH_BYTES = 2 << 20
_MOST_BATCHES_HELD = 128  # bounds the memory of each process


class _Share(NamedTuple):
    """What one process counted."""

    counts: ChunkCounts
    new_chunks: dict[int, tuple[int, int]]  # for each batch by number, those that it met first


def count_sources(
    sources: Sequence[Source], settings: Settings, args: argparse.Namespace, held: HeldBack | None
) -> ChunkCounts:
    """`args` says how to read the sources, and on how many processes."""
    reader, counter, jobs = Reader(args), settings.counter(), processes.job_count(args.jobs)
    with reader.showing("Reading", sources, hidden=args.quiet):
        blocks: Iterator[str | bytes] = _blocks(reader.documents(sources), counter)
        blocks = held.rest_of(blocks) if held else blocks
        if jobs > 1 and not args.word_counts:
            return _count_apart(settings, batches(blocks, len, _BATCH_BYTES), jobs)
        counter.add_all(reader.word_counts(sources) if args.word_counts else blocks)
        return counter.result()


def _blocks(documents: Iterable[Document], counter: ChunkCounter) -> Iterator[bytes]:
    # As bytes, since only so does a byte that is not UTF-8 get into the counter.
    for document in documents:
        texts = [document] if isinstance(document, str) else counter.self_contained(document)
        yield from map(as_bytes, texts)


class _Worker:
    """Counts one batch on top of another, since most words are repeats and need no splitting."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._numbers: list[int] = []  # of the batches in the counter

    def __call__(self, task: tuple[int, list[str | bytes]] | None) -> _Share | None:
        """Hands in what it holds when that is much, or when there is no task."""
        if task:
            if not self._numbers:
                self._counter = self._settings.counter()
            self._numbers.append(task[0])
            self._counter.add_all(task[1])
            self._counter.end_part()
        if len(self._numbers) < (_MOST_BATCHES_HELD if task else 1):
            return None
        numbers, self._numbers = self._numbers, []
        counts, ends = self._counter.result(), self._counter.part_ends
        return _Share(counts, dict(zip(numbers, pairwise([0, *ends]), strict=True)))


def _count_apart(settings: Settings, work: Iterable[list[str | bytes]], jobs: int) -> ChunkCounts:
    """The chunks keep their order of first occurrence, on which tie rules depend."""
    total = settings.counter().result()
    order, early, done = dict[bytes, None](), dict[int, list[bytes]](), 0

    def tasks() -> Iterator[tuple[int, list[str | bytes]] | None]:
        for number, batch in enumerate(work):
            yield number, batch
        while done <= number:  # a pool cannot address one process, so ask until all have answered
            yield None

    for share in filter(None, processes.map_apart(_Worker(settings), tasks(), jobs)):
        total += share.counts
        chunks = list(share.counts.chunks)
        early |= {number: chunks[start:end] for number, (start, end) in share.new_chunks.items()}
        while done in early:
            order |= dict.fromkeys(early.pop(done))
            done += 1
    return replace(total, chunks={chunk: total.chunks[chunk] for chunk in order})
