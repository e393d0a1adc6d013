"""A few threads that run waiting jobs, oldest first and one to a lane."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from app.store.database import Database
from app.store.jobs import UNFINISHED, Job

WORKERS = 8  # more than cores, so that a few long jobs do not keep short ones waiting

log = logging.getLogger(__name__)


class Pool:
    def __init__(self, database: Database, perform: Callable[[str], None]) -> None:
        self._database = database
        self._perform = perform
        self._threads = ThreadPoolExecutor(WORKERS, thread_name_prefix="job")
        self._changed = threading.Condition()
        self._busy: dict[str, str] = {}  # the job that each lane is running
        self._given_up: set[str] = set()
        self._stopped = threading.Event()
        self.stopping = False

    def wake(self) -> None:
        """Start what can start. That includes jobs that were running when Teacup last stopped."""
        unfinished = select(Job.id, Job.lane).where(Job.state.in_(UNFINISHED)).order_by(Job.created)
        with self._changed, self._database.read() as db:
            for job_id, lane in db.execute(unfinished).all():
                has_room = len(self._busy) < WORKERS and not self.stopping
                if has_room and lane not in self._busy and job_id not in self._given_up:
                    self._busy[lane] = job_id
                    self._threads.submit(self._run, job_id, lane)
            self._changed.notify_all()

    def wait(self, job_id: str, seconds: float) -> None:
        """Return when the job has ended, or is queued behind others, or the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: job_id not in self._busy.values(), seconds)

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

    def gave_up_on(self, job_id: str) -> bool:
        return job_id in self._given_up

    def stop(self) -> None:
        with self._changed:
            self.stopping = True
        self._stopped.set()
        self._threads.shutdown()

    def _run(self, job_id: str, lane: str) -> None:
        try:
            self._perform(job_id)
        except Exception:
            log.exception("A job failed, and its failure could not be saved")
            self._given_up.add(job_id)
        with self._changed:
            del self._busy[lane]
            self.wake()
