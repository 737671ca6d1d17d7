"""Work on several processes, with the results in order and the memory bounded."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, TypeVar

from bpe.cli import signals
from bpe.corpora.batches import results
from bpe.errors import BpeError

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_JOBS = 61  # as many as Windows can wait for
_work: Callable[[Any], Any]  # of this process, if it is a worker


def job_count(asked: int) -> int:
    """0 asks for one process for each core."""
    return min(asked or os.cpu_count() or 1, _MOST_JOBS)


def map_apart(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[Result]:
    """Each process is sent `work` once, and keeps it."""
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(work,))

    def submit(item: Item) -> Future[Result]:
        signals.hold(True)
        try:
            return pool.submit(_do_work, item)
        finally:
            signals.hold(False)

    try:
        yield from results(map(submit, items), ahead=2 * jobs)
    except BrokenExecutor:
        raise BpeError("A process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        is_stopped = isinstance(sys.exception(), SystemExit)  # then the workers end with us
        pool.shutdown(wait=not is_stopped, cancel_futures=True)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # Ctrl-C reaches every process, and only the first should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stop in signals.STOPS:
        if callable(signal.getsignal(stop)):  # the parent's, which a fork has copied
            signal.signal(stop, signal.SIG_DFL)
    signals.hold(False)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot end its children."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do_work(item: object) -> Any:
    return _work(item)
