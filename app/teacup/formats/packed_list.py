"""A long list in little memory, for what is noted of each photo now and read back in order."""

import pickle
import zlib
from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")

PAGE = 1000


class PackedList(Generic[Item]):
    def __init__(self) -> None:
        self._full: list[bytes] = []
        self._page: list[Item] = []

    def append(self, item: Item) -> None:
        self._page.append(item)
        if len(self._page) == PAGE:
            self._full.append(zlib.compress(pickle.dumps(self._page), 1))
            self._page = []

    def __len__(self) -> int:
        return PAGE * len(self._full) + len(self._page)

    def __iter__(self) -> Iterator[Item]:
        for page in self._full:
            yield from pickle.loads(zlib.decompress(page))
        yield from self._page
