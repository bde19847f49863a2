"""Work on other threads, and in other processes."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from railhouse.processes import end_with_parent

Item = TypeVar("Item")
Result = TypeVar("Result")

IN_FLIGHT = 3


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, on other threads, and only a few items ahead so that memory stays bounded."""
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    with ThreadPoolExecutor(IN_FLIGHT) as pool:
        running: deque[Future[Result]] = deque()
        for item in chain(first, items):
            running.append(pool.submit(work, item))
            if len(running) == IN_FLIGHT:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def process_pool(workers: int) -> Executor:
    """Its processes are not forked, which is unsafe beside DuckDB's threads, and they end with this one."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(workers, get_context("spawn"), end_with_parent, (os.getpid(),))
