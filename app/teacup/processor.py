"""How the processor is shared, so that a page never waits long. Everything else gives way."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

# Thumbnails and uploads come by the hundred, and queue in `web/turns.py`.
PICTURES_AT_ONCE = 2
GIVING_WAY = 0.02  # seconds for which thumbnails let a page go first
UPLOADS_AT_ONCE = CORES + 2  # enough to keep the decoders busy, and far fewer than the threads

DECODER_NICENESS = 5


class Turns:
    """For work that will be asked for again, and so is dropped if it finds no free turn."""

    def __init__(self, at_once: int, rest: float = 0) -> None:
        """After its work, a turn stays taken for `rest` times as long again."""
        self._free, self._rest = threading.BoundedSemaphore(at_once), rest

    @contextmanager
    def if_free(self) -> Iterator[bool]:
        if not self._free.acquire(blocking=False):
            yield False
            return
        began = time.monotonic()
        try:
            yield True
        finally:
            self._release_after(self._rest * (time.monotonic() - began))

    def _release_after(self, seconds: float) -> None:
        if not seconds:
            self._free.release()
            return
        timer = threading.Timer(seconds, self._free.release)
        timer.daemon = True
        timer.start()


CHECKS = Turns(1, rest=2)
LIVE_FRAMES = Turns(max(CORES // 2, 1))


def rest_between_frames(awaited_jobs: int) -> float:
    """Seconds until a camera's next frame is welcome: longer while people wait for other work."""
    return min(0.08 + 0.5 * awaited_jobs, 3.0)


def switch_threads_often() -> None:
    """A page's thread asks for the interpreter again after every row that it reads."""
    sys.setswitchinterval(0.0002)
