"""Work spread over all cores, in constant memory."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Result = TypeVar("Result")

_WAITING_PER_WORKER = 4


def map_in_order(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, reading only a few items ahead. `work`, the items and the results must pickle."""
    remaining = iter(items)
    first = list(islice(remaining, 2))
    workers = os.cpu_count() or 1
    if len(first) < 2 or workers == 1:
        yield from map(work, chain(first, remaining))
        return
    # With a worker on every core, NumPy's own threads would only get in each other's way.
    with ProcessPoolExecutor(workers, initializer=threadpool_limits, initargs=(1,)) as pool:
        waiting: deque[Future[Result]] = deque()
        for item in chain(first, remaining):
            waiting.append(pool.submit(work, item))
            if len(waiting) >= workers * _WAITING_PER_WORKER:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
