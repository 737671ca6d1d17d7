"""A corpus as batches for other processes, with the results in order and the memory bounded."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], size: int
) -> Iterator[list[Item]]:
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size_of(item) + 64  # even an empty text takes memory
        if total >= size:
            yield batch
            batch, total = [], 0
    yield batch


def results(futures: Iterable["Future[Result]"], ahead: int) -> Iterator[Result]:
    """`Executor.map` would submit all the work at once. This takes only `ahead` futures early."""
    pending = deque["Future[Result]"]()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
