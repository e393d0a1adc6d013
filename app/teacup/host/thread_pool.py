"""The pool of a lab on SQLite: a few threads in the one process."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from sqlalchemy import select

from teacup.lab.pool import Pool
from teacup.settings import JOBS_AT_ONCE
from teacup.store.database import Database, Writer
from teacup.store.tables.jobs import UNFINISHED, Job

log = logging.getLogger(__name__)


class Threads(Pool):
    def __init__(self, database: Database, perform: Callable[[str], None]) -> None:
        super().__init__()
        self._database = database
        self._perform = perform
        self._threads = ThreadPoolExecutor(JOBS_AT_ONCE, thread_name_prefix="job")
        self._changed = threading.Condition()
        self._busy: dict[str, str] = {}  # the job that each lane is running
        self._given_up: set[str] = set()

    def add(self, db: Writer, job: Job) -> None:
        db.add(job)

    def wake(self) -> None:
        unfinished = select(Job.id, Job.lane).where(Job.state.in_(UNFINISHED))
        with self._changed, self._database.read() as db:
            for job_id, lane in db.execute(unfinished.order_by(Job.in_background, Job.created)):
                has_room = len(self._busy) < JOBS_AT_ONCE and not self.stopping
                if has_room and lane not in self._busy and job_id not in self._given_up:
                    self._busy[lane] = job_id
                    self._threads.submit(self._run, job_id, lane)
            self._changed.notify_all()

    def wait(self, job_id: str, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: job_id not in self._busy.values(), seconds)

    def gave_up_on(self, job_id: str) -> bool:
        return job_id in self._given_up

    def stop(self) -> None:
        with self._changed:
            super().stop()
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
