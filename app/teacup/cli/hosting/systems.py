"""What a server must put right on macOS and on Windows."""

import asyncio
import select
import selectors
import sys
from contextlib import suppress

from teacup.intake.parallel import batched

OPEN_FILES = 10_240  # the most that every macOS grants
SOCKETS_AT_ONCE = 500  # on Windows, select() fails with more than 512
GLANCE_SECONDS = 0.005


def allow_many_open_files() -> None:
    """Each connection is one, and macOS starts a program with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def loop_name() -> str:
    """For Uvicorn. Windows' usual loop stops listening for good after one failed accept."""
    return f"{__name__}:selector_loop" if sys.platform == "win32" else "auto"


def selector_loop() -> asyncio.AbstractEventLoop:
    return asyncio.SelectorEventLoop(ManySockets())


class ManySockets(selectors.SelectSelector):
    """With too many sockets to wait for at once, it glances at one lot after another."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        keys = self.get_map()
        if len(keys) <= SOCKETS_AT_ONCE:
            return super().select(timeout)
        wait = GLANCE_SECONDS if timeout is None else min(max(timeout, 0), GLANCE_SECONDS)
        ready: dict[int, int] = {}
        for lot in batched(list(keys.values()), SOCKETS_AT_ONCE):
            readers = [key.fd for key in lot if key.events & selectors.EVENT_READ]
            writers = [key.fd for key in lot if key.events & selectors.EVENT_WRITE]
            readable, writable, failed = select.select(readers, writers, writers, wait)
            ready |= dict.fromkeys(readable, selectors.EVENT_READ)
            for number in writable + failed:
                ready[number] = ready.get(number, 0) | selectors.EVENT_WRITE
            wait = 0
        return [(keys[number], events) for number, events in ready.items()]
