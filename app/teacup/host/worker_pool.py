"""The pool of a lab on PostgreSQL: every process queues jobs, and workers run them."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from typing import Any

from procrastinate import App, PsycopgConnector, RetryStrategy
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status

from teacup.lab.pool import Pool
from teacup.settings import Worker
from teacup.store import tickets
from teacup.store.database import Writer
from teacup.store.postgres import Postgres
from teacup.store.tables.base import now
from teacup.store.tables.jobs import Job

BEAT_SECONDS = 1
FETCH_SECONDS = 0.1  # workers are told of a new job, but not of a lane that has come free
LOOK_SECONDS = 0.025  # between a page's looks at the job that it waits for
QUEUED_AFTER_SECONDS = 0.25  # a job that no worker has taken by then is behind others

log = logging.getLogger(__name__)


class Unfinished(Exception):
    """Gives a job's ticket back, with its place in the lane."""


class Workers(Pool):
    def __init__(
        self, database: Postgres, perform: Callable[[str], None], worker: Worker | None
    ) -> None:
        """This process is one of the workers if `worker` is given."""
        super().__init__()
        self._database = database
        self._perform = perform
        self._worker = worker
        self._thread: threading.Thread | None = None

    def add(self, db: Writer, job: Job) -> None:
        db.add(job)
        db.flush()
        tickets.issue(db, job)

    def wake(self) -> None:
        """Only the first call has anything to do: PostgreSQL itself tells of new tickets."""
        if self._worker and self._thread is None:
            self._thread = threading.Thread(target=self._work, args=[self._worker], name="worker")
            self._thread.start()

    def wait(self, job_id: str, seconds: float) -> None:
        began = time.monotonic()
        while (waited := time.monotonic() - began) < seconds:
            with self._database.read() as db:
                status = tickets.status(db, job_id)
            if status is None or (status is Status.TODO and waited > QUEUED_AFTER_SECONDS):
                return
            time.sleep(LOOK_SECONDS)

    def stop(self) -> None:
        super().stop()
        if self._thread:
            self._thread.join()

    def _work(self, worker: Worker) -> None:
        # psycopg cannot use the loop that Windows has by default.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            loop = runner.get_loop()
            loop.set_default_executor(ThreadPoolExecutor(worker.jobs + 2, "job"))
            stopped = loop.run_in_executor(None, self._stopped.wait)
            while not self.stopping:
                try:
                    runner.run(self._until_cut_off(worker, stopped))
                except Exception:
                    log.exception("The worker has lost the database, and will try again")
                self._stopped.wait(BEAT_SECONDS)

    async def _until_cut_off(self, worker: Worker, stopped: asyncio.Future[bool]) -> None:
        app = App(connector=PsycopgConnector(conninfo=self._database.url, min_size=2))
        app.task(name=tickets.TASK, retry=RetryStrategy(wait=BEAT_SECONDS))(self._run)
        async with app.open_async():
            working = asyncio.create_task(
                app.run_worker_async(
                    concurrency=worker.jobs,
                    fetch_job_polling_interval=FETCH_SECONDS,
                    update_heartbeat_interval=BEAT_SECONDS,
                    stalled_worker_timeout=worker.silence,
                    delete_jobs="always",
                    install_signal_handlers=False,
                )
            )
            ends: list[asyncio.Future[Any]] = [working, stopped]
            while not any(end.done() for end in ends):
                await _take_from_the_silent(app, worker.silence)
                await asyncio.wait(ends, timeout=BEAT_SECONDS, return_when=asyncio.FIRST_COMPLETED)
            working.cancel()  # it waits for its jobs, which stop at their next report
            with suppress(asyncio.CancelledError):
                await working

    def _run(self, job_id: str) -> None:
        before = self._attempts(job_id) or 0
        try:
            self._perform(job_id)
        except Exception:
            log.exception("A job was cut off from the database, and will run again")
            raise
        while (attempts := self._attempts(job_id)) is not None:  # the job has not ended
            taken_over = attempts > before + 1
            if self.stopping or not taken_over:
                raise Unfinished
            # This worker was taken for dead, and another now runs the job under the same ticket.
            # Returning would delete that ticket, and raising would queue it, so wait instead.
            self._stopped.wait(BEAT_SECONDS)

    def _attempts(self, job_id: str) -> int | None:
        """None once the job has ended."""
        with self._database.read() as db:
            job = db.get(Job, job_id)
            return job.attempts if job and job.unfinished else None


async def _take_from_the_silent(app: App, seconds: float) -> None:
    """Procrastinate leaves a killed worker's tickets as they are."""
    # Every worker does this. With the delay, one that comes second is refused and does no harm.
    with suppress(ConnectorException):
        for ticket in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=seconds):
            await app.job_manager.retry_job(ticket, now() + timedelta(seconds=BEAT_SECONDS))
