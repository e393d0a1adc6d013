"""Work on many photos with every core. Pillow lets other threads run while it decodes."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = os.cpu_count() or 1
BATCH = 256  # photos held in memory at a time

# One pool for the whole process, so that thirty uploads at once decode only CORES photos at once.
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="intake")


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def on_every_core(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    """`work` for each item, in order. Handing over a share costs more than a tiny photo does."""
    shares = batched(items, max(len(items) // (4 * CORES), 1))
    done = _pool.map(lambda share: [work(item) for item in share], shares)
    return [result for results in done for result in results]
