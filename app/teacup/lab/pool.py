"""Whatever runs the lab's jobs: oldest first, one to a lane, and background work last."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from teacup.store.database import Writer
from teacup.store.tables.jobs import Job

log = logging.getLogger(__name__)


class Pool(ABC):
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self.stopping = False

    @abstractmethod
    def add(self, db: Writer, job: Job) -> None:
        """Save a new job. Call `wake` after the commit."""

    @abstractmethod
    def wake(self) -> None:
        """Start what can start. That includes jobs that were running when Teacup last stopped."""

    @abstractmethod
    def wait(self, job_id: str, seconds: float) -> None:
        """Return when the job has ended, or is queued behind others, or the time is up."""

    def gave_up_on(self, job_id: str) -> bool:
        """Whether the job will not be tried again, although its row says that it is unfinished."""
        return False

    def repeat(self, chore: Callable[[], None], seconds: float) -> None:
        """Now, and then every so often until the pool stops."""

        def for_ever() -> None:
            while not self._stopped.wait(seconds):
                try:
                    chore()
                except Exception:
                    log.exception("A chore failed")

        with suppress(OperationalError):  # a full disk must not keep the lab from starting
            chore()
        threading.Thread(target=for_ever, daemon=True).start()

    def stop(self) -> None:
        self.stopping = True
        self._stopped.set()
