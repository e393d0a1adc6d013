"""Work on many photos with every core. Pillow lets other threads run while it decodes."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

from teacup.processor import CORES

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH = 256  # photos held in memory at a time

# One pool for the whole process, so that thirty uploads at once decode only CORES photos at once.
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="intake")


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def on_every_core(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    """`work` for each item, in order."""
    return in_shares(lambda share: list(map(work, share)), items)


def in_shares(work: Callable[[list[Item]], list[Result]], items: list[Item]) -> list[Result]:
    """A few shares for each core, because handing one over costs more than a tiny photo does."""
    shares = batched(items, max(len(items) // (4 * CORES), 1))
    return [result for results in _pool.map(work, shares) for result in results]
